package question

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"gridroom/engine"
)

// Gone is the choice that a piece leaves the board.
const Gone = "gone"

// Mark is the piece that a question follows, where it stood when it was asked.
type Mark struct {
	ID string `json:"id"`
	engine.Piece
}

// Where asks for the cell on which a piece ends up. Without a piece's id, it
// follows the one that is hardest to follow.
func Where(game engine.Game, position engine.State, command engine.Command, piece string) (Question, error) {
	if err := engine.Require(game, engine.Tutoring); err != nil {
		return Question{}, err
	}
	tutor := game.(engine.Tutor)
	if _, err := tutor.Predict(position, command); err != nil {
		return Question{}, err
	}
	after, events, _ := game.Step(position, command)
	if slices.ContainsFunc(events, func(event engine.Event) bool { return event.Secret }) {
		return Question{}, errors.New("asking about that command would show everyone a cell that is secret")
	}
	fates := tutor.Fates(position, command)
	i := slices.IndexFunc(fates, func(fate engine.Fate) bool { return piece == "" || fate.Piece == piece })
	if i < 0 {
		return Question{}, fmt.Errorf("there is no piece called %.40q on the board", piece)
	}

	mark := &Mark{ID: fates[i].Piece, Piece: position.Pieces[fates[i].Piece]}
	q := Question{Text: whereText(game, position, command, mark), Mark: mark, Key: Key{Answer: Gone, Rule: fates[i].Rule}}
	view := frameAround(position, mark.Cell)
	for row := view.top; row < view.bottom; row++ {
		for col := view.left; col < view.right; col++ {
			q.Choices = append(q.Choices, cellChoice(engine.Cell{Row: row, Col: col}))
		}
	}
	if mark.ID != engine.Player {
		q.Choices, q.Labels = append(q.Choices, Gone), map[string]string{Gone: "Nowhere: it is gone"}
	}
	// A choice's id counts from 0, so it says itself in words only if the game does too.
	if words := namesOf(game); words.first != 0 {
		q.Labels = map[string]string{}
		for row := view.top; row < view.bottom; row++ {
			for col := view.left; col < view.right; col++ {
				q.Labels[cellChoice(engine.Cell{Row: row, Col: col})] = fmt.Sprintf("Row %d, column %d", row+words.first, col+words.first)
			}
		}
	}
	if landed, kept := after.Pieces[mark.ID]; kept {
		q.Answer = cellChoice(landed.Cell)
	}
	if !slices.Contains(q.Choices, q.Answer) {
		return Question{}, errors.New("that piece ends up too far away to ask about")
	}
	return q, nil
}

func cellChoice(cell engine.Cell) string { return fmt.Sprintf("%d,%d", cell.Row, cell.Col) }

// Label is a choice in words.
func Label(labels map[string]string, choice string) string {
	if row, col, isCell := strings.Cut(choice, ","); isCell && labels[choice] == "" {
		return fmt.Sprintf("Row %s, column %s", row, col)
	}
	return labels[choice]
}

// directions are the names of the moves that a player can be said to go.
var directions = []string{"up", "down", "left", "right"}

func whereText(game engine.Game, position engine.State, command engine.Command, mark *Mark) string {
	words, way := namesOf(game), game.Info().MoveName(command.Text)
	who := "the " + words.glyphs[mark.Glyph]
	if mark.ID != engine.Player {
		who = fmt.Sprintf("%s at row %d, column %d", who, mark.Row, mark.Col)
	}
	mover, hasPlayer := position.Pieces[engine.Player]
	switch {
	case !hasPlayer || !slices.Contains(directions, way):
		return fmt.Sprintf("Where is %s after “%s”?", who, command.Text)
	case mark.ID == engine.Player:
		return fmt.Sprintf("Where does %s end up after going %s?", who, way)
	}
	return fmt.Sprintf("Where does %s end up if the %s goes %s?", who, words.glyphs[mover.Glyph], way)
}
