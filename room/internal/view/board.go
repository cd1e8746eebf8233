package view

import (
	"maps"
	"strconv"

	"gridroom/engine"
	"gridroom/room/internal/model"
)

// Board is a position as one audience sees it.
type Board struct {
	// visible holds nothing that the audience may not see.
	visible engine.State
	secrets bool
}

// NewBoard returns a position's view, with or without its secrets.
func NewBoard(position engine.State, secrets bool) Board {
	if !secrets {
		position = position.Public()
	}
	return Board{visible: position, secrets: secrets}
}

// Whole returns the fields of the protocol's state that describe the game.
func (b Board) Whole() Doc {
	doc := Doc{}
	for _, section := range boardSections {
		section.render(b, doc)
	}
	return doc
}

// DiffBoards returns the merge patch from one board to another.
func DiffBoards(from, to Board) Doc {
	patch := Doc{}
	diffSections(boardSections, from, to, from.secrets != to.secrets, patch)
	return patch
}

var boardSections = []section[Board]{
	{sameSetup, renderSetup},
	{func(a, b Board) bool { return model.SameRows(a.visible.Rows, b.visible.Rows) }, renderRows},
	{func(a, b Board) bool { return maps.Equal(a.visible.Pieces, b.visible.Pieces) }, renderPieces},
	{sameStats, renderStats},
	{sameCells, renderCells},
	{sameOutput, renderOutput},
}

func sameSetup(first, second Board) bool {
	a, b := first.visible, second.visible
	return a.Game == b.Game && a.Status == b.Status && a.HasSecrets() == b.HasSecrets() &&
		maps.Equal(a.Options, b.Options) && maps.Equal(a.SecretOptions, b.SecretOptions)
}

func renderSetup(b Board, doc Doc) {
	doc["game"] = b.visible.Game
	doc["status"] = string(b.visible.Status)
	options := docOf(b.visible.Options)
	maps.Copy(options, b.visible.SecretOptions)
	if len(options) > 0 {
		doc["options"] = options
	}
	switch {
	case b.visible.HasSecrets() && b.secrets:
		doc["secrets"] = "shown"
	case b.visible.HasSecrets():
		doc["secrets"] = "hidden"
	}
}

func renderRows(b Board, doc Doc) {
	rows := make(Doc, b.visible.Height())
	for i, row := range b.visible.Rows {
		rows[strconv.Itoa(i)] = row
	}
	doc["rows"], doc["height"], doc["width"] = rows, b.visible.Height(), b.visible.Width()
}

func renderPieces(b Board, doc Doc) {
	pieces := make(Doc, len(b.visible.Pieces))
	for id, piece := range b.visible.Pieces {
		pieces[id] = pieceDoc(piece)
	}
	doc["pieces"] = pieces
}

func sameStats(a, b Board) bool {
	return maps.Equal(a.visible.Counts, b.visible.Counts) && maps.Equal(a.visible.Flags, b.visible.Flags)
}

func renderStats(b Board, doc Doc) {
	stats := docOf(b.visible.Counts)
	for name, flag := range b.visible.Flags {
		stats[name] = flag
	}
	doc["stats"] = stats
}
