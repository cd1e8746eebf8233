package commandtest

import (
	"bytes"
	"fmt"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"gridroom/cmd/gridroom/internal/rig"
	"gridroom/engine"
)

func TestConsoleScripts(t *testing.T) {
	runScripts(t, "testdata/console", scriptCommands{"prints": expectPrinted})
}

// expectPrinted is "prints FILE": it compares the output with a file in which
// every line ends in $, so that trailing spaces show.
func expectPrinted(ts *testscript.TestScript, _ bool, args []string) {
	if got, want := strings.ReplaceAll(ts.ReadFile("stdout"), "\n", "$\n"), ts.ReadFile(args[0]); got != want {
		ts.Fatalf("got\n%swant\n%s", got, want)
	}
}

func TestOwnTranscripts(t *testing.T) {
	checkTranscripts(t, rig.Transcripts(t, "testdata/console/transcripts"))
}

func TestConformanceTranscripts(t *testing.T) { checkTranscripts(t, rig.Conformance(t)) }

func checkTranscripts(t *testing.T, transcripts []rig.Transcript) {
	for _, transcript := range transcripts {
		t.Run(transcript.Name, func(t *testing.T) {
			name, input, want := transcript.Game, transcript.Input, transcript.Output
			var complaints bytes.Buffer
			play := exec.CommandContext(t.Context(), rig.Instrumented(t), "play", name)
			play.Stdin, play.Stderr = strings.NewReader(input), &complaints
			if got, err := play.Output(); err != nil || complaints.Len() > 0 || string(got) != want {
				t.Errorf("the command ended with %v %q, and printed\n%s\nwant\n%s", err, &complaints, got, want)
			}
			if replay := replays[name]; replay != nil {
				game := games[slices.IndexFunc(games, func(g engine.Game) bool { return g.Info().Name == name })]
				start, _ := game.New(engine.Setup{})
				if stepped, printed := replay(game, start, input, want); len(printed) == 0 || !slices.Equal(stepped, printed) {
					t.Errorf("a room's steps gave\n%s\nwant\n%s", strings.Join(stepped, "\n"), strings.Join(printed, "\n"))
				}
			}
		})
	}
}

// replays play console input as a room would, with Parse and Step. Each returns
// the boards and the status that it saw, and those in the console's output.
var replays = map[string]func(game engine.Game, s engine.State, input, output string) (stepped, printed []string){
	"frogger": replayFrogger,
	"maze":    replayMaze,
}

var (
	froggerTurtles = regexp.MustCompile(`[-+]?\d+`)
	froggerCommand = regexp.MustCompile(`[lcrbzg](\s*[-+]?\d+)+|\S`)
	// A board that shows a death, with lives left, is no position in a room.
	froggerBoard = regexp.MustCompile(`((?:(?:\S ){9}\n){9})(\n# LIVES)?`)
	mazeBoard    = regexp.MustCompile(`((?:[# PMWSE]{11}\n){8})\nYour`)
)

func replayFrogger(game engine.Game, s engine.State, input, output string) (stepped, printed []string) {
	number := func() string {
		span := froggerTurtles.FindStringIndex(input)
		text := input[span[0]:span[1]]
		input = input[span[1]:]
		return text
	}
	turtles, _ := strconv.Atoi(number())
	for range turtles {
		s = stepIfAccepted(game, s, "t "+number()+" "+number())
	}
	stepped = append(stepped, drawBoard(s, " "))
	for _, text := range froggerCommand.FindAllString(input, -1) {
		if s.Status != engine.Playing {
			break
		}
		// A room also takes capitals, and edits in game mode, which the console ignores.
		if text == strings.ToLower(text) && (!s.Flags["moving"] || strings.ContainsAny(text, "wasdg")) {
			s = stepIfAccepted(game, s, text)
		}
		stepped = append(stepped, drawBoard(s, " "))
	}
	for _, match := range froggerBoard.FindAllStringSubmatch(output, -1) {
		if match[2] == "" {
			printed = append(printed, match[1])
		}
	}
	return append(stepped, fmt.Sprint(s.Status == engine.Won, s.Status == engine.Lost)),
		append(printed, fmt.Sprint(strings.Contains(output, "You Won"), strings.Contains(output, "GAME OVER")))
}

func replayMaze(game engine.Game, s engine.State, input, output string) (stepped, printed []string) {
	for _, key := range strings.Join(strings.Fields(input), "") + "." {
		stepped = append(stepped, drawBoard(s, ""))
		if !strings.ContainsRune("wasd", key) {
			break
		}
		s = stepIfAccepted(game, s, string(key))
		if s.Status != engine.Playing {
			break
		}
	}
	for _, match := range mazeBoard.FindAllStringSubmatch(output, -1) {
		printed = append(printed, match[1])
	}
	return append(stepped, fmt.Sprint(s.Status == engine.Won)), append(printed, fmt.Sprint(strings.Contains(output, "Amazing")))
}

func stepIfAccepted(game engine.Game, s engine.State, text string) engine.State {
	if command, err := game.Parse(text); err == nil {
		s, _, _ = game.Step(s, command)
	}
	return s
}

// drawBoard is the rows with the pieces on top, and gap after each cell.
func drawBoard(s engine.State, gap string) string {
	var board strings.Builder
	for row, glyphs := range s.Rows {
		cells := strings.Split(glyphs, "")
		for _, piece := range s.Pieces {
			if piece.Row == row {
				cells[piece.Col] = piece.Glyph
			}
		}
		if player := s.Pieces[engine.Player]; player.Row == row {
			cells[player.Col] = player.Glyph
		}
		board.WriteString(strings.Join(cells, gap) + gap + "\n")
	}
	return board.String()
}
