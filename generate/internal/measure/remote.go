package measure

import (
	"net/url"
	"strings"

	"octimings/generate/internal/namekey"
)

// remote is the web address of a repository. It may come from someone else's log, so only two hosts are linked to.
type remote string

func (r remote) commit(id string) string { return when(id != "", r.page("commit/"+id)) }

func (r remote) file(revision, path string) string {
	return when(revision != "" && !namekey.IsHidden(path), r.page("blob/"+revision+"/"+path))
}

func (r remote) page(path string) string {
	escaped := (&url.URL{Path: "/" + path}).EscapedPath()
	switch {
	case strings.HasPrefix(string(r), "https://github.com/"):
		return string(r) + escaped
	case strings.HasPrefix(string(r), "https://gitlab.com/"):
		return string(r) + "/-" + escaped
	}
	return ""
}
