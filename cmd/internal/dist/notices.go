package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

var noticeFile = regexp.MustCompile(`(?i)^(licen[cs]e|copying|notice|patents)(\.txt|\.md)?$`)

// notices is the NOTICE file followed by the terms of everything that the
// platform's program includes.
func notices(p platform) ([]byte, error) {
	text, err := os.ReadFile("NOTICE")
	if err != nil {
		return nil, err
	}
	section := func(title string, terms []byte) {
		text = fmt.Appendf(text, "\n%s\n%s\n\n%s\n", strings.Repeat("=", 79), title, bytes.TrimSpace(terms))
	}

	const format = "{{with .Module}}{{if not .Main}}{{.Path}} {{.Version}}\t{{.Dir}}{{end}}{{end}}"
	listed, err := p.goTool("list", "-deps", "-f", format, mainPackage)
	if err != nil {
		return nil, err
	}
	for _, module := range slices.Compact(slices.Sorted(strings.Lines(string(listed)))) {
		title, dir, _ := strings.Cut(strings.TrimSpace(module), "\t")
		terms, err := termsIn(dir)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", title, err)
		}
		// Some systems install Go without its LICENSE, and this module has the same one.
		if strings.HasPrefix(title, "golang.org/x/sys ") {
			title += ", and the Go standard library"
		}
		section(title, terms)
	}

	terms, err := bundledTerms()
	if err != nil {
		return nil, err
	}
	section("The browser client", terms)
	return text, nil
}

func termsIn(dir string) ([]byte, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	var texts [][]byte
	for _, entry := range entries {
		if !noticeFile.MatchString(entry.Name()) {
			continue
		}
		text, err := os.ReadFile(filepath.Join(dir, entry.Name()))
		if err != nil {
			return nil, err
		}
		texts = append(texts, text)
	}
	if texts == nil {
		return nil, errors.New("the module has no licence file")
	}
	return bytes.Join(texts, []byte("\n")), nil
}

// bundledTerms reads the comment that web/scripts/build.js ends the script with,
// so that a release needs no Node.
func bundledTerms() ([]byte, error) {
	scripts, err := filepath.Glob("web/dist/assets/*.js")
	if err != nil {
		return nil, err
	}
	for _, path := range scripts {
		script, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		if _, comment, ok := bytes.Cut(script, []byte("/*! This file bundles the following software.")); ok {
			terms, _, _ := bytes.Cut(comment, []byte("*/"))
			return terms, nil
		}
	}
	return nil, errors.New("no script in web/dist/assets has the licences of what it bundles")
}
