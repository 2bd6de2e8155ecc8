package place

import (
	"context"
	"maps"
	"path"
	"slices"
	"strings"

	"octimings/generate/internal/checkout"
	"octimings/generate/internal/worklog"
)

// markCommittedTitles sets Committed on each plan and task whose title occurs in a committed version of the plan's
// file. It searches the HEAD of each work tree. For the titles that remain, it searches the branches with recorded
// work, the recorded commits, and the versions that any branch has added or removed since the time firstWork.
func markCommittedTitles(ctx context.Context, log *worklog.Log, repo *checkout.Repo, firstWork int64) {
	search := newTitleSearch(log.Plans)
	search.addRevisions(ctx, repo, repo.ListHeadRevisions())
	search.scanBlobs(ctx, repo)

	search = newTitleSearch(log.Plans)
	if len(search.plansByFile) == 0 {
		return
	}
	search.addRevisions(ctx, repo, listBranchRevisions(log))
	for i := range log.Commits { // they may be on no branch any more
		commit := &log.Commits[i]
		for _, change := range commit.Changes {
			if commit.ID != "" && search.plansByFile[change.Path] != nil {
				search.addBlob(repo.FindBlob(ctx, commit.ID, change.Path), change.Path)
			}
		}
	}
	for file, ids := range repo.ListChangedBlobs(ctx, slices.Collect(maps.Keys(search.plansByFile)), firstWork) {
		for _, id := range ids {
			search.addBlob(id, file)
		}
	}
	search.scanBlobs(ctx, repo)
}

// listBranchRevisions returns the remote's default branch, and the local and remote tip of each branch with a step.
func listBranchRevisions(log *worklog.Log) []string {
	revisions := []string{"refs/remotes/origin/HEAD"}
	seen := map[string]bool{"": true}
	for i := range log.Sessions {
		for j := range log.Sessions[i].Steps {
			if branch := log.Sessions[i].Steps[j].Branch; !seen[branch] {
				seen[branch] = true
				revisions = append(revisions, "refs/heads/"+branch, "refs/remotes/origin/"+branch)
			}
		}
	}
	return revisions
}

// titleSearch looks for titles in versions of their plans' files.
type titleSearch struct {
	plansByFile map[string][]*worklog.Plan // the plans with a title that is not yet known to be committed
	filesByBlob map[string][]string        // the versions to read
}

func newTitleSearch(plans []worklog.Plan) *titleSearch {
	s := &titleSearch{plansByFile: map[string][]*worklog.Plan{}, filesByBlob: map[string][]string{}}
	isUncommitted := func(task worklog.Task) bool { return !task.Committed && task.Title != "" }
	for i := range plans {
		plan := &plans[i]
		if plan.Committed && !slices.ContainsFunc(plan.Tasks, isUncommitted) {
			continue
		}
		for _, file := range append([]string{plan.Path}, plan.Formerly...) {
			s.plansByFile[file] = append(s.plansByFile[file], plan)
		}
	}
	return s
}

func (s *titleSearch) addRevisions(ctx context.Context, repo *checkout.Repo, revisions []string) {
	for _, revision := range revisions {
		for file := range s.plansByFile {
			s.addBlob(repo.FindBlob(ctx, revision, file), file)
		}
	}
}

// addBlob adds a version of file. An empty id is ignored.
func (s *titleSearch) addBlob(id, file string) {
	if id != "" && !slices.Contains(s.filesByBlob[id], file) {
		s.filesByBlob[id] = append(s.filesByBlob[id], file)
	}
}

func (s *titleSearch) scanBlobs(ctx context.Context, repo *checkout.Repo) {
	for id, content := range repo.ReadBlobs(ctx, slices.Collect(maps.Keys(s.filesByBlob))) {
		// A title lacks the emphasis and code marks of its heading.
		text := strings.ReplaceAll(strings.ReplaceAll(content, "**", ""), "`", "")
		for _, file := range s.filesByBlob[id] {
			for _, plan := range s.plansByFile[file] {
				markTitlesIn(text, plan)
			}
		}
	}
}

// markTitlesIn marks the titles of plan that occur in text, a committed version of its file.
func markTitlesIn(text string, plan *worklog.Plan) {
	isCommitted := func(title string) bool { return title != "" && strings.Contains(text, title) }
	hasNoHeading := plan.Title == path.Base(plan.Path)
	plan.Committed = plan.Committed || hasNoHeading || isCommitted(plan.Title)
	for i := range plan.Tasks {
		task := &plan.Tasks[i]
		task.Committed = task.Committed || isCommitted(task.Title)
	}
}
