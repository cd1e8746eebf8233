package lesson

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"gridroom/engine"
)

var activities = []string{Predict, Where, Steer, Challenge}

// label finds "name: argument", also in bold or as code.
var label = regexp.MustCompile(`^[-+•*_\x60\s]*(\pL+)[*_\x60\s]*[:：](.*)`)

// labelled splits such a line. The name is in lower case, and empty for any other line.
func labelled(line string) (name, argument string) {
	found := label.FindStringSubmatch(line)
	if found == nil {
		return "", ""
	}
	return strings.ToLower(found[1]), strings.Trim(found[2], "*_`\"“” \t")
}

// setActivity reads an activity's argument into a step, which has the given board.
func (g Games) setActivity(step *Step, name, argument string, position engine.State) error {
	if position.Status != engine.Playing {
		return errors.New("the game on this step's board is already over, so there is nothing to ask or to solve")
	}
	var err error
	switch name {
	case Steer:
		if info := g.find(position.Game).Info(); !info.HasMoves() {
			return fmt.Errorf("%s has no moves for the class to vote on", info.Title)
		}
		step.Seconds, err = g.seconds(argument)
	case Challenge:
		step.Limits, err = limits(argument)
	default:
		err = g.setQuestion(step, name, argument, position)
	}
	if err == nil {
		step.Activity = name
	}
	return err
}

// follows ends a "where:" that chooses its piece, by the cell that it stands on.
var follows = regexp.MustCompile(`(?i)^(.*?)[\x60,; ]*\bfollow\s+(\d{1,6})[ ,]+(\d{1,6})$`)

func (g Games) setQuestion(step *Step, kind, argument string, position engine.State) error {
	piece := ""
	if found := follows.FindStringSubmatch(argument); found != nil && kind == Where {
		row, _ := strconv.Atoi(found[2]) // Each is six digits at most.
		col, _ := strconv.Atoi(found[3])
		if argument, piece = found[1], pieceAt(position, engine.Cell{Row: row, Col: col}); piece == "" {
			return fmt.Errorf("there is no piece to follow at row %d, column %d", row, col)
		}
	}
	if argument == "" {
		return fmt.Errorf(`expected a command, as in "%s: w"`, kind)
	}
	command, err := g.find(position.Game).Parse(argument)
	if err != nil {
		return err
	}
	step.Command = command.Text
	step.Question, err = g.Ask(position, kind, command.Text, piece)
	return err
}

func pieceAt(position engine.State, cell engine.Cell) (id string) {
	for _, id := range slices.Sorted(maps.Keys(position.Pieces)) {
		if position.Pieces[id].Cell == cell {
			return id
		}
	}
	return ""
}

var (
	amount = regexp.MustCompile(`(\d{1,6})\s*(\pL+)`)
	// joiners may stand between amounts.
	joiners = regexp.MustCompile(`^(?:[\s,;.&]|and)*$`)
)

// amounts reads "3 edits, 12 moves" into counts by singular unit. It gives nil
// for anything else, such as another unit or one that comes twice.
func amounts(argument string, units ...string) map[string]*int {
	argument = strings.ToLower(argument)
	if !joiners.MatchString(amount.ReplaceAllString(argument, " ")) {
		return nil
	}
	counts := map[string]*int{}
	found := amount.FindAllStringSubmatch(argument, -1)
	for _, each := range found {
		for _, unit := range units {
			if strings.TrimSuffix(each[2], "s") == unit {
				count, _ := strconv.Atoi(each[1]) // It is six digits at most.
				counts[unit] = &count
			}
		}
	}
	if len(counts) < len(found) {
		return nil
	}
	return counts
}

func limits(argument string) (Limits, error) {
	counts := amounts(argument, "edit", "move")
	switch {
	case counts == nil:
		return Limits{}, fmt.Errorf(`expected limits such as "3 edits", "12 moves" or "3 edits, 12 moves", found %.40q`, argument)
	case counts["move"] != nil && *counts["move"] == 0:
		return Limits{}, errors.New("nobody can win in 0 moves")
	}
	return Limits{Edits: counts["edit"], Moves: counts["move"]}, nil
}

func (g Games) seconds(argument string) (int, error) {
	if argument == "" {
		return 0, nil
	}
	count := amounts(argument, "second")["second"]
	if count == nil || *count < 1 || *count > g.MaxSeconds {
		const expected = `expected nothing after "steer:", or from 1 to %d seconds as in "steer: 10 seconds", found %.40q`
		return 0, fmt.Errorf(expected, g.MaxSeconds, argument)
	}
	return *count, nil
}
