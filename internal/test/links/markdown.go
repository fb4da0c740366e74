package main

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"
)

// A document is what a Markdown file has of links.
type document struct {
	// links has the destination of each link and image, as written.
	links []string
	// anchors has what a link to the file may have after "#".
	anchors map[string]bool
}

var (
	frontMatter = regexp.MustCompile(`(?s)\A---\n.*?\n---\n`)
	htmlAnchor  = regexp.MustCompile(`<a id="([^"]+)">`)
	punctuation = regexp.MustCompile(`[^\pL\pN_ -]`)
)

func parse(markdown string) document {
	source := []byte(frontMatter.ReplaceAllString(markdown, ""))
	doc := document{anchors: map[string]bool{}}
	root := goldmark.New(goldmark.WithExtensions(extension.Table)).Parser().Parse(text.NewReader(source))
	// Walk fails only if its visitor does.
	_ = ast.Walk(root, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering {
			return ast.WalkContinue, nil
		}
		switch node := node.(type) {
		case *ast.Link:
			doc.links = append(doc.links, string(node.Destination))
		case *ast.Image:
			doc.links = append(doc.links, string(node.Destination))
		case *ast.Heading:
			doc.addHeading(string(node.Lines().Value(source)))
		}
		return ast.WalkContinue, nil
	})
	for _, match := range htmlAnchor.FindAllStringSubmatch(markdown, -1) {
		doc.anchors[match[1]] = true
	}
	return doc
}

// addHeading adds the anchor that GitHub gives a heading. A heading that repeats an earlier one is numbered.
func (d document) addHeading(heading string) {
	slug := strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(heading), ""), " ", "-")
	anchor := slug
	for n := 1; d.anchors[anchor]; n++ {
		anchor = fmt.Sprintf("%s-%d", slug, n)
	}
	d.anchors[anchor] = true
}
