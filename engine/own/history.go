package own

import (
	"fmt"
	"strconv"
	"strings"

	"gridroom/engine"
	"gridroom/engine/own/spec"
)

// These lines are for gridroom, where level text needs more than the input. The program never sees them.
const (
	seedLine = "# seed "
	playLine = "# play"
)

// history is all that decides a position.
type history struct {
	input string
	// playLines is how many of the input's last lines are known to be commands of play.
	playLines int
	seed      int64
}

func historyOf(position engine.State) history {
	seed := engine.OptionOr(position.Options, seedOption, engine.OptionOr(position.SecretOptions, seedOption, int64(0)))
	return history{position.Program.Input, position.Program.PlayLines, seed}
}

func (h history) lines() int { return strings.Count(h.input, "\n") }

// setupLines is how many lines come before play. What the program prints up to the last of them may be secret.
func (h history) setupLines() int { return h.lines() - h.playLines }

func (h history) key() string { return fmt.Sprint(h.seed, " ", h.playLines, " ", h.input) }

func (h history) tooLong() bool {
	return h.lines() > spec.MaxInputLines || len(h.input) > spec.MaxInputBytes
}

// with returns the history with a command in it, and the number of that command's line.
func (h history) with(game *spec.Game, typed spec.Typed) (history, int, error) {
	if typed.Command.Kind != spec.Setup {
		h.input += typed.Text + "\n"
		h.playLines++
		return h, h.lines(), nil
	}
	before, found := h.beforeSetupEnds(game)
	if !found {
		return h, 0, fmt.Errorf("this level has no line %q, which a set-up command must go before", game.SetupEnds)
	}
	h.input = before + typed.Text + "\n" + h.input[len(before):]
	return h, strings.Count(before, "\n") + 1, nil
}

// beforeSetupEnds is the input up to the line that ends the set-up commands.
func (h history) beforeSetupEnds(game *spec.Game) (before string, found bool) {
	length := 0
	for line := range strings.Lines(h.input) {
		if strings.TrimSpace(line) == game.SetupEnds {
			return h.input[:length], true
		}
		length += len(line)
	}
	return "", false
}

// withoutSetup leaves the set-up commands out, and says whether there were any.
func (h history) withoutSetup(game *spec.Game) (history, bool) {
	before, _ := h.beforeSetupEnds(game)
	var kept strings.Builder
	for line := range strings.Lines(before) {
		if _, err := game.Match(strings.TrimSpace(line), spec.Setup); err != nil {
			kept.WriteString(line)
		}
	}
	h.input = kept.String() + h.input[len(before):]
	return h, kept.Len() < len(before)
}

// readLevel also says whether the text gives a seed.
func readLevel(text string) (h history, seeded bool, err error) {
	var input strings.Builder
	inPlay := false
	for line := range strings.Lines(spec.Clean(text)) {
		trimmed := strings.TrimSpace(line)
		number, isSeed := strings.CutPrefix(trimmed, seedLine)
		switch {
		case isSeed:
			seeded = true
			if h.seed, err = strconv.ParseInt(strings.TrimSpace(number), 10, 64); err != nil || h.seed < 0 || h.seed > maxSeed {
				return h, false, fmt.Errorf("a seed must be a whole number from 0 to %d, not %.24q", maxSeed, number)
			}
		case trimmed == playLine:
			inPlay = true
		case inPlay:
			h.playLines++
			fallthrough
		default:
			input.WriteString(line)
		}
	}
	h.input = input.String()
	return h, seeded, nil
}

// Level is the input so far. It says where play began only in a game with secrets, and gives the seed only if that matters.
func (g *Game) Level(position engine.State) string {
	played := historyOf(position)
	var text strings.Builder
	if g.random {
		fmt.Fprintln(&text, seedLine+strconv.FormatInt(played.seed, 10))
	}
	toPlay := played.setupLines()
	for line := range strings.Lines(played.input) {
		if toPlay == 0 && position.HasSecrets() {
			fmt.Fprintln(&text, playLine)
		}
		toPlay--
		text.WriteString(line)
	}
	return text.String()
}
