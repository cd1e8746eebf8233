package command

import "gridroom/engine"

// Put is the command that puts a glyph on a cell.
func Put(cell engine.Cell, glyph byte) engine.Command {
	put := Edit("put", cell.Row, cell.Col)
	put.Text, put.Glyph = put.Text+" "+string(glyph), glyph
	return put
}
