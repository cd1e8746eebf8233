package view

import (
	"encoding/json"
	"slices"
	"strconv"
)

// Nearly every change moves a piece and counts a turn. Those two parts of a patch
// are written straight from the positions, because rendering both sides as Docs
// and comparing them would be a third of all that a move allocates.

func diffPieces(from, to Board, patch Doc) {
	var pieces object
	for _, id := range changedKeys(from.visible.Pieces, to.visible.Pieces, make([]string, 0, 16)) {
		was, existed := from.visible.Pieces[id]
		piece, exists := to.visible.Pieces[id]
		if pieces = pieces.key(id); !exists {
			pieces = pieces.null()
			continue
		}
		pieces = append(pieces, '{')
		if !existed || piece.Col != was.Col {
			pieces = strconv.AppendInt(pieces.key("col"), int64(piece.Col), 10)
		}
		if piece.Facing != was.Facing && piece.Facing == "" {
			pieces = pieces.key("facing").null()
		} else if piece.Facing != was.Facing {
			pieces = strconv.AppendQuote(pieces.key("facing"), piece.Facing)
		}
		if piece.Glyph != was.Glyph {
			pieces = strconv.AppendQuote(pieces.key("glyph"), piece.Glyph)
		}
		if !existed || piece.Row != was.Row {
			pieces = strconv.AppendInt(pieces.key("row"), int64(piece.Row), 10)
		}
		pieces = append(pieces, '}')
	}
	pieces.putIn(patch, "pieces")
}

func diffStats(from, to Board, patch Doc) {
	a, b := from.visible, to.visible
	names := changedKeys(a.Flags, b.Flags, changedKeys(a.Counts, b.Counts, make([]string, 0, 16)))
	var stats object
	for _, name := range slices.Compact(names) {
		stats = stats.key(name)
		if flag, is := b.Flags[name]; is {
			stats = strconv.AppendBool(stats, flag)
		} else if count, is := b.Counts[name]; is {
			stats = strconv.AppendInt(stats, int64(count), 10)
		} else {
			stats = stats.null()
		}
	}
	stats.putIn(patch, "stats")
}

// changedKeys adds those that came, went or changed to keys, and sorts them all.
func changedKeys[V comparable](from, to map[string]V, keys []string) []string {
	for key, value := range to {
		if old, existed := from[key]; !existed || old != value {
			keys = append(keys, key)
		}
	}
	for key := range from {
		if _, exists := to[key]; !exists {
			keys = append(keys, key)
		}
	}
	slices.Sort(keys)
	return keys
}

// object is the JSON of an object that has yet to be closed. It is nil while it has no
// member. Its strings are a game's ids and glyphs, which Go and JSON quote alike.
type object []byte

func (o object) key(name string) object {
	switch {
	case o == nil:
		o = append(make(object, 0, 48), '{')
	case o[len(o)-1] != '{':
		o = append(o, ',')
	}
	return append(strconv.AppendQuote(o, name), ':')
}

func (o object) null() object { return append(o, "null"...) }

func (o object) putIn(patch Doc, name string) {
	if o != nil {
		patch[name] = json.RawMessage(append(o, '}'))
	}
}
