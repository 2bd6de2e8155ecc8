package checkout

import (
	"context"
	"maps"
	"path"
	"slices"
	"strings"

	"octimings/generate/internal/checkout/git"
	"octimings/generate/internal/commits"
)

const generatedAttribute = "linguist-generated"

// markGenerated marks the files that the attributes of some work tree call generated.
// git is asked only if a file of attributes mentions that, and once for work trees that agree.
func (r *Repo) markGenerated(ctx context.Context, objects []*commits.Object) {
	var files strings.Builder
	var directories []string
	seen := map[string]bool{}
	for _, object := range objects {
		for _, c := range object.Changes {
			files.WriteString(c.Path + "\x00")
			for dir := path.Dir(c.Path); !seen[dir]; dir = path.Dir(dir) {
				seen[dir], directories = true, append(directories, dir)
			}
		}
	}
	generated, asked := map[string]bool{}, map[string]bool{}
	for _, tree := range r.Worktrees {
		rules := readAttributeFiles(tree, directories)
		if asked[rules] || !strings.Contains(rules, generatedAttribute) {
			continue
		}
		asked[rules] = true
		request := strings.NewReader(files.String())
		out, err := tree.newRunner().Run(ctx, request, "check-attr", "--stdin", "-z", generatedAttribute)
		r.note(err)
		for answer := range slices.Chunk(strings.Split(out, "\x00"), 3) { // PATH ATTRIBUTE VALUE
			if len(answer) == 3 && (answer[2] == "set" || answer[2] == "true") {
				generated[answer[0]] = true
			}
		}
	}
	for _, object := range objects {
		for i := range object.Changes {
			object.Changes[i].Generated = generated[object.Changes[i].Path]
		}
	}
}

// readAttributeFiles returns the text of the attribute files that apply to some directories of a work tree.
func readAttributeFiles(tree Worktree, directories []string) string {
	var rules strings.Builder
	rules.WriteString(readText(join(commonDir(tree.GitDir), "info/attributes")))
	for _, directory := range directories {
		if text := readText(join(tree.Dir, directory+"/.gitattributes")); text != "" {
			rules.WriteString("\n" + directory + "\n" + text)
		}
	}
	return rules.String()
}

func (w Worktree) newRunner() git.Runner {
	return git.Runner{Dir: w.Dir, Env: []string{"GIT_DIR=" + w.GitDir, "GIT_WORK_TREE=."}}
}

// MarkIgnoredEdits marks as optional each uncommitted edit to a file that git ignores in the main work tree.
func (r *Repo) MarkIgnoredEdits(ctx context.Context, edits []commits.PendingEdit) {
	byPath := map[string][]*commits.Edit{}
	for _, edit := range edits {
		if len(edit.Commits) == 0 && !edit.Optional {
			byPath[edit.Path] = append(byPath[edit.Path], edit.Edit)
		}
	}
	if len(byPath) == 0 || !r.inGit() {
		return
	}
	var request strings.Builder
	for _, name := range slices.Sorted(maps.Keys(byPath)) {
		request.WriteString("./" + name + "\x00") // the prefix keeps a name from being read as pathspec magic
	}
	// It exits with 1 if it ignores none. After any other failure, the remaining edits are unchanged.
	ignored, _ := r.Worktrees[0].newRunner().Run(ctx, strings.NewReader(request.String()),
		"check-ignore", "--stdin", "-z")
	for name := range strings.SplitSeq(ignored, "\x00") {
		for _, edit := range byPath[strings.TrimPrefix(name, "./")] {
			edit.Optional = true
		}
	}
}
