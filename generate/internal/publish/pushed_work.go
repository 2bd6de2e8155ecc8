package publish

import (
	"context"
	"maps"
	"slices"
	"strings"
	"unicode"

	"octimings/generate/internal/commits"
	"octimings/generate/internal/namekey"
	"octimings/generate/internal/report"
	"octimings/generate/internal/worklog"
)

// pushedWork is the part of a log's work that a remote holds.
type pushedWork struct {
	builtins report.Builtins
	branches map[string]bool   // by their names on the remote
	commits  map[string]string // full ids, by the ids in the log
	paths    map[string]bool
	planText map[string]string // by plan path: the normalized text of the versions that the remote holds
	sessions map[string]bool   // by id
}

// findPushedWork asks the remote and git which work of log is pushed. published are the logs on the remote.
func (to *destination) findPushedWork(ctx context.Context, o Options, updates []refUpdate, log *worklog.Log,
	published []*worklog.Log,
) (*pushedWork, error) {
	content, err := to.readContent(ctx, updates, listWorkBranches(log))
	if err != nil {
		return nil, err
	}
	w := &pushedWork{builtins: o.Builtins, branches: content.branches}
	if w.commits, err = content.findCommits(ctx, listCommitIDs(log)); err != nil {
		return nil, err
	}
	if w.paths, err = content.listPaths(ctx); err != nil {
		return nil, err
	}
	commitsByPath := map[string][]string{}
	for _, commit := range log.Commits {
		id := w.commits[commit.ID]
		if id == "" {
			continue
		}
		for _, change := range commit.Changes {
			w.paths[change.Path], w.paths[change.OldPath] = true, true
			commitsByPath[change.Path] = append(commitsByPath[change.Path], id)
		}
	}
	if w.planText, err = readPlanText(ctx, content, log.Plans, commitsByPath); err != nil {
		return nil, err
	}
	w.sessions = findPushedSessions(log, w, content.sourceBranches, w.listPublicPurposes(log, published))
	return w, nil
}

// holds is the allow-list: it reports whether one occurrence of a string belongs to pushed work.
func (w *pushedWork) holds(text worklog.Text) bool {
	switch text.Tag {
	case "name:branch":
		return w.branches[text.Value]
	case "name:agent":
		return slices.Contains(w.builtins.Agents, text.Value) || w.holdsRecord(text)
	case "name:tool":
		return slices.Contains(w.builtins.Tools, text.Value) || w.holdsRecord(text)
	case "name:Session", "name:Commit", "name:skill":
		return w.holdsRecord(text)
	case "name:Plan":
		return w.paths[text.Value]
	case "name:file":
		return w.holdsFile(text)
	case "name:Title", "task", "detail":
		if plan, isPlan := text.Record.(*worklog.Plan); isPlan {
			return w.isInPlan(plan, text.Value)
		}
		return text.Tag == "detail" && w.holdsRecord(text)
	}
	return false
}

// holdsRecord reports whether the session, commit or agent definition that contains text is pushed.
func (w *pushedWork) holdsRecord(text worklog.Text) bool {
	isPushed := func(version worklog.Version) bool { return w.commits[version.Commit] != "" }
	if version, isVersion := text.Owner.(*worklog.Version); isVersion {
		return isPushed(*version)
	}
	switch record := text.Record.(type) {
	case *worklog.Session:
		return w.sessions[record.ID]
	case *commits.Commit:
		return w.commits[record.ID] != ""
	case *worklog.Agent:
		return slices.ContainsFunc(record.Versions, isPushed)
	}
	return false
}

// holdsFile requires more than a path on the remote: which files unpushed work touched is private too.
func (w *pushedWork) holdsFile(text worklog.Text) bool {
	if change, isSetup := text.Record.(*worklog.SetupChange); isSetup {
		return change.Global || w.paths[text.Value]
	}
	return w.paths[text.Value] && w.holdsRecord(text)
}

// isInPlan reports whether a version of plan on the remote contains text.
func (w *pushedWork) isInPlan(plan *worklog.Plan, text string) bool {
	normalized := normalizeText(namekey.Display(text))
	return normalized != "" && !namekey.IsWithheld(text) && strings.Contains(w.planText[plan.Path], normalized)
}

// taskKey names a task of a plan, or with an empty task the plan itself.
type taskKey struct{ plan, record, task string }

// purposeSet holds whether the title of each plan and task is public. Under an empty record, it holds whether that is
// so in every record with that path.
type purposeSet map[taskKey]bool

func (s purposeSet) add(plan *worklog.Plan, task string, isPublic bool) {
	for _, record := range []string{plan.RecordID, ""} {
		key := taskKey{plan.Path, record, task}
		wasPublic, found := s[key]
		s[key] = isPublic && (wasPublic || !found)
	}
}

// isPublic looks up a task of purpose. After [worklog.Log.ResolvePlans], the record of a purpose may be gone.
func (s purposeSet) isPublic(purpose worklog.Purpose, task string) bool {
	if isPublic, found := s[taskKey{purpose.Plan, purpose.RecordID, task}]; found {
		return isPublic
	}
	return s[taskKey{purpose.Plan, "", task}]
}

// listPublicPurposes returns the plans and tasks of log whose titles are on the remote, in a plan or in a log.
func (w *pushedWork) listPublicPurposes(log *worklog.Log, published []*worklog.Log) purposeSet {
	publicTitles := map[string]bool{} // by hash
	add := func(title string) {
		if !namekey.IsWithheld(title) {
			publicTitles[namekey.Key(title)] = true
		}
	}
	for _, saved := range published {
		for _, plan := range saved.Plans {
			add(plan.Title)
			for _, task := range plan.Tasks {
				add(task.Title)
			}
		}
	}
	purposes := purposeSet{{}: true}
	for i := range log.Plans {
		plan := &log.Plans[i]
		isPublic := func(title string) bool {
			return title == "" || publicTitles[namekey.Key(title)] || w.isInPlan(plan, title)
		}
		purposes.add(plan, "", isPublic(plan.Title))
		for _, task := range plan.Tasks {
			purposes.add(plan, task.ID, isPublic(task.Title))
		}
	}
	return purposes
}

// maxPlanBytes bounds the size of a plan that is read from git. A larger one counts as unpushed.
const maxPlanBytes = 8 << 20

// readPlanText reads each plan from the remote's trees, and from the pushed commits that change it.
func readPlanText(ctx context.Context, content *remoteContent, plans []worklog.Plan, commitsByPath map[string][]string,
) (map[string]string, error) {
	revisionsByPlan := map[string][]string{}
	for _, plan := range plans {
		for _, file := range append([]string{plan.Path}, plan.Formerly...) {
			for _, commit := range slices.Concat(content.trees, commitsByPath[file]) {
				revisionsByPlan[plan.Path] = append(revisionsByPlan[plan.Path], commit+":"+file)
			}
		}
	}
	blobs, err := content.resolve(ctx, slices.Concat(slices.Collect(maps.Values(revisionsByPlan))...), "")
	if err != nil {
		return nil, err
	}
	objects := content.repo.Objects(ctx, maxPlanBytes)
	texts := map[string]string{}
	for plan, revisions := range revisionsByPlan {
		var versions []string
		isRead := map[string]bool{"": true}
		for _, revision := range revisions {
			if blob := blobs[revision]; !isRead[blob] {
				isRead[blob] = true
				_, data := objects.Read(blob)
				versions = append(versions, normalizeText(string(data)), normalizeText(maskHeadings(string(data))))
			}
		}
		texts[plan] = strings.Join(versions, "\n")
	}
	return texts, objects.Close()
}

// maskHeadings returns the headings of a committed Markdown document that hold a credential, masked as a log has them.
func maskHeadings(document string) string {
	var headings strings.Builder
	for line := range strings.Lines(document) {
		if !strings.HasPrefix(strings.TrimSpace(line), "#") {
			continue
		}
		heading := strings.ReplaceAll(strings.ReplaceAll(strings.TrimSpace(line), "**", ""), "`", "")
		if report.RemoveCredentials(heading, true) != heading {
			headings.WriteString(report.MaskText("name:Title", heading, true))
		}
	}
	return headings.String()
}

// normalizeText keeps only letters and digits, so that a title is found in Markdown whatever its markup.
func normalizeText(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return -1
	}, text)
}

func listWorkBranches(log *worklog.Log) map[string]bool {
	branches := map[string]bool{}
	for i := range log.Sessions {
		for j := range log.Sessions[i].Steps {
			branches[log.Sessions[i].Steps[j].Branch] = true
		}
	}
	return branches
}

func listCommitIDs(log *worklog.Log) (ids []string) {
	for _, commit := range log.Commits {
		ids = append(ids, commit.ID)
	}
	for _, agent := range log.Agents {
		for _, version := range agent.Versions {
			ids = append(ids, version.Commit)
		}
	}
	return ids
}
