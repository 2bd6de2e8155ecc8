package generate

import (
	"context"
	"maps"
	"slices"

	"octimings/generate/internal/commits"
	"octimings/generate/internal/logstore"
	"octimings/generate/internal/opencode"
	"octimings/generate/internal/project"
	"octimings/generate/internal/publish"
	"octimings/generate/internal/worklog"
)

// isUnattended reports whether a save or publish pushes without a person having seen its list of text.
func (o *Options) isUnattended() bool {
	return o.Publish != nil && (o.Publish.Yes && o.Quiet || o.Publish.PrePushRemote != "")
}

// groupSessions sorts the sessions of store into projects, by the stricter rule if the result goes to a remote.
func (o *Options) groupSessions(store *opencode.Store, paths *project.Paths) *project.Index {
	if o.Publish != nil && o.Out == "" {
		return project.GroupForRemote(store, paths)
	}
	return project.Group(store, paths)
}

// mustWithhold reports whether a report must omit the text of unpushed work. The demo and a redacted report have none.
func (o *Options) mustWithhold() bool { return o.isUnattended() && !o.Demo && !o.Redact }

// addPublishedLogs records the logs in store, which was read from a branch, as text that was already shared.
func (o *Options) addPublishedLogs(store *logstore.Store) {
	if !o.mustWithhold() {
		return
	}
	for _, saved := range store.Logs() {
		o.publishedLogs = append(o.publishedLogs, saved.Log)
	}
}

// withholdUnpushed removes the text of unpushed work from log, in place, if the report is published unattended.
// It returns the ranges to measure log with, since their commits come from git and may be unpushed too.
func (o *Options) withholdUnpushed(ctx context.Context, log *worklog.Log, inRange ranges) (ranges, error) {
	if !o.mustWithhold() {
		return inRange, nil
	}
	extended := *log
	extended.Commits = slices.Clone(log.Commits)
	var rangeCommits []*commits.Commit
	withheldRanges := ranges{}
	for _, directory := range slices.Sorted(maps.Keys(inRange)) {
		resolved := *inRange[directory](log)
		withheldRanges[directory] = func(*worklog.Log) *commits.Range { return &resolved }
		for _, objects := range []*[]commits.Object{&resolved.Commits, &resolved.Context} {
			*objects = slices.Clone(*objects)
			for i := range *objects {
				commit := &(*objects)[i].Commit
				rangeCommits, extended.Commits = append(rangeCommits, commit), append(extended.Commits, *commit)
			}
		}
	}
	withheld, err := publish.WithholdUnpushed(ctx, o.publishing(), &extended, o.publishedLogs)
	if err != nil {
		return inRange, err
	}
	recordedCount := len(log.Commits)
	for i, commit := range rangeCommits {
		*commit = withheld.Commits[recordedCount+i]
	}
	*log = *withheld
	log.Commits = log.Commits[:recordedCount]
	return withheldRanges, nil
}
