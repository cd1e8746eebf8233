package gametest

import (
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf16"

	"gridroom/engine"
	"gridroom/engine/internal/grid"
)

func (c Contract) roundTrip(t *testing.T) {
	c.eachLine(t, 200, func(_ *rand.Rand, l line) {
		for _, s := range l.positions {
			c.reads(t, "the export", c.Game.Level(s), s)
		}
		c.reads(t, "the public export", c.Game.Level(l.end().Public()), l.end().Public())
	})
}

func (c Contract) reads(t testing.TB, form, text string, want engine.State) {
	t.Helper()
	got, err := c.Game.New(engine.Setup{Level: text})
	if err != nil {
		t.Errorf("%s: %v in %q", form, err, text)
	} else if Describe(got) != Describe(want) {
		t.Errorf("%s: %q gave\n%s\nwant\n%s", form, text, Describe(got), Describe(want))
	}
}

func (c Contract) spaceIsFloor() bool {
	return slices.ContainsFunc(c.Game.Info().Glyphs, func(g engine.GlyphInfo) bool { return g.Glyph == " " })
}

// layouts are the ways to write a position's rows, each followed by its notes.
func (c Contract) layouts(s engine.State) map[string]string {
	clean, picture := c.Game.Level(s), grid.Picture(s)
	notes := strings.Join(strings.SplitAfter(clean, "\n")[len(picture):], "")
	write := func(before, between, after string, cell func(string) string) string {
		var text strings.Builder
		for _, row := range picture {
			cells := strings.Split(string(row), "")
			for i := range cells {
				cells[i] = cell(cells[i])
			}
			text.WriteString(before + strings.Join(cells, between) + after + "\n")
		}
		return text.String() + notes
	}
	same := func(cell string) string { return cell }
	layouts := map[string]string{"clean": clean}
	if c.spaceIsFloor() {
		layouts["framed"] = write("|", "", "|", same)
	} else {
		layouts["packed"], layouts["as printed"] = write("", "", "", same), write("", " ", " ", same)
	}
	// Only bars can keep a side that is all floor.
	if clean[0] == '|' {
		return layouts
	}
	layouts["trimmed"] = eachTextLine(clean, func(line string) string { return strings.TrimRight(line, " ") })
	for _, separator := range []string{"\t", ",", ";", ", "} {
		layouts["cells parted by "+separator] = write("", separator, "", same)
		layouts["bare cells parted by "+separator] = write("", separator, "", strings.TrimSpace)
		layouts["quoted cells ended by "+separator] = write("", separator, separator, func(cell string) string { return `"` + cell + `"` })
	}
	return layouts
}

func eachTextLine(text string, change func(string) string) string {
	var changed strings.Builder
	for line := range strings.Lines(text) {
		changed.WriteString(change(strings.TrimSuffix(line, "\n")) + "\n")
	}
	return changed.String()
}

func inUTF16(order binary.AppendByteOrder, text string) string {
	var raw []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		raw = order.AppendUint16(raw, unit)
	}
	return string(raw)
}

// savings are what editors, and people, do to any layout.
func savings(text string) map[string]string {
	indented := func(by string) string { return eachTextLine(text, func(line string) string { return by + line }) }
	crlf := strings.NewReplacer("\n", "\r\n").Replace
	saved := map[string]string{
		"as it is":            text,
		"CRLF":                crlf(text),
		"byte-order mark":     "\uFEFF" + text,
		"UTF-16":              inUTF16(binary.LittleEndian, "\uFEFF"+crlf(text)),
		"UTF-16, big-endian":  inUTF16(binary.BigEndian, "\uFEFF"+text),
		"no final newline":    strings.TrimSuffix(text, "\n"),
		"blank lines":         "\n  \n" + text + "\n\t\n\n",
		"indented":            indented("    "),
		"indented by a tab":   indented("\t"),
		"non-breaking spaces": strings.ReplaceAll(text, " ", "\u00a0"),
		"Windows-1252":        strings.ReplaceAll(text, " ", "\xa0"),
		"other case": strings.Map(func(r rune) rune {
			if unicode.IsUpper(r) {
				return unicode.ToLower(r)
			}
			return unicode.ToUpper(r)
		}, text),
		"several at once": inUTF16(binary.LittleEndian, "\uFEFF"+crlf("\nNiveau été\n\n"+indented("\u00a0 ")+"\n")),
	}
	for _, title := range []string{"Level 1", "My level", "Map", "# Week 3 #", "Lab 2: hard", "Board,,,,", "第三周的地图"} {
		saved["title "+title] = title + "\n" + text
	}
	return saved
}

func (c Contract) savedForms(t *testing.T) {
	t.Run("inside its wrapping", c.wrapped)
	t.Run("with words on the line of a row", c.sharedLines)
	check := func(s engine.State) {
		for layout, text := range c.layouts(s) {
			for saving, raw := range savings(text) {
				c.reads(t, layout+", "+saving, raw, s)
			}
		}
	}
	for _, start := range c.builtins(t) {
		check(start)
	}
	c.eachLine(t, 12, func(_ *rand.Rand, l line) { check(l.end()) })
}

// wrongGlyphs spoils each cell in turn. It matters most in the first row, which
// could be taken for a title.
func (c Contract) wrongGlyphs(t *testing.T) {
	c.eachLine(t, 25, func(_ *rand.Rand, l line) {
		for _, text := range c.layouts(l.end()) {
			lines := strings.Split(text, "\n")
			for _, row := range []int{0, l.end().Height() - 1} {
				for col, char := range lines[row] {
					if strings.ContainsRune("\t,;\"| ", char) {
						continue
					}
					spoilt := slices.Clone(lines)
					wrong := []rune("q0?é")[col%4]
					spoilt[row] = lines[row][:col] + string(wrong) + lines[row][col+1:]
					_, err := c.Game.New(engine.Setup{Level: strings.Join(spoilt, "\n")})
					got, want := ErrorText(err), fmt.Sprintf("line %d, column %d: expected one of ", row+1, col+1)
					if !strings.HasPrefix(got, want) || !strings.HasSuffix(got, fmt.Sprintf("found %q", wrong)) {
						t.Errorf("%q gave %q, want %q...", spoilt, got, want)
					}
				}
			}
		}
	})
}
