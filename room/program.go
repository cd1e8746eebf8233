package room

import (
	"context"

	"gridroom/room/internal/failure"
	"gridroom/room/internal/view"
	"gridroom/room/internal/wire"
)

// Program returns, as JSON, why a room's game cannot go on, if it is a lecturer's program that has been rebuilt or removed.
// A whole class that asks at once shares one run of the program.
func (n *Node) Program(ctx context.Context, code, token string) ([]byte, error) {
	r, refusal := n.read(code, token)
	if refusal != nil {
		return nil, refusal
	}
	answer, refusal := r.share(ctx, "program", func(context.Context) (string, *Error) {
		said := view.Doc{}
		if _, missing := n.env.Games.Of(r.state.Game); missing != nil {
			said["trouble"] = "removed"
		} else if n.env.Games.Outdated(r.state.Game) {
			said["trouble"] = "changed"
		}
		return string(wire.JSON(said)), nil
	})
	return []byte(answer), failure.AsError(refusal)
}
