package match

import (
	"context"
	"errors"
	"fmt"

	"gridroom/engine"
)

// Referee judges the moves and edits of one game. It keeps nothing between calls.
type Referee struct {
	game  engine.Game
	rules engine.Matchable
}

// NewReferee reports false for a game that cannot be played as a match.
func NewReferee(game engine.Game) (Referee, bool) {
	rules, ok := game.(engine.Matchable)
	return Referee{game, rules}, ok
}

// Ruling is a command, what it leads to, and the shortest win from there.
type Ruling struct {
	Command engine.Command
	Board   engine.State
	Events  []engine.Event
	// At is the row and column of an edit.
	At [2]int
	// before is the shortest win before the command, or empty.
	before string
	// Solution has no verdict until the ruling is settled, unless no search was needed.
	engine.Solution
}

// Reveal is the board that rounds begin on, for a room's start position.
func (r Referee) Reveal(start engine.State) engine.State { return r.rules.Reveal(start) }

// Opening is the shortest win that every round starts with, given the search of
// the revealed start. An error says why a match cannot be played there.
func Opening(start engine.State, solution engine.Solution) (string, error) {
	switch {
	case start.Status != engine.Playing:
		return "", errors.New("a match cannot start on a game that has ended: choose another board")
	case solution.Verdict == engine.Unwinnable:
		return "", fmt.Errorf("a match needs a board that can be won, and here %s", solution.Reason)
	case solution.Verdict == engine.GaveUp:
		return "", errors.New("the referee cannot find a way to win this board quickly enough: choose a simpler one")
	case len(solution.Moves) > MaxPar:
		return "", fmt.Errorf("this board takes %d moves to win, and a match allows %d: choose a smaller one", len(solution.Moves), MaxPar)
	default:
		return solution.Moves.String(), nil
	}
}

// Try plays a command as far as that takes no search. route is a shortest win on
// the board, or empty. An error is a refusal, in words for the player.
func (r Referee) Try(board engine.State, route string, command engine.Command) (Ruling, error) {
	if !command.Move {
		if err := r.rules.CheckMatchEdit(board, command); err != nil {
			return Ruling{}, err
		}
	}
	after, events, err := r.game.Step(board, command)
	if err != nil {
		return Ruling{}, err
	}
	ruling := Ruling{Command: command, Board: after, Events: events, before: route}
	if command.Move {
		if route != "" && route[:1] == command.Text {
			ruling.Solution = engine.Found(engine.RunOf(route[1:]))
		}
		return ruling, nil
	}
	cells := changed(board, after)
	if len(cells) == 0 {
		return Ruling{}, errors.New("that would change nothing")
	}
	for _, cell := range cells {
		if inSafeZone(board, cell) {
			return Ruling{}, errors.New("that is too close: nothing next to the runner can be changed")
		}
	}
	middle := cells[len(cells)/2]
	ruling.At = [2]int{middle.Row, middle.Col}
	return ruling, nil
}

// Shortest is the search that settles a ruling on the board.
func (r Referee) Shortest(ctx context.Context, board engine.State) engine.Solution {
	return r.rules.Shortest(ctx, board)
}

// Settled completes what Try began. An error refuses an edit; a move always stands.
func (r Ruling) Settled(solution engine.Solution) (Ruling, error) {
	r.Solution = solution
	switch {
	case r.Command.Move || r.Verdict == engine.Winnable && r.Added() <= MaxAdded:
		return r, nil
	case r.Verdict == engine.Winnable:
		return Ruling{}, fmt.Errorf("that is too cruel: one edit may add at most %d moves", MaxAdded)
	case r.Verdict == engine.Unwinnable:
		return Ruling{}, fmt.Errorf("that would leave no way to win: %s", r.Reason)
	}
	return Ruling{}, errors.New("the referee could not find a way to win after that")
}

// Judge is Try, the search if one is needed, and Settled, for a caller who can wait.
func (r Referee) Judge(ctx context.Context, board engine.State, route, text string) (Ruling, error) {
	command, err := r.game.Parse(text)
	if err != nil {
		return Ruling{}, err
	}
	ruling, err := r.Try(board, route, command)
	if err != nil || ruling.Verdict != "" {
		return ruling, err
	}
	return ruling.Settled(r.Shortest(ctx, ruling.Board))
}

// Weigh says what each of some edits would add alone. One that is not allowed adds nothing.
func (r Referee) Weigh(ctx context.Context, board engine.State, route string, edits map[string]string) map[string]int {
	added := make(map[string]int, len(edits))
	for builder, text := range edits {
		added[builder] = 0
		if ruling, err := r.Judge(ctx, board, route, text); err == nil {
			added[builder] = ruling.Added()
		}
	}
	return added
}

// Added is how many moves an edit adds to the shortest win before it, or 0 if that was not known.
func (r Ruling) Added() int {
	if r.before == "" {
		return 0
	}
	return len(r.Moves) - len(r.before)
}

// steps are the cells that a move takes the runner to: where it lands and, if that
// costs a life, where the game puts them back.
func (r Referee) steps(before, after engine.State, events []engine.Event) Path {
	end := standing(after)
	if last := events[len(events)-1].Cell; last != nil && r.rules.Lives(after) < r.rules.Lives(before) {
		if landing := [2]int{last.Row, last.Col}; landing != end {
			return Path{landing, end}
		}
	}
	return Path{end}
}

// walk is the path of a run of moves.
func (r Referee) walk(board engine.State, moves string) Path {
	path := Path{standing(board)}
	for _, key := range moves {
		command, _ := r.game.Parse(string(key))
		after, events, err := r.game.Step(board, command)
		if err != nil {
			break // A route stored by a release with other rules.
		}
		path, board = append(path, r.steps(board, after, events)...), after
	}
	return path
}

func standing(board engine.State) [2]int {
	player := board.Pieces[engine.Player]
	return [2]int{player.Row, player.Col}
}

func inSafeZone(board engine.State, cell engine.Cell) bool {
	player := board.Pieces[engine.Player]
	return max(cell.Row-player.Row, player.Row-cell.Row, cell.Col-player.Col, player.Col-cell.Col) <= SafeZone
}

// changed lists the cells whose ground an edit changed, in reading order, or
// else those where it added, turned or removed a piece. A piece that goes with
// its ground adds nothing to the list.
func changed(before, after engine.State) (cells []engine.Cell) {
	for row, glyphs := range after.Rows {
		for col := 0; glyphs != before.Rows[row] && col < len(glyphs); col++ {
			if glyphs[col] != before.Rows[row][col] {
				cells = append(cells, engine.Cell{Row: row, Col: col})
			}
		}
	}
	if len(cells) > 0 {
		return cells
	}
	balance := map[engine.Piece]int{}
	for _, piece := range before.Pieces {
		balance[piece]--
	}
	for _, piece := range after.Pieces {
		balance[piece]++
	}
	for piece, difference := range balance {
		if difference != 0 {
			cells = append(cells, piece.Cell)
		}
	}
	return cells
}
