package judge

import (
	"slices"
	"strings"

	"gridroom/cmd/gridroom/internal/check/transcript"
	"gridroom/engine/plaintext"
)

// Moment is a point in a game at which a program may ask for a line too many.
type Moment int

// The moments.
const (
	Never Moment = iota
	BeforeSetUp
	AfterSetUp
	AfterEachCommand
	// AfterSetback follows a command that prints two boards, as one that costs a life does.
	AfterSetback
)

// Habits are the ways in which one program reads and prints otherwise than the
// assignment's. Allowing for them lets the rest of its rules be judged.
type Habits struct {
	// Overruns is set for a program that may go on when its input has run out.
	Overruns bool
	// Babbles is set for one that then prints without end.
	Babbles bool
	// Padding is a command that is repeated after every input, for a program that
	// gets stuck or loses its output when the input ends.
	Padding string
	// Joined is set for a program that takes a line break for a command, and so is given none.
	Joined bool
	// SpareBoard is set for a program that prints one board before the first that counts.
	SpareBoard bool
	// Typed is set for a program that loses input unless it comes a line at a time.
	Typed bool
	// Asks is when the program wants a line that the assignment does not have, and Answer is what it gets.
	Asks   Moment
	Answer string
}

// paddingLines are enough commands for their boards to overflow any buffer of C's.
const paddingLines = 150

// Input is the standard input that plays a case, with no padding.
func (j *Judge) Input(c Case) string {
	opening := j.console.Opening(c)
	switch j.Asks {
	case BeforeSetUp:
		opening = slices.Insert(slices.Clone(opening), 0, j.Answer)
	case AfterSetUp:
		opening = append(slices.Clip(opening), j.Answer)
	}
	var steps []Step
	if j.Asks == AfterSetback {
		steps = j.Replay(c)
	}
	var commands []string
	for i, command := range c.Commands {
		commands = append(commands, command)
		if j.Asks == AfterEachCommand || i+1 < len(steps) && len(steps[i+1].Boards) > 1 {
			commands = append(commands, j.Answer)
		}
	}
	if !c.RunsOut {
		commands = append(commands, j.console.Closing()...)
	}
	if j.Joined {
		// Only the numbers of the set-up need anything between them.
		return strings.Join(opening, "\n") + strings.Join(commands, "")
	}
	return Lines(opening) + Lines(commands)
}

// PaddedInput is what the program is given for a case.
func (j *Judge) PaddedInput(c Case) string {
	line := j.Padding
	switch {
	case line == "" || c.RunsOut:
		return j.Input(c)
	case j.Asks == AfterEachCommand:
		line = Lines([]string{line, j.Answer})
	case !j.Joined:
		line += "\n"
	}
	return j.Input(c) + strings.Repeat(line, paddingLines)
}

// Enough returns a test of whether an output goes well past all that a case asks
// for, or nil if the program can be left to stop by itself. Any goroutine may call it.
func (j *Judge) Enough(c Case) func(output string) bool {
	if !j.Overruns || c.RunsOut {
		return nil
	}
	const spareBoards, spareBytes = 2, 2000
	habits, shape := j.Habits, j.console.Shape(c)
	boards := max(len(c.Commands)+1, CountBoards(j.Replay(c)))
	return func(output string) bool {
		seen := habits.read(plaintext.Decode(output), shape)
		hasAll := len(seen.Frames) >= boards || habits.Babbles && len(seen.Frames) > 0
		return len(seen.Frames) >= boards+spareBoards || hasAll && len(seen.Ending) > spareBytes
	}
}

// read finds the boards that count in what a program printed.
func (h Habits) read(output string, shape transcript.Shape) transcript.Transcript {
	t := shape.Read(transcript.Clean(output))
	if h.SpareBoard && len(t.Frames) > 1 {
		t.Frames = t.Frames[1:]
	}
	return t
}

// Lines ends each of some texts with a line break.
func Lines(texts []string) string {
	if len(texts) == 0 {
		return ""
	}
	return strings.Join(texts, "\n") + "\n"
}
