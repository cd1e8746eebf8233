package presence

import (
	"time"

	"gridroom/engine"
	"gridroom/room/internal/wire"
	"gridroom/room/protocol"
)

const pointerLife = 30 * time.Second

// mark is a host's last word on where to look. The latest on any node counts.
type mark struct {
	Cell *engine.Cell `json:"cell,omitempty"`
	At   int64        `json:"at"`
}

// Pointer is the cell that a host has marked on every screen.
type Pointer struct {
	latest, shown mark
}

// Point marks a cell, or none.
func (p *Pointer) Point(cell *engine.Cell, now time.Time) {
	p.latest = mark{Cell: cell, At: max(now.UnixMilli(), p.latest.At+1)}
}

// Show returns a pointer message if viewers should see something else than they do.
func (p *Pointer) Show(board engine.State, now time.Time) *protocol.Message {
	shown := p.latest
	if shown.Cell == nil || now.Sub(time.UnixMilli(shown.At)) >= pointerLife ||
		shown.Cell.Row >= board.Height() || shown.Cell.Col >= board.Width() {
		shown = mark{}
	}
	if shown == p.shown {
		return nil
	}
	p.shown = shown
	return wire.Encode(wire.Pointer{Cell: shown.Cell})
}
