package judge

import (
	"slices"

	"gridroom/cmd/gridroom/internal/check/transcript"
)

// MarkUnprinted finds the steps that a program played without printing a board. The
// sign is that its boards are right so far, and the next is exactly that of a later step.
func MarkUnprinted(steps []Step, seen Seen) {
	missing := CountBoards(steps) - len(seen.Frames)
	if missing <= 0 && !seen.Overruns {
		return
	}
	// If that board is also the one before, the commands between may as well have been
	// ignored. Such steps are marked only if that accounts for the whole output.
	var doubtful []int
	at := len(steps[0].Boards)
	for i := 1; i < len(steps) && at < len(seen.Frames); i++ {
		board := seen.Frames[at].Board
		skipped, found := stepsUntil(steps[i:], board)
		if !found || skipped > missing && !seen.Overruns {
			return
		}
		for range skipped {
			if doubtful != nil || slices.Equal(board, seen.Frames[at-1].Board) {
				doubtful = append(doubtful, i)
			} else {
				steps[i].Unprinted = true
			}
			i++
		}
		missing -= skipped
		at += len(steps[i].Boards)
	}
	if missing == 0 && !seen.Overruns {
		for _, i := range doubtful {
			steps[i].Unprinted = true
		}
	}
}

// stepsUntil counts the ordinary steps before the first that prints a board, if one soon does.
func stepsUntil(steps []Step, board transcript.Board) (skipped int, found bool) {
	const farthest = 12
	for n, step := range steps[:min(len(steps), farthest)] {
		if len(step.Boards) > 0 && slices.Equal(step.Boards[0], board) {
			return n, true
		}
		if len(step.Boards) != 1 {
			break
		}
	}
	return 0, false
}
