package room

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"gridroom/engine"
	"gridroom/room/internal/failure"
	"gridroom/room/internal/model"
	"gridroom/room/internal/view"
	"gridroom/room/internal/wire"
)

// The list of a room's games has at most listedGames, from its last searchedChanges.
const (
	listedGames     = 200
	searchedChanges = 20_000
)

// playedGame is everything from one load or restart, as it last stood.
type playedGame struct {
	Game string `json:"game"`
	// Began is the change that started it, Seq the last that moved its board, and At that one's time.
	Began  uint64        `json:"began"`
	Seq    uint64        `json:"seq"`
	At     int64         `json:"at"`
	Status engine.Status `json:"status"`
	Turns  int           `json:"turns"`
	// Played is set if it has any move or edit, and Restarted if it followed a game on the same level.
	Played     bool   `json:"played,omitempty"`
	Restarted  bool   `json:"restarted,omitempty"`
	Player     string `json:"player,omitempty"`
	NeedsLevel bool   `json:"needs_level,omitempty"`
	// Ended is set if its program exited with neither a win nor a loss.
	Ended bool `json:"ended,omitempty"`
	// Hidden is set if it has secrets that the caller may not see.
	Hidden bool `json:"hidden,omitempty"`
}

// Played returns, as JSON, the games in a room's history, oldest first.
func (n *Node) Played(ctx context.Context, code, token string) ([]byte, error) {
	r, refusal := n.read(code, token)
	if refusal != nil {
		return nil, refusal
	}
	list, refusal := r.share(ctx, "played", r.played)
	return []byte(list), failure.AsError(refusal)
}

func (r *reader) played(ctx context.Context) (string, *Error) {
	info, err := r.history.Store.Stat(ctx, r.history.Code)
	if err != nil {
		return "", r.explain(err)
	}
	first, refusal := r.at(ctx, max(min(info.First, r.head.Seq), r.first, r.head.Seq-min(r.head.Seq, searchedChanges)))
	if refusal != nil {
		return "", refusal
	}
	games := map[uint64]*playedGame{}
	note := func(revision model.Revision, entry *model.Entry) bool {
		state := revision.State
		if revision.Seq != first.Seq && entry.Change.Undo == nil {
			return true
		}
		game := games[state.Undo.Origin]
		if game == nil {
			game = &playedGame{Game: state.Game.Game, Began: state.Undo.Origin, NeedsLevel: r.needsLevel(state.Start)}
			game.Restarted = slices.ContainsFunc(entry.Events, func(event model.Event) bool { return event.Type == "restarted" })
			games[game.Began] = game
		}
		game.Seq, game.At, game.Played = revision.Seq, revision.At, state.Undo.CanUndo()
		game.Status, game.Turns = state.Game.Status, state.Game.Counts["turns"]
		game.Ended = state.Game.Program != nil && state.Game.Program.Ended
		game.Hidden = state.Game.HasSecrets() && !r.state.MaySeeSecretsOf(state, r.member)
		for _, event := range entry.Events {
			if event.Terse && event.By.ID != "" && !r.state.Removed[event.By.ID] {
				game.Player = view.Audience{GeneratedNames: r.hidesNames(revision.Seq)}.Name(event.By)
			}
		}
		return true
	}
	note(first, &model.Entry{})
	if err := r.history.Walk(ctx, first, r.head.Seq, note); err != nil {
		return "", r.explain(err)
	}
	list := slices.SortedFunc(maps.Values(games), func(a, b *playedGame) int { return cmp.Compare(a.Began, b.Began) })
	return string(wire.JSON(view.Doc{"games": list[max(0, len(list)-listedGames):], "head": r.head.Seq})), nil
}

// needsLevel reports whether a game's input leaves its board to be given as a level.
func (r *reader) needsLevel(start engine.State) bool {
	game, refusal := r.node.env.Games.Find(start.Game)
	if refusal != nil {
		return false
	}
	script, err := engine.ScriptOf(game, start, nil)
	return err == nil && (script.NeedsLevel || script.Input == "")
}
