package logstore

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"octimings/generate/internal/namekey"
	"octimings/generate/internal/output"
	"octimings/generate/internal/worklog"
)

// Change is what a save does to one person's folder.
type Change struct {
	Folder string
	output.Revision
	Before, After *worklog.Log // that person's log
}

// findDirectory returns the directory of person's log. A new one is named after the person's current name and id.
// A legacy log, which has no person id, is never written, so that an earlier release can still save to it.
func (s *Store) findDirectory(person worklog.Person) string {
	for _, directory := range slices.Sorted(maps.Keys(s.logs)) {
		if s.logs[directory].People[0].ID == person.ID {
			return directory
		}
	}
	const maxSlugLength = 40
	slug := regexp.MustCompile(`[^a-z0-9]+`).ReplaceAllString(strings.ToLower(person.Name()), "-")
	slug = strings.Trim(slug[:min(len(slug), maxSlugLength)], "-")
	return cmp.Or(slug, "person") + "-" + namekey.Key(person.ID)
}

// Add computes the change that adds work to the log of person at the time now, in Unix milliseconds.
// protect receives that person's log before and after the update, and may modify after before it is encoded.
func (s *Store) Add(work *worklog.Log, person worklog.Person, now int64,
	protect func(before, after *worklog.Log) error,
) (*Change, error) {
	c := &Change{Folder: s.findDirectory(person), Before: &worklog.Log{}}
	if own := s.logs[c.Folder]; own != nil && own.Unknown != "" {
		return nil, fmt.Errorf("%s holds something that a newer octimings saved, and this one would lose it; upgrade octimings", own.Unknown)
	} else if own != nil {
		c.Before = own.Log
	}
	c.After = worklog.Update(c.Before, work.WithSaveRecords(person, now, s.Logs()))
	if err := protect(c.Before, c.After); err != nil {
		return nil, err
	}
	c.After.CompactSaves()
	c.Write = worklog.Encode(c.After, person.Name())
	for _, name := range s.files[c.Folder] {
		old, err := s.read(path.Join(c.Folder, name))
		switch {
		case err != nil:
			return nil, fmt.Errorf("%s cannot be read: %w", path.Join(s.name, c.Folder, name), err)
		case c.Write[name] == nil:
			c.Remove = append(c.Remove, name)
		case bytes.Equal(worklog.AsWritten(old), c.Write[name]):
			delete(c.Write, name)
		}
	}
	if err := worklog.Verify(c.After, c.Write); err != nil {
		return nil, fmt.Errorf("nothing was saved, because the log could not have been read again: %w", err)
	}
	return c, nil
}
