package worklog

import (
	"octimings/generate/internal/commits"
)

// mergeCommits makes one record of each commit object.
func mergeCommits(logs []*Log) []commits.Commit {
	var records []commits.Commit
	for _, log := range logs {
		records = append(records, log.Commits...)
	}
	return commits.Union(records)
}
