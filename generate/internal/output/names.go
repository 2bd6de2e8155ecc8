package output

import (
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Names is the set of files in one site. The zero value is empty, and safe for concurrent use.
type Names struct {
	mu    sync.Mutex
	taken map[string]string // by folded name; a folder's own name ends in a slash
	files []string
}

// Add takes a relative name with forward slashes. It refuses one that could leave
// the site, or that some file system would take for an earlier one.
func (n *Names) Add(name string) error {
	if !Portable(name) {
		return fmt.Errorf("%q cannot name a file in the site", name)
	}
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.taken == nil {
		n.taken = map[string]string{}
	}
	for part, slash := name, ""; part != "."; part, slash = path.Dir(part), "/" {
		key := strings.ToLower(strings.ToUpper(norm.NFC.String(part)))
		if other, ok := n.taken[key]; ok && (slash == "" || other != part+slash) {
			return fmt.Errorf("%q and %q would collide in the site", other, name)
		}
		n.taken[key] = part + slash
	}
	n.files = append(n.files, name)
	return nil
}

// Sorted returns the names.
func (n *Names) Sorted() []string {
	n.mu.Lock()
	defer n.mu.Unlock()
	return slices.Sorted(slices.Values(n.files))
}

// Portable reports whether a relative name with forward slashes stays inside its folder,
// and outside git's, on every system.
func Portable(name string) bool {
	return fs.ValidPath(name) && filepath.IsLocal(name) && !strings.ContainsAny(name, `\:<>"|?*`) &&
		!strings.ContainsFunc(name, unicode.IsControl) &&
		!slices.ContainsFunc(strings.Split(name, "/"), func(part string) bool {
			return strings.EqualFold(part, ".git") || strings.TrimRight(part, ". ") != part
		})
}
