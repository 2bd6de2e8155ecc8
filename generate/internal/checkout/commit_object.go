package checkout

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"octimings/generate/internal/commits"
	"octimings/generate/internal/namekey"
)

// parseObject reads a commit as "git cat-file" prints it.
func parseObject(id, text string) *commits.Object {
	object := &commits.Object{Commit: commits.Commit{ID: id}}
	header, message, _ := strings.Cut(text, "\n\n")
	for line := range strings.Lines(header) {
		switch key, value, _ := strings.Cut(strings.TrimSuffix(line, "\n"), " "); key {
		case "parent":
			object.Parents = append(object.Parents, value)
		case "author":
			object.Author, object.AuthorTime = hashAddress(value), parseSignatureTime(value)
		case "committer":
			object.CommitterTime = parseSignatureTime(value)
		}
	}
	if len(object.Parents) > 0 {
		object.Parent, object.Merge = commits.AbbreviateID(object.Parents[0]), len(object.Parents) > 1
	}
	object.Subject, object.Body = firstLine(message)
	return object
}

// hashAddress returns the [commits.Commit.Author] of a text that holds "<ADDRESS>".
func hashAddress(signature string) string {
	const digits = 8
	_, rest, _ := strings.Cut(signature, "<")
	address, _, _ := strings.Cut(rest, ">")
	return namekey.Key(strings.ToLower(address))[:digits]
}

// parseSignatureTime reads "NAME <ADDRESS> SECONDS ZONE". A damaged date is zero.
func parseSignatureTime(signature string) int64 {
	date, _, _ := strings.Cut(strings.TrimSpace(signature[strings.LastIndexByte(signature, '>')+1:]), " ")
	seconds, err := strconv.ParseUint(date, 10, 32)
	if err != nil {
		return 0
	}
	return int64(seconds) * 1000
}

func firstLine(message string) (line, rest string) {
	line, rest, _ = strings.Cut(strings.TrimSpace(message), "\n")
	return strings.TrimSpace(line), rest
}

// listObjects returns the commits that "git rev-list" finds with some arguments, oldest first.
func listObjects(ctx context.Context, gitDir string, args ...string) (list []*commits.Object, err error) {
	out, err := runner(gitDir).Run(ctx, nil,
		slices.Concat([]string{"rev-list", "--header", "--encoding=UTF-8", "--author-date-order", "--reverse"}, args)...)
	for record := range strings.SplitSeq(out, "\x00") {
		if id, text, _ := strings.Cut(record, "\n"); isCommitID(id) {
			// git indents each line of the message.
			list = append(list, parseObject(id, strings.ReplaceAll(text, "\n    ", "\n")))
		}
	}
	return list, err
}
