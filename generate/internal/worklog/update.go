package worklog

// Update merges what a machine knows now into what it saved earlier. It differs from [Merge] only where two records
// of a session reach equally far and disagree, as on an edited title: the fresh one then wins.
func Update(earlier, fresh *Log) *Log { return merge([]*Log{fresh, earlier}, updateSession) }
