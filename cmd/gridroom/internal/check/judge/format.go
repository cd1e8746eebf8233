package judge

import (
	"runtime"
	"strings"
	"unicode"

	"gridroom/cmd/gridroom/internal/check/transcript"
	"gridroom/engine"
)

// Printed runs the assignment's console on an input.
func Printed(game engine.Game, setup engine.Setup, input string) (string, error) {
	var out strings.Builder
	err := engine.Play(game, engine.Console{In: strings.NewReader(input), Out: &out, Setup: setup})
	return out.String(), err
}

// Slip is a difference of format alone.
type Slip struct {
	// Rule is Wording or Spacing.
	Rule   string
	Detail string
	// Want and Got are the lines that differ.
	Want, Got string
}

// Key is the same for slips that differ only in their numbers or their board.
func (s Slip) Key() string {
	if s.Rule == Spacing && s.Detail != spacedText {
		return s.Detail
	}
	return transcript.Letters(s.Want) + "\n" + s.Rule
}

// endless is more lines than any parting words have.
const endless = 20

const (
	spacedText  = "The spaces or blank lines differ."
	screenCodes = "\x1b\f\a"
)

// Slips lists how the output of a flawless game differs from the assignment's own.
func (j *Judge) Slips(c Case, output string, verdict Verdict) []Slip {
	reference, err := j.console.Reference(c, verdict.Steps)
	if err != nil || j.SpareBoard {
		return nil
	}
	var slips []Slip
	// On Windows, C itself turns every "\n" into "\r\n".
	if strings.Contains(output, "\r") && !strings.Contains(reference, "\r") && runtime.GOOS != "windows" {
		slips = append(slips, Slip{Spacing, "Lines end in a carriage return.", "\n", "\r\n"})
	}
	if at := strings.IndexAny(output, screenCodes); at >= 0 && !strings.ContainsAny(reference, screenCodes) {
		slips = append(slips, Slip{Spacing, "There are codes that colour or clear the screen.", "", output[at:min(at+4, len(output))]})
	}
	want, got := j.console.Shape(c).Read(transcript.Clean(reference)), verdict.Seen
	for i := range min(len(want.Frames), len(got.Frames)) {
		slips = appendSlip(slips, want.Frames[i].Before, got.Frames[i].Before)
		// A last map may show hidden mines that nobody met, so only the layout counts.
		if w, g := want.Frames[i].Printed, got.Frames[i].Printed; layout(w) != layout(g) {
			w, g = differingLines(w, g)
			slips = append(slips, Slip{Spacing, "The board's rows are spaced differently.", firstLine(w), firstLine(g)})
		}
	}
	if j.Overruns && verdict.Last().After.Status == engine.Playing && strings.Count(got.Ending, "\n") > endless {
		return slips // What it prints once the input has run out is no matter of format.
	}
	if len(got.Frames) == len(want.Frames) {
		return appendSlip(slips, want.Ending, got.Ending)
	}
	if len(got.Frames) > len(want.Frames) && !c.RunsOut && (!j.Overruns || len(verdict.Last().Boards) == 0) {
		slips = append(slips, Slip{Spacing, "The board is printed once more at the end.", "", got.Frames[len(got.Frames)-1].Printed})
	}
	return slips
}

func firstLine(text string) string { return strings.SplitAfter(text, "\n")[0] }

func layout(board string) string { return strings.ReplaceAll(board, "X", ".") }

func appendSlip(slips []Slip, want, got string) []Slip {
	if want == got {
		return slips
	}
	want, got = differingLines(want, got)
	if strings.Join(strings.FieldsFunc(want, unicode.IsSpace), "") == strings.Join(strings.FieldsFunc(got, unicode.IsSpace), "") {
		return append(slips, Slip{Spacing, spacedText, want, got})
	}
	return append(slips, Slip{Wording, "The words differ.", want, got})
}

// differingLines drops the lines that two texts start and end with alike.
func differingLines(a, b string) (string, string) {
	as, bs := strings.SplitAfter(a, "\n"), strings.SplitAfter(b, "\n")
	for len(as) > 1 && len(bs) > 1 && as[0] == bs[0] {
		as, bs = as[1:], bs[1:]
	}
	for len(as) > 1 && len(bs) > 1 && as[len(as)-1] == bs[len(bs)-1] {
		as, bs = as[:len(as)-1], bs[:len(bs)-1]
	}
	return strings.Join(as, ""), strings.Join(bs, "")
}
