package book

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"gridroom/cmd/gridroom/internal/check/own/reference"
	"gridroom/cmd/gridroom/internal/check/transcript"
	"gridroom/engine"
	"gridroom/engine/own/spec"
)

const (
	// idle is the one effect of a command that changes no cell and no count, and says nothing.
	idle = "idle"
	// counting begins each effect on a count, and saying each message.
	counting, saying = "counts ", "says "
)

// Event is a turn of the reference's, in terms by which turns of other games are alike.
type Event struct {
	Line
	// Before and After are the last boards that were printed before and after it.
	Before, After transcript.Board
	// Effects name each kind of thing that it did, in a fixed order.
	Effects []string
	// Changes is set if it changed a cell or a count.
	Changes bool
	// circumstances name what might have decided those effects.
	circumstances []string
}

// Kind is a cell's text without its figures, by which "004" and "012" are alike. A lone figure is a kind of its own.
func Kind(cell string) string {
	if len(strings.TrimSpace(cell)) < 2 {
		return cell
	}
	return strings.Map(func(r rune) rune {
		if r >= '0' && r <= '9' {
			return '0'
		}
		return r
	}, cell)
}

// Events describes each turn of a game. The first is the opening's, and has no Line.
func (g *Grammar) Events(commands []string, turns []reference.Turn) []Event {
	events := make([]Event, len(turns))
	var board transcript.Board
	counts := map[string]int{}
	for i, turn := range turns {
		e := &events[i]
		e.Before = board
		if len(turn.Boards) > 0 {
			board = turn.Boards[len(turn.Boards)-1]
		}
		e.After = board
		if i > 0 {
			e.Line = g.Read(commands[i-1], false)
			g.noteSurroundings(e)
			e.noteCells()
		}
		e.noteRemarks(turn, counts)
		if slices.Sort(e.Effects); e.Effects == nil {
			e.Effects = []string{idle}
		}
		e.Effects = slices.Compact(e.Effects)
	}
	return events
}

func (e *Event) noteCells() {
	changes := map[string]int{}
	for _, cell := range e.Before.Unlike(e.After) {
		changes[Kind(e.Before.Text(cell))+" to "+Kind(e.After.Text(cell))]++
	}
	for _, change := range slices.Sorted(maps.Keys(changes)) {
		e.Effects, e.Changes = append(e.Effects, change), true
		if changes[change] > 1 {
			e.circumstances = append(e.circumstances, "often "+change)
		}
	}
}

// noteRemarks brings counts up to date.
func (e *Event) noteRemarks(turn reference.Turn, counts map[string]int) {
	for _, remarks := range turn.Remarks {
		for _, message := range remarks.Messages {
			words := saying + transcript.Letters(message)
			if slices.Contains(e.Effects, words) {
				e.circumstances = append(e.circumstances, "again "+words)
			}
			e.Effects = append(e.Effects, words)
			for i, n := range reference.Numbers(message) {
				if e.Command != nil && (n == "0" || n == "1" || n == "2") && len(e.Cells) == 0 {
					e.circumstances = append(e.circumstances, fmt.Sprint(words, i, "=", n))
				}
			}
		}
		for _, name := range slices.Sorted(maps.Keys(remarks.Counts)) {
			n := remarks.Counts[name]
			if was, known := counts[name]; known && n != was {
				e.Effects, e.Changes = append(e.Effects, fmt.Sprint(counting, name, " by ", cmp.Compare(n, was))), true
				// A count that is running out is worth following to its end.
				e.circumstances = append(e.circumstances, fmt.Sprint(name, "=", min(max(n, -1), 4)))
			} else if known && n == 0 {
				e.circumstances = append(e.circumstances, name+" out")
			}
			counts[name] = n
		}
	}
	if len(turn.Boards) > 1 && e.Command != nil {
		e.Effects = append(e.Effects, "more boards")
	}
	if turn.Status != engine.Playing {
		e.Effects = append(e.Effects, string(turn.Status))
	}
}

// noteSurroundings names the cells that a command points at, and where on the board those are.
func (g *Grammar) noteSurroundings(e *Event) {
	note := func(parts ...any) { e.circumstances = append(e.circumstances, fmt.Sprint(parts...)) }
	for i, cell := range e.Cells {
		note("cell", i, Kind(e.Before.Text(cell)))
		note("cell", i, g.side(cell))
	}
	if e.Command != nil {
		for i, part := range placeholders(e.Command) {
			extreme := e.values[i] == strconv.Itoa(part.Min) || e.values[i] == strconv.Itoa(part.Max)
			if part.Kind == spec.Choice || part.Kind == spec.Range && extreme {
				note("value", i, e.values[i])
			}
		}
	}
	for _, cell := range e.Before.Unlike(e.After) {
		note("changes ", g.side(cell))
	}
	player, found := g.Player(e.Before)
	by, points := g.heading(e.Line)
	if !found || !points {
		return
	}
	next, second := Kind(e.Before.Text(along(player, by, 1))), Kind(e.Before.Text(along(player, by, 2)))
	note("heading", by)
	note("next", next)
	note("next", next, "then", second)
	if landed, found := g.Player(e.After); found && landed != player {
		note("stops at", Kind(e.Before.Text(along(landed, by, 1))))
	}
	if next == "" || second == "" {
		note("edge", by, next)
	}
}

func along(from, by engine.Cell, steps int) engine.Cell {
	return engine.Cell{Row: from.Row + steps*by.Row, Col: from.Col + steps*by.Col}
}

// side says whether a cell is off the board, on an edge or inside, by its row and by its column.
func (g *Grammar) side(cell engine.Cell) string {
	zone := func(n, size int) int { return cmp.Compare(n, 0) + cmp.Compare(n, size-1) }
	return fmt.Sprint(zone(cell.Row, g.game.Board.Rows), zone(cell.Col, g.game.Board.Columns))
}

// Player finds the player on a board, if the game has one and the board shows it.
func (g *Grammar) Player(board transcript.Board) (engine.Cell, bool) {
	for _, listed := range g.game.Cells {
		for row := range board {
			if !listed.Player || !strings.Contains(board[row], listed.Text) {
				continue
			}
			if col := slices.IndexFunc(board.Row(row), g.IsPlayer); col >= 0 {
				return engine.Cell{Row: row, Col: col}, true
			}
		}
	}
	return engine.Cell{}, false
}

// IsPlayer reports whether a cell shows the player.
func (g *Grammar) IsPlayer(cell string) bool {
	return slices.ContainsFunc(g.game.Layers(cell), func(layer *spec.Cell) bool { return layer != nil && layer.Player })
}

// sign is something that a game was seen to show.
type sign struct {
	name string
	// turn is the first that showed it, and basic is set if it is an effect by itself.
	turn  int
	basic bool
}

// signs lists all that a game shows: each effect of each command, and that effect together with one more thing.
func (g *Grammar) signs(opening []string, events []Event) (signs []sign) {
	seen := map[string]bool{}
	add := func(turn int, basic bool, parts ...string) {
		if name := strings.Join(parts, "|"); !seen[name] {
			seen[name], signs = true, append(signs, sign{name, turn, basic})
		}
	}
	// earlier has what may have left the program with something in mind that no board shows.
	var earlier []Event
	remember := func(e Event) {
		if !slices.ContainsFunc(earlier, func(other Event) bool { return other.Rule.ID == e.Rule.ID && other.Changes == e.Changes }) {
			earlier = append(earlier, e)
		}
	}
	for _, line := range g.SetUp(opening) {
		remember(Event{Line: line})
	}
	for _, effect := range events[0].Effects {
		add(0, true, effect)
	}
	for i := 1; i < len(events); i++ {
		e, previous := events[i], events[i-1]
		for j, effect := range e.Effects {
			add(i, true, e.Rule.ID, effect)
			for _, other := range slices.Concat(e.Effects[:j], e.circumstances) {
				add(i, false, e.Rule.ID, effect, other)
			}
			for _, was := range earlier {
				if was.Rule.Stage > e.Rule.Stage || was.Changes {
					// What a later command does to an earlier one's counts may be all that shows it.
					basic := was.Rule.Stage > e.Rule.Stage && was.Changes && strings.HasPrefix(effect, counting)
					add(i, basic, e.Rule.ID, effect, "since", was.Rule.ID, strconv.FormatBool(was.Changes))
				}
			}
		}
		if i > 1 {
			for _, effect := range previous.Effects {
				add(i, false, e.Rule.ID, "after", previous.Rule.ID, effect)
			}
			add(i, false, e.Rule.ID, "after", previous.Rule.ID, "after", events[i-2].Rule.ID)
		}
		remember(e)
	}
	return signs
}
