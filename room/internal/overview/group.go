package overview

import (
	"reflect"
	"time"

	"gridroom/engine"
	"gridroom/room/internal/identity"
	"gridroom/room/internal/model"
	"gridroom/room/internal/view"
	"gridroom/room/internal/wire"
)

const (
	// idleAfter without a change to its board, a group is shown as stuck.
	idleAfter = 45 * time.Second
	// The groups share groundBudget equally for the rows that they have changed,
	// but each may use minGroundShare, which fits any board up to 32 by 32.
	groundBudget   = 256 << 10
	minGroundShare = 1 << 10
)

// group is one breakout room, and its latest board.
type group struct {
	code identity.Code
	room Room
	// state and class are those that board was made from. The first is nil before the room has loaded.
	state, class *model.State
	board        wire.Board
	// edition counts the different boards so far, and size is the latest one's in JSON.
	edition, size int
}

func (g *group) refresh(class *model.State) {
	board, state := g.board, g.state
	if g.room != nil {
		if frame := g.room.Frame(); frame != nil {
			state, board.Seq, board.Won = frame.State, frame.Seq, frame.State.Won
			board.Idle = time.Since(time.UnixMilli(state.PlayedAt)) >= idleAfter
		}
	}
	if g.edition > 0 && state == g.state && class == g.class && board.Idle == g.board.Idle {
		return
	}
	board.Code, board.Group, board.Diff = g.code.String(), g.code.Group, view.Doc{}
	if state != nil {
		board.Diff, board.RowsOmitted = diff(class.BreakoutStart, state.Game, max(minGroundShare, groundBudget/len(class.Groups)))
	}
	board.Members = view.AudienceOf(class, "").Group(class, g.code.Group)
	g.state, g.class = state, class
	if !reflect.DeepEqual(board, g.board) {
		g.board, g.edition, g.size = board, g.edition+1, len(wire.JSON(board))
	}
}

// diff leaves the rows out if those that changed take more than limit bytes.
func diff(base, position engine.State, limit int) (patch view.Doc, rowsOmitted bool) {
	base, position = base.Public(), position.Public()
	changed := changedBytes(base.Rows, position.Rows)
	if base.Program != nil && position.Program != nil {
		changed += changedBytes(base.Program.Screen.Cells, position.Program.Screen.Cells)
	}
	if rowsOmitted = changed > limit; rowsOmitted {
		position.Rows, position.PublicRows, position.Program = base.Rows, base.PublicRows, base.Program
	}
	return view.DiffBoards(view.NewBoard(base, false).WithoutOutput(), view.NewBoard(position, false).WithoutOutput()), rowsOmitted
}

func changedBytes(base, rows []string) (count int) {
	for i, row := range rows {
		if i >= len(base) || row != base[i] {
			count += len(row)
		}
	}
	return count
}
