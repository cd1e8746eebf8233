package leveltext

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	utf "golang.org/x/text/encoding/unicode"
)

// decode turns a saved file into UTF-8 with plain spaces and "\n" line ends,
// keeping every character on its line and column.
func decode(raw string) string {
	text := raw
	if saved := encodingOf(raw); saved != nil {
		// These decoders replace what they cannot read, and do not fail.
		text, _ = saved.NewDecoder().String(raw)
	}
	text = strings.TrimLeft(text, "\uFEFF")
	text = strings.ReplaceAll(text, "\r\n", "\n")
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\r':
			return '\n'
		case r > unicode.MaxASCII && unicode.Is(unicode.Zs, r):
			return ' '
		}
		return r
	}, text)
}

// encodingOf is nil for UTF-8.
func encodingOf(raw string) encoding.Encoding {
	switch {
	case strings.HasPrefix(raw, "\xff\xfe"), len(raw) > 3 && raw[1] == 0 && raw[3] == 0:
		return utf.UTF16(utf.LittleEndian, utf.IgnoreBOM)
	case strings.HasPrefix(raw, "\xfe\xff"), len(raw) > 3 && raw[0] == 0 && raw[2] == 0:
		return utf.UTF16(utf.BigEndian, utf.IgnoreBOM)
	case !utf8.ValidString(raw):
		return charmap.Windows1252
	}
	return nil
}
