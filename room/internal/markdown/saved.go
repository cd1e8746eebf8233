package markdown

import (
	"errors"
	"regexp"
	"strings"
	"unicode"

	"github.com/pelletier/go-toml/v2"
	"go.yaml.in/yaml/v3"

	"gridroom/engine/plaintext"
)

// This file undoes what editors and site builders put around Markdown. None of it changes a line's number.

var lineEnds = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n", "\u2028", "\n", "\u2029", "\n")

// Clean drops what no editor shows and the indentation that all lines share, and makes every space a plain one.
func Clean(raw string) string {
	lines := strings.Split(strings.Map(visible, lineEnds.Replace(plaintext.StripEscapes(raw))), "\n")
	shared, found := "", false
	for _, line := range lines {
		rest := strings.TrimLeft(line, " \t")
		if rest != "" && !found {
			shared, found = line[:len(line)-len(rest)], true
		}
		for rest != "" && !strings.HasPrefix(line, shared) {
			shared = shared[:len(shared)-1]
		}
	}
	for i, line := range lines {
		lines[i] = strings.TrimPrefix(line, shared)
	}
	return strings.Join(lines, "\n")
}

func visible(char rune) rune {
	switch {
	case char == '\n' || char == '\t':
		return char
	case unicode.IsControl(char) || char == '\u200b' || char == '\ufeff':
		return -1
	case unicode.IsSpace(char):
		return ' '
	}
	return char
}

var (
	yamlMatter = regexp.MustCompile(`\A\s*---[ \t]*\n((?s:.*?\n)??)(?:---|\.\.\.)[ \t]*(?:\n|\z)`)
	tomlMatter = regexp.MustCompile(`\A\s*\+\+\+[ \t]*\n((?s:.*?\n)??)\+\+\+[ \t]*(?:\n|\z)`)
	// opensMatter tells front matter from a rule that happens to come first.
	opensMatter = regexp.MustCompile(`\A\s*(?:---|\+\+\+)\s*(?:(?:#.*|\[[\w.]+\])\n\s*)*[{\s]*["']?[\pL_$][\pL\pN_./ -]*["']?\s*[:=]`)
)

// maxMatter is plenty for a slide deck's styles. The time to read YAML grows with the square of its keys.
const maxMatter = 8 << 10

// CutFrontMatter blanks the YAML or TOML at the top of a clean text, and returns the title that it gives.
func CutFrontMatter(source string) (rest, title string, err error) {
	if !opensMatter.MatchString(source) {
		return source, "", nil
	}
	found, decode := yamlMatter.FindStringSubmatch(source), yaml.Unmarshal
	if found == nil {
		found, decode = tomlMatter.FindStringSubmatch(source), toml.Unmarshal
	}
	if found == nil || len(found[1]) > maxMatter {
		return source, "", errors.New("this front matter is not closed within 8 KiB: end it with a line like its first")
	}
	var matter struct{ Title string }
	if decode([]byte(found[1]), &matter) != nil {
		err = errors.New(`this front matter cannot be read: give each line a name and a value, and put a title in "quotes"`)
	}
	return strings.Repeat("\n", strings.Count(found[0], "\n")) + source[len(found[0]):], matter.Title, err
}
