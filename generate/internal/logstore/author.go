package logstore

import (
	"context"
	"maps"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"octimings/generate/internal/worklog"
)

// legacyCommit is a commit that changed a legacy log.
type legacyCommit struct {
	log                  *worklog.Saved
	authorID, authorName string
}

// listLegacyCommits returns the commits that changed the legacy logs of s, newest first.
// It returns none if s is a directory, or if git cannot list the commits.
func (s *Store) listLegacyCommits(ctx context.Context) (list []legacyCommit) {
	directories := slices.DeleteFunc(slices.Sorted(maps.Keys(s.logs)), func(directory string) bool {
		return !s.logs[directory].People[0].IsLegacy()
	})
	if s.commit == "" || len(directories) == 0 {
		return nil
	}
	// The first commit of a shallow history appears to add every file, so its author is no evidence. %D marks it.
	arguments := []string{
		"log", "--no-show-signature", "--no-mailmap", "--no-renames", "--no-relative", "--no-follow", "--root",
		"--decorate-refs=refs/none", "--name-only", "--format=%x00%D%x00%ae%x00%an%x00", s.commit, "--",
	}
	for _, directory := range directories {
		arguments = append(arguments, ":(top,literal)"+directory)
	}
	listing, err := s.repository.Run(ctx, nil, arguments...)
	if err != nil {
		return nil
	}
	const fieldCount = 4
	for fields := range slices.Chunk(strings.Split(listing, "\x00")[1:], fieldCount) {
		if len(fields) < fieldCount || strings.Contains(fields[0], "grafted") {
			return nil
		}
		name := norm.NFC.String(strings.Join(strings.Fields(fields[2]), " "))
		for file := range strings.Lines(strings.TrimSpace(fields[3])) {
			if directory := path.Dir(file); slices.Contains(directories, directory) {
				list = append(list, legacyCommit{s.logs[directory], worklog.UserID(name, fields[1]), name})
			}
		}
	}
	return slices.Compact(list)
}

// FindLegacyLogByAuthor returns the legacy log that the git author with the given e-mail address committed last, or
// nil, and the author's name in that commit. hasHistory is false if the commits of the legacy logs are unknown.
func (s *Store) FindLegacyLogByAuthor(
	ctx context.Context, email string,
) (log *worklog.Saved, name string, hasHistory bool) {
	if email == "" {
		return nil, "", false
	}
	commits := s.listLegacyCommits(ctx)
	for _, commit := range commits {
		if commit.authorID == worklog.UserID("", email) {
			return commit.log, commit.authorName, true
		}
	}
	return nil, "", len(commits) > 0
}

// LoadLegacyAuthors sets [worklog.Person.Authors] in each legacy log of s. It runs git only if s has such a log.
func (s *Store) LoadLegacyAuthors(ctx context.Context) {
	for _, commit := range s.listLegacyCommits(ctx) {
		person := &commit.log.People[0]
		person.AddAuthor(commit.authorID, person.HasName(commit.authorName))
	}
}
