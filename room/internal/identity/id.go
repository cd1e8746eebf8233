// Package identity makes and reads what names rooms and people: codes, ids,
// tokens and display names.
package identity

import (
	"cmp"
	"crypto/rand"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode"
)

const (
	idLetters = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
	idLength  = 8
	// codeLetters has no vowels, which spell words, and nothing that passes for
	// another character on a projector.
	codeLetters = "BCDFGHJKMNPQRSTVWXZ23456789"
	codeLength  = 6
)

// NewID returns a random id for a member, a node or an entry.
func NewID() string { return random(idLetters, idLength) }

// IsID reports whether NewID could have returned id.
func IsID(id string) bool { return spelt(id, idLetters, idLength) }

// NewCode returns a random room code.
func NewCode() string {
	for {
		if code := random(codeLetters, codeLength); !unfit.MatchString(code) {
			return code
		}
	}
}

// unfit is what a class would read into a code even without vowels, for which 3 and 4 can stand in.
var unfit = regexp.MustCompile(`KKK|XXX|666|88|69|WTF|FFS|FCK|FKN|FKD|FVC|FVK|STF|GTF|BDSM|[S5]HT|CNT|CVM|CVN|CCK|DCK|` +
	`NGR|NGG|N99|FGT|F4G|F4P|PN[S5]|TWT|TW4T|WNK|W4NK|BTCH|KM[S5]|N4Z|R4P3|RTRD|4[S5][S5]|[S5]3X|[S5][S5]|H4T3|J3W|CR4P|PRN|P3D|MF|BJ`)

// Code is a room's address: a plain room, or one group of its breakout.
type Code struct {
	Room     string
	Breakout uint64
	// Group is 0 for a plain room. A breakout's groups count from 1, and a student's homework has a large number.
	Group int
}

// String is the code's one spelling, under which the room is stored.
func (c Code) String() string {
	if c.Group == 0 {
		return c.Room
	}
	return fmt.Sprintf("%s.%d.%d", c.Room, c.Breakout, c.Group)
}

// Compare orders the rooms of one class by breakout, and then by group.
func (c Code) Compare(other Code) int {
	return cmp.Or(cmp.Compare(c.Breakout, other.Breakout), cmp.Compare(c.Group, other.Group))
}

// ParseCode reads a code as people type it: in any case, with spaces, dashes or invisible marks.
func ParseCode(typed string) (Code, bool) {
	parts := strings.Split(untyped(typed), ".")
	if !spelt(parts[0], codeLetters, codeLength) {
		return Code{}, false
	}
	if len(parts) != 3 {
		return Code{Room: parts[0]}, len(parts) == 1
	}
	breakout, breakoutErr := strconv.ParseUint(parts[1], 10, 63)
	group, groupErr := strconv.ParseUint(parts[2], 10, 31)
	return Code{Room: parts[0], Breakout: breakout, Group: int(group)}, breakoutErr == nil && groupErr == nil && group > 0
}

// untyped drops what people add to a code as they type or paste it.
func untyped(typed string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || unicode.In(r, unicode.Dash, unicode.Cf) {
			return -1
		}
		return unicode.ToUpper(r)
	}, typed)
}

func spelt(text, letters string, length int) bool {
	return len(text) == length && strings.Trim(text, letters) == ""
}

func random(letters string, length int) string {
	// Bytes from fair up would favour the first letters.
	fair := 256 - 256%len(letters)
	text := make([]byte, 0, length)
	var noise [16]byte
	for len(text) < length {
		_, _ = rand.Read(noise[:]) // It never fails.
		for _, b := range noise {
			if int(b) < fair && len(text) < length {
				text = append(text, letters[int(b)%len(letters)])
			}
		}
	}
	return string(text)
}
