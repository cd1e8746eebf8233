package report

import (
	_ "embed" // The page's template and styles are files.
	"fmt"
	"html/template"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"gridroom/cmd/gridroom/internal/check"
	"gridroom/web"
)

var (
	//go:embed page.html
	pageSource string
	//go:embed page.css
	pageStyles string
)

// HTML writes the report as one page that needs no other file and no script.
func (r Report) HTML(w io.Writer) error {
	// The web client's build draws each game's tiles and pieces as SVG symbols. A game
	// that has none is drawn in letters.
	sheet, _ := fs.ReadFile(web.Files(), "art/"+r.Game.Name+".svg")
	art := &art{sheet: string(sheet), ids: map[string]string{}, own: r.Own}
	page, err := template.New("page").Funcs(template.FuncMap{
		"stages": stagesOf, "format": formatOf, "unjudged": unjudgedOf, "mark": markOf, "verdict": r.verdict, "provenance": r.provenance,
		"quote": strconv.Quote, "join": strings.Join, "prose": prose, "skippable": isSkippable,
		"sides": art.sides, "art": art.definitions,
		"inputLines": func(input string) []string { return inputLines(r.Own, input) },
		"kind":       func(kind check.Kind) string { return kindWords[kind] },
		"percent":    func(n int) int { return 100 * n / len(r.Entries) },
	}).Parse(pageSource)
	if err != nil {
		return err
	}
	return page.Execute(w, map[string]any{
		"Report": r, "Styles": template.CSS(pageStyles), "OpenRule": openRule,
		"Tallies": r.tallies(), "ClassVerdict": strings.TrimSpace(r.classCutShort() + " " + r.classVerdict()),
	})
}

// WritePage writes HTML to a file.
func (r Report) WritePage(path string) error {
	var page strings.Builder
	if err := r.HTML(&page); err != nil {
		return err
	}
	if err := os.WriteFile(path, []byte(page.String()), 0o644); err != nil {
		return fmt.Errorf("cannot write the page: %w", err)
	}
	return nil
}

// WritePages writes each program's own page into a folder, and notes its file in the entry.
func (r Report) WritePages(dir string) error {
	paths := make([]string, len(r.Entries))
	for i, e := range r.Entries {
		paths[i] = e.Path
	}
	for i, name := range pageNames(paths) {
		path := filepath.Join(dir, name)
		if err := r.Only(r.Entries[i]).WritePage(path); err != nil {
			return err
		}
		r.Entries[i].Page = path
	}
	return nil
}

var unsafeInName = regexp.MustCompile(`[^\pL\pN_.]+`)

// pageNames are the paths, less the folders that all of them start with. They differ
// even where case does not count, as on Windows and macOS.
func pageNames(paths []string) []string {
	const longest = 60
	shared := filepath.Dir(filepath.Clean(paths[0])) + string(filepath.Separator)
	for _, path := range paths {
		for !strings.HasPrefix(filepath.Clean(path), shared) {
			shared, _ = filepath.Split(strings.TrimSuffix(shared, string(filepath.Separator)))
		}
	}
	taken := map[string]bool{}
	names := make([]string, len(paths))
	for i, path := range paths {
		own := unsafeInName.ReplaceAllString(strings.TrimPrefix(filepath.Clean(path), shared), "-")
		letters := []rune(strings.Trim(own, "-."))
		stem := string(letters[:min(len(letters), longest)])
		if stem == "" {
			stem = "report"
		}
		names[i] = stem + ".html"
		for n := 2; taken[strings.ToLower(names[i])]; n++ {
			names[i] = fmt.Sprintf("%s-%d.html", stem, n)
		}
		taken[strings.ToLower(names[i])] = true
	}
	return names
}

// prose sets what is between backquotes as code.
func prose(text string) template.HTML {
	var html strings.Builder
	for i, part := range strings.Split(text, "`") {
		part = template.HTMLEscapeString(part)
		if i%2 == 1 {
			part = "<code>" + part + "</code>"
		}
		html.WriteString(part)
	}
	return template.HTML(html.String())
}
