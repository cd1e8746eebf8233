package drafting

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"gridroom/engine/own/compile"
	"gridroom/engine/own/spec"
	"gridroom/engine/plaintext"
)

// source is the text of a program, without comments. It is searched for hints, and never
// parsed: whatever it suggests is only a draft. A game that came as game.wasm has an empty one.
type source struct {
	text     string
	literals []literal
	// constants are the names that are defined as a small number or a character, in the source's order.
	constants []constant
}

// literal is a string or a character, as the program would print it.
type literal struct {
	text     string
	isChar   bool
	from, to int
}

type constant struct{ name, value string }

const quoted = `"(?:\\.|[^"\\\n])*"|'(?:\\.[0-9a-f]*|[^'\\\n])'`

var (
	quotedText      = regexp.MustCompile(quoted)
	quotedOrComment = regexp.MustCompile(quoted + `|//[^\n]*|(?s:/\*.*?\*/)`)
	definition      = regexp.MustCompile(`(?:#\s*define\s+(\w+)\s+|const(?:expr)?\s+\w+\s+(\w+)\s*=\s*|\b([A-Z][A-Z_]+)\s*=\s*)(\d+\b|'.')`)
	mainFunction    = regexp.MustCompile(`\bmain\s*\([^)]*\)\s*\{`)
	wholeNumber     = regexp.MustCompile(`-?\d+`)
)

// findSources lists the C and C++ in a folder, or else in its src, and reads them with their headers.
func findSources(dir string) (names []string, code *source, err error) {
	var text strings.Builder
	var mains []string
	for _, below := range []string{"", "src"} {
		entries, _ := os.ReadDir(filepath.Join(dir, below)) // A folder that is missing has no sources.
		for _, entry := range entries {
			name := filepath.Join(below, entry.Name())
			isHeader := strings.HasPrefix(filepath.Ext(name), ".h")
			if entry.IsDir() || entry.Name()[0] == '.' || !compile.IsSource(name) && !isHeader {
				continue
			}
			raw, err := os.ReadFile(filepath.Join(dir, name))
			if err != nil {
				return nil, nil, err
			}
			file := withoutComments(plaintext.Document(string(raw)))
			text.WriteString(file + "\n")
			if isHeader {
				continue
			}
			names = append(names, filepath.ToSlash(name))
			if mainFunction.MatchString(file) {
				mains = append(mains, name)
			}
		}
	}
	if len(mains) > 1 {
		return nil, nil, fmt.Errorf("%s each have a main function: keep only the reference program", strings.Join(mains, " and "))
	}
	return names, readSource(text.String()), nil
}

func withoutComments(text string) string {
	return quotedOrComment.ReplaceAllStringFunc(text, func(found string) string {
		if found[0] == '/' {
			return " "
		}
		return found
	})
}

// cEscapes turns the escapes that C has and Go lacks into ones that Go reads.
var cEscapes = strings.NewReplacer(`\\`, `\\`, `\e`, `\x1b`, `\'`, `'`, `\"`, `\"`, `"`, `\"`, `\?`, `?`)

func readSource(text string) *source {
	code := &source{text: text}
	for _, span := range quotedText.FindAllStringIndex(text, -1) {
		if value, err := strconv.Unquote(`"` + cEscapes.Replace(text[span[0]+1:span[1]-1]) + `"`); err == nil {
			code.literals = append(code.literals, literal{plaintext.StripEscapes(value), text[span[0]] == '\'', span[0], span[1]})
		}
	}
	for _, found := range definition.FindAllStringSubmatch(text, -1) {
		code.constants = append(code.constants, constant{found[1] + found[2] + found[3], found[4]})
	}
	return code
}

var sizeName = regexp.MustCompile(`(?i)(^|_)(rows|cols|columns|size|width|height|[nmhw])$|^(num|max|n|map|board)_(row|col)|^(row|col)$`)

// hasSize reports whether the source names n as a size.
func (s *source) hasSize(n int) bool {
	return slices.ContainsFunc(s.constants, func(c constant) bool { return c.value == strconv.Itoa(n) && sizeName.MatchString(c.name) })
}

// cellIn returns the cell that a literal prints, if it is one of the board's width, with or without a separator.
func (l literal) cellIn(shape spec.Board) (string, bool) {
	for _, text := range []string{l.text, strings.TrimPrefix(l.text, shape.Separator), strings.TrimSuffix(l.text, shape.Separator)} {
		if spec.Width(text) == shape.Cell && !strings.ContainsAny(text, "\n\t\r\x00") && !conversion.MatchString(text) {
			return text, true
		}
	}
	return "", false
}

var (
	conversion = regexp.MustCompile(`%[-+ #0-9.*]*[lh]*[a-zA-Z]`)
	testedName = regexp.MustCompile(`(?:==\s*|case\s+)(?:\w+::)?([A-Za-z_]\w*)|(?:\.|->)([a-z_]+)\s*(?:\)|&&|== (?:1|TRUE|true))`)
	definedAs  = regexp.MustCompile(`(?:#\s*define\s+(\w+)\s+|\b([A-Z][A-Z_]+)\s*=\s*)$`)
	actedName  = regexp.MustCompile(`\b([a-z]\w{2,})\s*\(|[^=!<>]=\s*([A-Z][A-Z_]{2,})\b`)
	branchEnd  = regexp.MustCompile(`\b(else|break|continue|return)\b`)
	enumBody   = regexp.MustCompile(`enum[\w\s]*\{([^}]*)\}`)
	inBraces   = regexp.MustCompile(`\{\s*(?:(?:` + quoted + `)\s*,?\s*)+\}`)
	nameNoise  = regexp.MustCompile(`^(cmd|command|key|tile|cell|char|is|has|do|handle|process|add|place|print) | (cmd|char|entity)$`)
)

// spoken turns CMD_BUILD_TOWER into "build tower".
func spoken(name string) string {
	return nameNoise.ReplaceAllString(strings.ToLower(strings.TrimSpace(strings.ReplaceAll(name, "_", " "))), "")
}

// nameOfCell returns what the source calls the thing that literal i draws, or "".
func (s *source) nameOfCell(i int) string {
	from := 0
	if i > 0 {
		from = s.literals[i-1].to
	}
	before := s.text[max(from, s.literals[i].from-200):s.literals[i].from]
	if found := definedAs.FindStringSubmatch(before); found != nil {
		return spoken(found[1] + found[2])
	}
	if name := s.nameInTable(s.literals[i]); name != "" {
		return name
	}
	if at := max(strings.LastIndex(before, "if"), strings.LastIndex(before, "case ")); at >= 0 && !strings.Contains(before[at:], "else") {
		var words []string
		for _, found := range testedName.FindAllStringSubmatch(before[at:], 2) {
			words = append(words, spoken(found[1]+found[2]))
		}
		name := strings.Join(words, " on ")
		// The player is found by its place, as in row == player_row && col == player_col.
		if owner, _, isPlace := strings.Cut(name+" ", " row "); isPlace {
			return owner
		}
		return name
	}
	return ""
}

// nameInTable finds a literal in an array that has one for each member of an enum.
func (s *source) nameInTable(l literal) string {
	for _, table := range inBraces.FindAllStringIndex(s.text, -1) {
		if l.from < table[0] || l.from > table[1] {
			continue
		}
		size := len(quotedText.FindAllString(s.text[table[0]:table[1]], -1))
		for _, found := range enumBody.FindAllStringSubmatch(s.text, -1) {
			if members := strings.Split(strings.Trim(found[1], ", \n\t"), ","); len(members) == size {
				name, _, _ := strings.Cut(members[len(quotedText.FindAllString(s.text[table[0]:l.from], -1))], "=")
				return spoken(name)
			}
		}
	}
	return ""
}

// namesOf returns the constants that are defined as a digit or a character, other than sizes and truths.
func (s *source) namesOf(value string) (names []string) {
	for _, c := range s.constants {
		if strings.Trim(c.value, "'") == value && !sizeName.MatchString(c.name) && c.name != "TRUE" && c.name != "FALSE" {
			names = append(names, c.name)
		}
	}
	return names
}

// notActions are in the branch of any command, and so name none.
var notActions = []string{
	"scanf", "printf", "while", "for", "switch", "getchar", "puts", "return", "print_board", "print_map", "TRUE", "FALSE",
}

// nameOfCommand returns what the source calls the command that begins with a word, or "".
func (s *source) nameOfCommand(word string) string {
	tested := func(value string) [][]int {
		return regexp.MustCompile(`(?i:c(?:om)?m(?:an)?d|input|instr|choice|op|action|control|\bch?)\w*\s*==\s*`+value+`|case\s+`+value).
			FindAllStringIndex(s.text, -1)
	}
	for _, name := range s.namesOf(word) {
		if len(tested(name+`\b`)) > 0 {
			return spoken(name)
		}
	}
	// Play comes after set-up in most sources, and set-up commands are named by their cells, so the last test counts.
	for _, span := range slices.Backward(tested(`'?` + regexp.QuoteMeta(word) + `(?:'|\b)`)) {
		branch := s.text[span[1]:min(span[1]+400, len(s.text))]
		branch = branchEnd.Split(branch, 2)[0]
		for _, found := range actedName.FindAllStringSubmatch(quotedText.ReplaceAllString(branch, ""), -1) {
			if name := found[1] + found[2]; !slices.Contains(notActions, name) {
				return spoken(name)
			}
		}
	}
	return ""
}

// letters returns the letters that the source has as characters, which may be commands.
func (s *source) letters() (letters []string) {
	for _, l := range s.literals {
		if l.isChar && isLetter(l.text) && !slices.Contains(letters, l.text) {
			letters = append(letters, l.text)
		}
	}
	return letters
}

func isLetter(word string) bool {
	return len(word) == 1 && strings.ToLower(word) != strings.ToUpper(word)
}
