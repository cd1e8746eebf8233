package grid

import "gridroom/engine"

// OthersInRow counts the pieces in a row, the player apart.
func OthersInRow(s engine.State, row int) int {
	count := 0
	for id, piece := range s.Pieces {
		if id != engine.Player && piece.Row == row {
			count++
		}
	}
	return count
}
