// Package templates embeds the site's HTML templates.
package templates

import "embed"

// Files holds the templates, for html/template.
//
//go:embed *.html
var Files embed.FS
