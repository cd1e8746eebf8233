package engine

import (
	"context"
	"maps"
	"slices"
)

// searchBytes bounds the memory of one Search. It charges each position that it
// reaches twice its level text, for the text and the rows, and positionBytes for its maps.
const (
	searchBytes   = 64 << 20
	positionBytes = 1 << 10
)

// reached is a position and the moves that led to it, last first.
type reached struct {
	state State
	trail *trail
}

type trail struct {
	move   string
	before *trail
}

// Search finds a shortest win by trying every move through Step, breadth first, so
// it cannot disagree with the rules. It needs what Info.Searchable promises, and
// gives up when ctx ends or its memory bound is reached.
func Search(ctx context.Context, game Game, start State) Solution {
	if start.Status != Playing {
		return Ended(start)
	}
	var moves []Command
	for _, move := range game.Info().Moves {
		command, err := game.Parse(move.Text)
		if err != nil {
			return Solution{Verdict: GaveUp, Reason: "the game cannot read one of its own moves: " + err.Error()}
		}
		moves = append(moves, command)
	}

	seen := map[string]bool{searchKey(game, start): true}
	spent := 0
	for queue := []reached{{state: start}}; len(queue) > 0; queue = queue[1:] {
		if ctx.Err() != nil {
			return OutOfTime()
		}
		from := queue[0]
		for _, move := range moves {
			next, _, refusal := game.Step(from.state, move)
			if refusal != nil || next.Status == Lost {
				continue
			}
			path := &trail{move.Text, from.trail}
			if next.Status == Won {
				return Found(path.run())
			}
			key := searchKey(game, next)
			if seen[key] {
				continue
			}
			spent += 2*len(key) + positionBytes
			if spent > searchBytes {
				return OutOfRoom()
			}
			seen[key] = true
			queue = append(queue, reached{next, path})
		}
	}
	return NoWin("no run of moves wins from here")
}

// searchKey is equal for positions that differ only in how many turns it took to reach them.
func searchKey(game Game, s State) string {
	s.Counts = maps.Clone(s.Counts)
	s.Counts["turns"] = 0
	return game.Level(s)
}

func (t *trail) run() Run {
	var moves Run
	for ; t != nil; t = t.before {
		moves = append(moves, t.move)
	}
	slices.Reverse(moves)
	return moves
}
