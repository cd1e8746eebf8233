package reference

import (
	"regexp"
	"strings"

	"gridroom/cmd/gridroom/internal/check/transcript"
	"gridroom/engine"
	"gridroom/engine/own/spec"
)

// Shape is the transcript.Shape of a game's boards.
type Shape struct{ *spec.Game }

// Cells counts each line of a cell, since it is for a limit on the output.
func (s Shape) Cells() int {
	return s.Board.Rows * s.Board.Columns * s.Board.Lines * (s.Board.Cell + 2) / 3
}

// Read finds the boards in a whole game's output.
func (s Shape) Read(text string) transcript.Transcript {
	t := s.frames(screen(text))
	for i := range t.Frames {
		t.Frames[i].Before = transcript.Abridged(t.Frames[i].Before)
	}
	t.Ending = transcript.Abridged(t.Ending)
	return t
}

// screen is clean text with spaces for its tabs.
func screen(text string) string {
	if !strings.Contains(text, "\t") {
		return text
	}
	return strings.TrimSuffix(strings.Join(spec.ScreenLines(text+"."), "\n"), ".")
}

// frames loses nothing: its frames and its ending add up to the text.
func (s Shape) frames(text string) (t transcript.Transcript) {
	lines := strings.Split(strings.TrimSuffix(text, "\n"), "\n")
	starts := make([]int, len(lines)+1)
	for i, line := range lines {
		starts[i+1] = min(starts[i]+len(line)+1, len(text))
	}
	from := 0
	for _, found := range s.Locate(lines) {
		start, end := starts[found.First]+found.Prompt, starts[found.End]
		t.Frames = append(t.Frames, transcript.Frame{
			Before: text[from:start], Board: transcript.Wide(found.Cells), Printed: text[start:end], Beside: found.Beside,
		})
		from = end
	}
	t.Ending = text[from:]
	return t
}

// Gap is what a program printed between its boards n-1 and n, or beside the former.
func Gap(t transcript.Transcript, n int) string {
	if n > 0 && t.Frames[n-1].Beside != "" {
		return t.Frames[n-1].Beside + "\n" + t.Text(n)
	}
	return t.Text(n)
}

// Turn is the reference's answer to a whole opening, or to one command.
type Turn struct {
	Boards []transcript.Board
	// First counts the boards of the turns before.
	First int
	// Remarks has what it said before each of its boards, and then after the last.
	Remarks []Remarks
	// Status is Lost, too, if the program exits without saying how the game ended. Quit is then set.
	Status engine.Status
	Quit   bool
	// Tail is the text after its last board.
	Tail string
}

// Remarks are what a program prints between boards, without prompts and decoration.
type Remarks struct {
	Messages []string
	Counts   map[string]int
}

// Reading is a game, turn by turn.
type Reading struct {
	// Turns end with the one that ends the game.
	Turns []Turn
	// Whole has all of the output, including any that follows the last turn.
	Whole transcript.Transcript
}

// Read finds the boards in the whole output, just as in a student's, and then shares them out among the commands.
func Read(game *spec.Game, played Game) (r Reading) {
	var text strings.Builder
	var ends []int
	for _, printed := range played.Printed {
		text.WriteString(screen(transcript.Clean(printed)))
		ends = append(ends, text.Len())
	}
	if played.Parting != nil {
		text.WriteString(screen(transcript.Clean(*played.Parting)))
	}
	whole := text.String()
	r.Whole = Shape{game}.frames(whole)
	// at is how far the turns have read, and gap where the text before the next board begins.
	at, gap, next := 0, 0, 0
	for i, end := range ends {
		turn, beside := Turn{First: next, Status: engine.Playing}, ""
		for ; next < len(r.Whole.Frames); next++ {
			frame := r.Whole.Frames[next]
			start := gap + len(frame.Before)
			if start+len(frame.Printed) > end+1 {
				break
			}
			turn.Boards = append(turn.Boards, frame.Board)
			turn.remark(game, beside+whole[min(at, start):start]+"\n")
			gap, beside = start+len(frame.Printed), frame.Beside+"\n"
			at = gap
		}
		turn.Tail = whole[min(at, end):end]
		turn.remark(game, beside+turn.Tail)
		at = max(at, end)
		if played.Exited && i == len(ends)-1 && turn.Status == engine.Playing {
			turn.Status, turn.Quit = engine.Lost, true
		}
		if r.Turns = append(r.Turns, turn); turn.Status != engine.Playing {
			break
		}
	}
	return r
}

func (t *Turn) remark(game *spec.Game, text string) {
	read := game.Read(text)
	t.Remarks = append(t.Remarks, Remarks{read.Messages, read.Counts})
	if read.Status != engine.Playing && t.Status != engine.Won {
		t.Status = read.Status
	}
}

// promptEnd is where an answer may be glued to the prompt before it, since what is typed is not in the output.
var promptEnd = regexp.MustCompile(`[:?>] +(?:\d+ )?\pL`)

// Phrases cuts a text into its lines, and those after each thing that may be a prompt.
func Phrases(text string) (phrases []string) {
	for line := range strings.Lines(text) {
		for line = strings.TrimSpace(line); line != ""; {
			end := len(line)
			if found := promptEnd.FindStringIndex(line); found != nil {
				end = found[0] + 1
			}
			phrases, line = append(phrases, line[:end]), strings.TrimSpace(line[end:])
		}
	}
	return phrases
}

var number = regexp.MustCompile(`-?\d+(?:\.\d+)?`)

// Numbers lists those in a text, without any zeros that only pad them.
func Numbers(text string) []string {
	numbers := number.FindAllString(text, -1)
	for i, n := range numbers {
		if strings.Contains(n, ".") {
			n = strings.TrimSuffix(strings.TrimRight(n, "0"), ".")
		}
		for len(n) > 1 && n[0] == '0' && n[1] != '.' {
			n = n[1:]
		}
		numbers[i] = n
	}
	return numbers
}
