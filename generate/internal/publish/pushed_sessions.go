package publish

import (
	"slices"

	"octimings/generate/internal/commits"
	"octimings/generate/internal/fact"
	"octimings/generate/internal/namekey"
	"octimings/generate/internal/worklog"
)

// findPushedSessions returns the sessions whose titles and other text belong to pushed work.
//
// A model writes that text from all of its context, so a top-level session and its subagents are decided together.
// They are pushed if no commit of theirs is unpushed, if the plans and tasks that they served are in publicPurposes,
// and if each step was on a branch that the remote has, that is in sourceBranches, or on which they made a
// commit that the remote has. If they edited files, the remote must also have some of their work: uncommitted edits may
// later be committed to any branch. Every branch that any record gave a step counts, not only [worklog.Step.Branch].
func findPushedSessions(log *worklog.Log, pushed *pushedWork, sourceBranches map[string]bool,
	publicPurposes purposeSet,
) map[string]bool {
	stepCommits := indexStepCommits(log, findCommitStates(log, pushed))
	isRemoteBranch := map[string]bool{} // by hash
	for _, branches := range []map[string]bool{pushed.branches, sourceBranches} {
		for branch := range branches {
			isRemoteBranch[namekey.Key(branch)] = true
		}
	}
	isPushed := map[string]bool{}
	for _, sessions := range groupByTopLevel(log) {
		allPushed, hasEdits, hasCommits := true, false, false
		hasPushedCommit := map[string]bool{} // by the hash of each branch of each step
		for _, session := range sessions {
			allPushed = allPushed && arePurposesPublic(session, publicPurposes)
			for i := range session.Steps {
				step := &session.Steps[i]
				states := stepCommits[step]
				hasEdits = hasEdits || slices.ContainsFunc(step.Calls, isEditCall)
				hasCommits = hasCommits || len(states) > 0
				allPushed = allPushed && !slices.Contains(states, commitUnpushed)
				allPushed = allPushed && step.Branch != ""
				for _, key := range step.ListBranchKeys() {
					hasPushedCommit[key] = hasPushedCommit[key] || slices.Contains(states, commitPushed)
				}
			}
		}
		allPushed = allPushed && (hasCommits || !hasEdits)
		for key := range hasPushedCommit {
			allPushed = allPushed && (isRemoteBranch[key] || hasPushedCommit[key])
		}
		for _, session := range sessions {
			isPushed[session.ID] = allPushed && len(hasPushedCommit) > 0
		}
	}
	return isPushed
}

func isEditCall(call worklog.Call) bool { return len(call.Edits) > 0 }

func arePurposesPublic(session *worklog.Session, publicPurposes purposeSet) bool {
	for _, purpose := range session.Purposes {
		for _, task := range append([]string{""}, purpose.Tasks...) {
			if !publicPurposes.isPublic(purpose, task) {
				return false
			}
		}
	}
	return true
}

// groupByTopLevel returns the sessions of log by the id of their top-level session.
func groupByTopLevel(log *worklog.Log) map[string][]*worklog.Session {
	parents := make(map[string]string, len(log.Sessions))
	for i := range log.Sessions {
		parents[log.Sessions[i].ID] = log.Sessions[i].Above()
	}
	groups := map[string][]*worklog.Session{}
	for i := range log.Sessions {
		top := log.Sessions[i].ID
		for depth := 0; parents[top] != "" && depth <= fact.MaxDepth; depth++ {
			top = parents[top]
		}
		groups[top] = append(groups[top], &log.Sessions[i])
	}
	return groups
}

// commitState says whether a remote holds a commit.
type commitState int

const (
	commitUnpushed  commitState = iota
	commitRewritten             // the remote has a later version of it, or a squash that contains it
	commitPushed
)

// findCommitStates returns the state of each commit of log, by [commits.Commit.Key].
func findCommitStates(log *worklog.Log, pushed *pushedWork) map[string]commitState {
	graph := commits.NewGraph(log.Commits, nil, func(commits.Maker) string { return "" })
	graph.Allocate(nil)
	states := map[string]commitState{}
	raise := func(versions []*commits.Object, state commitState) {
		for _, version := range versions {
			states[version.Key()] = max(states[version.Key()], state)
		}
	}
	for _, group := range graph.Groups {
		for i, version := range group.Versions {
			if pushed.commits[version.ID] == "" {
				continue
			}
			raise(group.Versions[i:i+1], commitPushed)
			raise(group.Versions[:i], commitRewritten)
			for _, part := range graph.ListParts(version) {
				raise(part.Versions, commitRewritten)
			}
		}
	}
	return states
}

// findPresumedState returns the state of the commits that may hold edit, and whether there are any.
// A presumption never shows that the edit's branch was pushed, so the state is at most commitRewritten.
func findPresumedState(edit commits.Edit, states map[string]commitState) (state commitState, isPresumed bool) {
	state = commitRewritten
	for _, key := range edit.Presumed {
		state = min(state, states[key])
	}
	return state, len(edit.Presumed) > 0
}

// indexStepCommits returns the states of the commits that each step made, or that hold its edits.
func indexStepCommits(log *worklog.Log, states map[string]commitState) map[*worklog.Step][]commitState {
	byStep := map[*worklog.Step][]commitState{}
	sessions := make(map[string]*worklog.Session, len(log.Sessions))
	for i := range log.Sessions {
		session := &log.Sessions[i]
		sessions[session.ID] = session
		for j := range session.Steps {
			step := &session.Steps[j]
			for k := range step.Calls {
				for _, edit := range step.Calls[k].Edits {
					for _, key := range edit.Commits {
						byStep[step] = append(byStep[step], states[key])
					}
					if state, isPresumed := findPresumedState(edit, states); isPresumed {
						byStep[step] = append(byStep[step], state)
					}
				}
			}
		}
	}
	for i := range log.Commits {
		for _, maker := range log.Commits[i].Makers {
			session := sessions[maker.Session]
			if session == nil || len(session.Steps) == 0 {
				continue
			}
			step := &session.Steps[max(0, session.FindStep(maker.Start))]
			byStep[step] = append(byStep[step], states[log.Commits[i].Key()])
		}
	}
	return byStep
}
