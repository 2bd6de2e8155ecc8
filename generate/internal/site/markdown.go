package site

import (
	"bytes"
	"strings"
	"sync"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/util"
)

// markdown renders a task's text.
func markdown(source string) (markup, error) {
	var b strings.Builder
	err := converter().Convert([]byte(source), &b)
	return markup(b.String()), err
}

var converter = sync.OnceValue(func() goldmark.Markdown {
	return goldmark.New(
		goldmark.WithExtensions(extension.Table, extension.Strikethrough),
		goldmark.WithRendererOptions(renderer.WithNodeRenderers(util.Prioritized(inert{}, 0))),
	)
})

// inert renders what could load, run or lead nowhere as plain text, and keeps headings out of the page's outline.
type inert struct{}

// RegisterFuncs implements [renderer.NodeRenderer].
func (inert) RegisterFuncs(r renderer.NodeRendererFuncRegisterer) {
	register := func(kind ast.NodeKind, wrap func(source []byte, node ast.Node) (before, after markup)) {
		r.Register(kind, func(w util.BufWriter, source []byte, node ast.Node, entering bool) (ast.WalkStatus, error) {
			part, after := wrap(source, node)
			if !entering {
				part = after
			}
			_, err := w.WriteString(string(part))
			return ast.WalkContinue, err
		})
	}
	register(ast.KindImage, func([]byte, ast.Node) (markup, markup) { return "", "" })
	register(ast.KindHeading, func([]byte, ast.Node) (markup, markup) { return "<p><strong>", "</strong></p>" })
	register(ast.KindLink, func(_ []byte, node ast.Node) (markup, markup) { return webLink(node.(*ast.Link).Destination) })
	register(ast.KindAutoLink, func(source []byte, node ast.Node) (markup, markup) {
		auto := node.(*ast.AutoLink)
		before, after := webLink(auto.URL(source))
		return before + escape(string(auto.Label(source))), after
	})
	register(ast.KindRawHTML, func(source []byte, node ast.Node) (markup, markup) {
		return escape(string(node.(*ast.RawHTML).Segments.Value(source))), ""
	})
	register(ast.KindHTMLBlock, func(source []byte, node ast.Node) (markup, markup) {
		block := node.(*ast.HTMLBlock)
		lines := string(block.Lines().Value(source))
		if block.HasClosure() {
			lines += string(block.ClosureLine.Value(source))
		}
		return "<pre>" + escape(lines), "</pre>"
	})
}

func webLink(url []byte) (before, after markup) {
	if !bytes.HasPrefix(url, []byte("https://")) && !bytes.HasPrefix(url, []byte("http://")) {
		return "", ""
	}
	return `<a rel="noreferrer nofollow" href="` + escape(string(url)) + `">`, "</a>"
}
