package publish

import (
	"bufio"
	"fmt"
	"io"
	"regexp"
	"strings"
)

// refUpdate is one ref that git is about to push.
type refUpdate struct{ localRef, objectID, remoteRef string }

// refUpdateLine matches a line of a pre-push hook's input; see githooks(5). The local ref may be any revision as the
// user typed it, so it may hold spaces.
var refUpdateLine = regexp.MustCompile(`^(.+) ([0-9a-f]{40,64}) (\S+) [0-9a-f]{40,64}$`)

// readRefUpdates returns the refs that the running git push sends to this destination's remote.
func (to *destination) readRefUpdates(o Options) ([]refUpdate, error) {
	if o.PrePushRemote == "" || o.Stdin == nil {
		return nil, nil
	}
	updates, err := parseRefUpdates(o.Stdin)
	if o.PrePushRemote != to.remote && o.PrePushRemote != to.url && o.PrePushRemote != to.configured {
		return nil, err
	}
	return updates, err
}

// parseRefUpdates reads a pre-push hook's input. It omits deletions.
func parseRefUpdates(input io.Reader) (updates []refUpdate, err error) {
	lines := bufio.NewScanner(input)
	for lineNumber := 1; lines.Scan(); lineNumber++ {
		line := strings.TrimSpace(lines.Text())
		if line == "" {
			continue
		}
		match := refUpdateLine.FindStringSubmatch(line)
		if match == nil {
			return nil, fmt.Errorf("--pre-push: line %d of standard input is malformed: "+
				"expected LOCAL_REF LOCAL_ID REMOTE_REF REMOTE_ID, as git passes to a pre-push hook", lineNumber)
		}
		if isDeletion := strings.Trim(match[2], "0") == ""; !isDeletion {
			updates = append(updates, refUpdate{localRef: match[1], objectID: match[2], remoteRef: match[3]})
		}
	}
	return updates, lines.Err()
}
