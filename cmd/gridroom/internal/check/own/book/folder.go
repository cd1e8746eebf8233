package book

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"gridroom/cmd/gridroom/internal/check/own/reference"
	"gridroom/cmd/gridroom/internal/check/transcript"
	"gridroom/engine/own/spec"
)

var (
	notCode  = regexp.MustCompile(`(?s)//[^\n]*|/\*.*?\*/|"(?:\\.|[^"\\\n])*"`)
	randCall = regexp.MustCompile(`(?:^|[^\w.>])(?:rand|random)\s*\(\s*\)`)
)

// usesRand refuses a program that calls the C library's rand. With a fixed seed it repeats
// itself, but a student's program is linked with another library, and rolls other numbers.
func usesRand(game *spec.Game) error {
	for _, name := range game.Sources {
		source, _ := os.ReadFile(filepath.Join(game.Dir, name)) // A server need not have the sources.
		if randCall.Match(notCode.ReplaceAll(source, nil)) {
			return fmt.Errorf("%w: it calls rand(), which differs between C libraries", reference.ErrRandom)
		}
	}
	return nil
}

// readFolder plays the levels and the examples, as far as the order lets them be used.
func (m *maker) readFolder() {
	secret := m.order.Public && m.game.SecretSetup
	var openings [][]string
	for _, level := range m.game.Levels {
		openings = append(openings, Lines(level.Text))
	}
	// A level reaches play by definition, so they show what that looks like.
	openings = slices.DeleteFunc(openings, func(opening []string) bool { return !m.learnEntrance(opening) })
	switch {
	case m.err != nil:
		return
	case len(openings) == 0:
		m.err = errors.New("the reference does not print a board and wait for a command after any level; " +
			`"gridroom game build" shows how its output is read`)
		return
	case m.order.Level != "":
		if opening := Lines(m.order.Level); m.learnEntrance(opening) {
			m.addLevel(opening)
		}
		if m.err == nil && m.levels == nil {
			m.err = errors.New("the level does not reach play: it is all that is typed before the first command of play")
		}
		return
	}
	for _, opening := range openings {
		if secret {
			m.addDisguises(m.Bare(opening))
		} else {
			m.addLevel(opening)
		}
	}
	if !m.order.Public || m.game.ShareExamples {
		for _, example := range m.game.Examples {
			m.addExample(example.Text)
		}
	}
}

func (m *maker) learnEntrance(opening []string) bool {
	game := m.play(reference.Input{Opening: opening})
	if game == nil {
		return false
	}
	opened := reference.Read(m.game, *game).Turns[0]
	if isPlayable(opened) && !m.book.Enters(opened) {
		m.book.Entrances = append(m.book.Entrances, transcript.Letters(opened.Tail))
	}
	return isPlayable(opened)
}

// inStage is an opening without the set-up commands of later stages. A level that was asked for stays whole.
func (m *maker) inStage(opening []string) []string {
	return m.Keep(opening, func(line Line) bool { return line.Rule.Stage <= m.order.Stage || m.order.Level != "" })
}

func (m *maker) addLevel(opening []string) {
	opening = m.inStage(opening)
	if slices.ContainsFunc(m.levels, func(level *find) bool { return slices.Equal(level.Opening, opening) }) {
		return
	}
	if level := m.try(reference.Input{Opening: opening}); level != nil {
		m.levels = append(m.levels, level)
	}
}

func (m *maker) addExample(text string) {
	if m.err != nil {
		return
	}
	in, err := m.book.Split(m.ctx, m.program.Play, text)
	if errors.Is(err, ErrNoPlay) && len(m.levels) > 0 && m.game.SetupEnds != "" {
		// A course's first tests end in set-up. Their commands get a level's other lines, so that the input ends in play.
		var commands []string
		for _, line := range m.SetUp(append(Lines(text), m.game.SetupEnds)) {
			commands = append(commands, line.Text)
		}
		in = reference.Input{Opening: m.With(m.Bare(m.levels[0].Opening), commands...)}
	} else if err != nil {
		if !errors.Is(err, ErrNoPlay) {
			m.err = err
		}
		return
	}
	in.Opening = m.inStage(in.Opening)
	isLater := func(text string) bool { return m.Read(text, false).Rule.Stage > m.order.Stage }
	if later := slices.IndexFunc(in.Commands, isLater); later >= 0 {
		in = in.Through(later)
	}
	if example := m.try(in); example != nil {
		m.examples = append(m.examples, example)
		m.addLevel(in.Opening)
	}
}

// addDisguises makes levels that are laid out like a secret one, but have none of its numbers.
func (m *maker) addDisguises(bare []string) {
	const wanted, tries = 4, 24
	boards := func(opening []string) int {
		if game := m.play(reference.Input{Opening: opening}); game != nil {
			return len(reference.Read(m.game, *game).Turns[0].Boards)
		}
		return -1
	}
	usual, before := boards(bare), len(m.levels)
	for range tries {
		opening, ok := m.disguise(bare)
		if !ok || len(m.levels) == before+wanted {
			return
		}
		// With more boards than usual, play began early and took the last lines for commands.
		if boards(opening) == usual {
			m.addLevel(opening)
		}
	}
}

// disguise rolls every number anew, but for one that says how many lines follow. It fails
// if a line is anything else than a few numbers, since that may be a map.
func (m *maker) disguise(opening []string) (rolled []string, ok bool) {
	const mostNumbers, largest = 4, 30
	board := m.game.Board
	for i, line := range opening {
		words := strings.Fields(line)
		switch {
		case len(words) == 0 || strings.TrimSpace(line) == m.game.SetupEnds || countsWhatFollows(opening[i:]):
		case len(words) > mostNumbers || strings.Trim(line, "0123456789 ") != "":
			return nil, false
		case len(words) == 1:
			words[0] = strconv.Itoa(1 + m.dice.IntN(1+m.dice.IntN(largest)))
		default:
			for j := range words {
				words[j] = strconv.Itoa(board.First + m.dice.IntN([]int{board.Rows, board.Columns}[j%2]))
			}
		}
		rolled = append(rolled, strings.Join(words, " "))
	}
	return rolled, true
}

// countsWhatFollows reports whether the first of some lines is the number of those after it that have several words.
func countsWhatFollows(lines []string) bool {
	n, err := strconv.Atoi(strings.TrimSpace(lines[0]))
	isSingle := func(line string) bool { return len(strings.Fields(line)) < 2 }
	return err == nil && n > 0 && n < len(lines) && !slices.ContainsFunc(lines[1:n+1], isSingle)
}
