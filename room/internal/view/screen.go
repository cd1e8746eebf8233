package view

import (
	"slices"
	"strconv"

	"gridroom/engine"
	"gridroom/room/internal/model"
)

// These sections are what a lecturer's own program has shown. Other games have none of them.

func (b Board) program() engine.ProgramState {
	if b.visible.Program == nil {
		return engine.ProgramState{}
	}
	return *b.visible.Program
}

// WithoutOutput is for a small picture of the board, which has no use for a program's raw text.
func (b Board) WithoutOutput() Board {
	if b.visible.Program != nil {
		program := b.program()
		program.Screen.Output = nil
		b.visible.Program = &program
	}
	return b
}

func sameCells(a, b Board) bool {
	return model.SameRows(a.program().Screen.Cells, b.program().Screen.Cells)
}

func renderCells(b Board, doc Doc) {
	screen := b.program().Screen
	setNumbered(doc, "cells", len(screen.Cells), func(row int) any { return screen.Row(row) })
}

func sameOutput(first, second Board) bool {
	a, b := first.program(), second.program()
	return a.Ended == b.Ended && model.SameRows(a.Screen.Output, b.Screen.Output) && slices.Equal(a.Screen.Messages, b.Screen.Messages)
}

func renderOutput(b Board, doc Doc) {
	program := b.program()
	setNumbered(doc, "output", len(program.Screen.Output), func(line int) any { return program.Screen.Output[line] })
	setIf(doc, "ended", program.Ended)
	if len(program.Screen.Messages) > 0 {
		doc["messages"] = program.Screen.Messages
	}
}

// setNumbered gives a list as an object, so that a patch can change one item. It leaves an empty list out.
func setNumbered(doc Doc, key string, count int, item func(int) any) {
	if count == 0 {
		return
	}
	items := make(Doc, count)
	for i := range count {
		items[strconv.Itoa(i)] = item(i)
	}
	doc[key] = items
}
