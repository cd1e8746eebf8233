package question

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"

	"gridroom/engine"
)

// maxPictures fit two by two on a phone.
const maxPictures = 4

// refused is the id of an edit's last picture, the board as it was.
const refused = "refused"

// outcome is a board on offer. The true one breaks no rule.
type outcome struct {
	result engine.State
	broken string
	facts  facts
}

// Pictured offers the true result of a command among the results of real mistakes.
// It gives sentences where pictures would show a secret, or cannot tell the
// answers apart.
func Pictured(game engine.Game, position engine.State, command engine.Command) (Question, error) {
	plain, err := Sentences(game, position, command)
	tutor, teaches := game.(engine.Tutor)
	if err != nil || !teaches || position.HasSecrets() {
		return plain, err
	}
	truth, _, refusal := game.Step(position, command)
	view, words := frameAround(position, focus(position, command)), namesOf(game)

	var outcomes []outcome
	offer := func(result engine.State, broken string) bool {
		o := outcome{result, broken, factsOf(words, view, position, result)}
		known := slices.ContainsFunc(outcomes, func(other outcome) bool { return maps.Equal(o.facts, other.facts) })
		if !known && len(outcomes) < maxPictures {
			outcomes = append(outcomes, o)
		}
		return !known
	}
	offer(truth, "")
	// An edit may always be refused, or the choice itself would tell. A program refuses one by changing nothing.
	if !command.Move && refusal == nil && !offer(position, plain.Rule) && position.Program == nil {
		return plain, nil
	}
	for _, mistake := range tutor.Mistakes(position, command) {
		if refusal != nil && !command.Move {
			mistake.Rule = plain.Rule // Whatever else it gets wrong, it should have done nothing.
		}
		offer(mistake.Result, mistake.Rule)
	}
	if len(outcomes) < 2 {
		return plain, nil
	}

	q := Question{Text: plain.Text, Labels: map[string]string{}, Pictures: map[string]Picture{}}
	q.Key = Key{Rule: plain.Rule, Broken: map[string]string{}}
	if command.Move {
		q.Rule = outcomes[1].broken // What the most instructive mistake gets wrong is the point of the question.
	}
	unchanged := factsOf(words, view, position, position)
	isRefusal := func(o outcome) bool { return !command.Move && maps.Equal(o.facts, unchanged) }
	slices.SortFunc(outcomes, func(a, b outcome) int { return bytes.Compare(a.place(isRefusal(a)), b.place(isRefusal(b))) })

	disputed := disputedIn(outcomes)
	if position.Program != nil {
		view = view.aroundChanges(position, outcomes)
	} else if _, hasPlayer := position.Pieces[engine.Player]; hasPlayer {
		view = view.narrowedTo(rowsOf(disputed, position, outcomes))
	}
	for i, o := range outcomes {
		id, label := string(rune('a'+i)), o.facts.label(disputed)
		if isRefusal(o) {
			id, label = refused, plain.Labels[refused]
		}
		picture := view.picture(o.result)
		picture.Caption = o.facts.caption(disputed)
		q.Choices, q.Labels[id], q.Pictures[id] = append(q.Choices, id), label, picture
		if o.broken == "" {
			q.Answer = id
		} else {
			q.Broken[id] = o.broken
		}
	}
	return q, nil
}

// place orders the choices by what they show, so that the order says nothing of
// which is true.
func (o outcome) place(last bool) []byte {
	if last {
		return bytes.Repeat([]byte{0xff}, sha256.Size)
	}
	sum := sha256.Sum256(fmt.Append(nil, o.result.Pieces[engine.Player], o.facts))
	return sum[:]
}

// rowsOf lists the rows that the outcomes disagree about.
func rowsOf(disputed []subject, before engine.State, outcomes []outcome) (rows []int) {
	for _, about := range disputed {
		switch about.kind {
		case ground, walkers:
			rows = append(rows, about.row)
		default: // The player's place, stats and fate are all seen at the player.
			rows = append(rows, before.Pieces[engine.Player].Row)
			for _, o := range outcomes {
				rows = append(rows, o.result.Pieces[engine.Player].Row)
			}
		}
	}
	return rows
}

// narrowedTo keeps some rows, those between them and one on either side.
func (f frame) narrowedTo(rows []int) frame {
	f.top, f.bottom = max(slices.Min(rows)-1, f.top), min(slices.Max(rows)+2, f.bottom)
	return f
}

// aroundChanges keeps the block in which any outcome changes a program's board, and one cell on each side of it.
// Its cells may hold several characters, which cannot be read on a phone if the whole board is shown four times.
func (f frame) aroundChanges(before engine.State, outcomes []outcome) frame {
	var rows, cols []int
	for row := f.top; row < f.bottom; row++ {
		was := cellsOf(before, row)
		for _, o := range outcomes {
			for col, text := range cellsOf(o.result, row) {
				if text != was[col] && f.holds(engine.Cell{Row: row, Col: col}) {
					rows, cols = append(rows, row), append(cols, col)
				}
			}
		}
	}
	if len(rows) == 0 {
		return f
	}
	f = f.narrowedTo(rows)
	// Pictures stand side by side, so one that is taller than it is wide would push the others off the screen.
	left, right := max(slices.Min(cols)-1, f.left), min(slices.Max(cols)+2, f.right)
	width := min(max(right-left, f.bottom-f.top), f.right-f.left)
	f.left = max(min((left+right-width)/2, f.right-width), f.left)
	f.right = f.left + width
	return f
}
