package maze

import (
	"bytes"
	"strings"
	"testing"

	"gridroom/engine"
	"gridroom/engine/internal/gametest"
)

func TestThePrince(t *testing.T) {
	gametest.Run(t, Game(), []gametest.Case{
		{Name: "steps", From: "|P SE|", Play: "d", To: "| PSE|", Events: "right", Answer: "walked"},
		{Name: "loses at a wall", From: "P#SE", Play: "d", To: "P#SE/lost: yes", Events: "right, crashed 0 0, lost 0 0", Answer: "crashed"},
		{Name: "does not wrap round the right edge", From: "SEP/  #", Play: "d", Events: "right, crashed 0 2: edge, lost 0 2"},
		{Name: "loses at the top edge", From: "PSE", Play: "w", Events: "up, crashed 0 0: edge, lost 0 0"},
		{Name: "loses at the left edge", From: "PSE", Play: "a", Events: "left, crashed 0 0: edge, lost 0 0"},
		{Name: "loses at the bottom edge", From: "PSE", Play: "s", Events: "down, crashed 0 0: edge, lost 0 0"},
		{Name: "is forgiven a wall", From: "P#SEM /forgiving: yes", Play: "d", Refusal: "a wall is in the way", Answer: "refused"},
		{Name: "is forgiven an edge", From: "PSE/forgiving: yes", Play: "w", Refusal: "that is the edge of the maze"},
		{Name: "takes a weapon", From: "PWSE", Play: "d", To: "| PSE|/weapon: yes", Events: "right, armed 0 1", Answer: "collected"},
		{Name: "takes Snow White", From: "PSE", Play: "d", To: "| PE|/rescued: yes", Events: "right, rescued 0 1", Answer: "collected"},
		{Name: "crosses the exit without her", From: "PE S", Play: "d,d", To: "| EPS|"},
		{Name: "wins with her", From: "PSE", Play: "d,d", To: "|  P|/under: 0 2 E/rescued: yes", Events: "right, won 0 2", Answer: "won"},
		{Name: "is caught on the exit", From: "PE M /rescued: yes", Play: "d", Events: "right, caught 0 1, lost 0 1", Answer: "caught"},
		{
			Name: "slays from the exit and wins", From: "|PEM |/rescued: yes/weapon: yes", Play: "d",
			Events: "right, slain 0 3, won 0 1", Answer: "won",
		},
		{
			Name: "is armed before he is seen", From: "|PWM SE|", Play: "d", To: "| P  SE|/weapon: yes",
			Events: "right, armed 0 1, slain 0 3", Answer: "slain",
		},
		{Name: "is caught on a shared cell", From: "P#SE/M###", Play: "s", Events: "down, caught 1 0, lost 1 0"},
		{Name: "slays on a shared cell", From: "P#SE/M###/weapon: yes", Play: "s", Events: "down, slain 1 0"},
		{
			Name: "slays every monster in sight, and no other", From: "#M#M#/P MM#/#M#SE/weapon: yes", Play: "d",
			Events: "right, slain 0 1, slain 1 1, slain 1 2, slain 2 1", To: "# #M#/ P  #/# #SE/weapon: yes",
		},
		{Name: "is not seen across a corner", From: "P #SE/##M##", Play: "d", Events: "right"},
		{Name: "is seen across items", From: "|P WSEM |", Play: "d", Events: "right, caught 0 1, lost 0 1"},
		{Name: "may enter a column that a monster leaves", From: "P #SE/#M ##", Play: "d", Events: "right"},
		{Name: "may leave the sight he began in", From: "P #SE/M####", Play: "d", Events: "right"},
		{Name: "is not seen between turns", From: "P#M#SE", Play: "erase 0 1", To: "P M#SE"},
		{Name: "cannot move after the end", From: "PSE", Play: "d,d,a", Refusal: "the game is over"},
	})
}

func TestMonsters(t *testing.T) {
	// The prince paces a cell of his own above the monsters' row.
	const before, after = "P SE#/#####/", " PSE#/#####/"
	var cases []gametest.Case
	for name, rows := range map[string][2]string{
		"step right at first":         {"# M #", "#  M#"},
		"turn and step at a wall":     {"#  M#", "# M #/monster: 2 2 left"},
		"turn and step at the edge":   {"#   M", "#  M /monster: 2 3 left"},
		"turn back at the left edge":  {"M   #/monster: 2 0 left", " M  #"},
		"turn at another monster":     {" MM #", "M  M#/monster: 2 0 left"},
		"go in reading order":         {"M M #/monster: 2 2 left", " M M#"},
		"stay when boxed in":          {"#M#M#", "#M#M#"},
		"walk onto an item":           {"#MW #", "# M #/under: 2 2 W"},
		"leave the item where it was": {"# M #/under: 2 2 W", "# WM#"},
	} {
		cases = append(cases, gametest.Case{Name: name, From: before + rows[0], Play: "d", To: after + rows[1]})
	}
	gametest.Run(t, Game(), cases)
}

// lookout is a maze in which a step right brings the prince to the middle, and a
// monster to the given distance from him. A wall may stand in line with them.
func lookout(rows, cols, distance, wallAt int) string {
	const side, middle = 21, 10
	picture := make([][]byte, side)
	for row := range picture {
		picture[row] = []byte("|" + strings.Repeat(" ", side) + "|/")
	}
	set := func(row, col int, glyph byte) { picture[middle+row][middle+col+1] = glyph }
	set(-middle, -middle, snowWhite)
	set(middle, middle, exit)
	set(0, -1, prince)
	set(rows*distance, cols*distance-1, monster)
	if wallAt != 0 {
		set(rows*wallAt, cols*wallAt, wall)
	}
	return string(bytes.Join(picture, nil))
}

func TestLineOfSight(t *testing.T) {
	for name, way := range map[string][2]int{"up": {-1, 0}, "down": {1, 0}, "left": {0, -1}, "right": {0, 1}} {
		for _, distance := range []int{4, 7} {
			for wallAt, seen := range map[int]bool{0: true, 2: false, distance + 2: true, -3: true} {
				for _, armed := range []string{"no", "yes"} {
					level := lookout(way[0], way[1], distance, wallAt) + "weapon: " + armed
					s, _ := gametest.Play(t, Game(), gametest.Open(t, Game(), level, nil), "d")
					caught, slain := s.Status == engine.Lost, len(s.Pieces) == 1
					if caught != (seen && armed == "no") || slain != (seen && armed == "yes") {
						t.Errorf("%s, monster at %d, wall at %d, armed %s: caught %v, slain %v",
							name, distance, wallAt, armed, caught, slain)
					}
				}
			}
		}
	}
}

func TestEdits(t *testing.T) {
	const from = "P # W/ ##M /S  #E"
	crowd := "P#SE/####/" + strings.Repeat("M", maxMonsters)
	gametest.Run(t, Game(), []gametest.Case{
		{
			Name: "put a wall", From: from, Play: "put 0 1 #", To: "P## W/ ##M /S  #E",
			Events: "edit 0 1: put a wall at row 0, column 1", Answer: "placed",
		},
		{
			Name: "put a weapon in place of a wall", From: from, Play: "put 0 2 w", To: "P W W/ ##M /S  #E",
			Events: "edit 0 2: put a weapon at row 0, column 2",
		},
		{
			Name: "put a monster behind a wall", From: from, Play: "put 0 3 M", To: "P #MW/ ##M /S  #E",
			Events: "edit 0 3: put a monster at row 0, column 3",
		},
		{Name: "put a wall in place of a monster", From: from, Play: "put 1 3 #", To: "P # W/ ### /S  #E"},
		{
			Name: "move Snow White", From: from, Play: "put 0 1 S", To: "PS# W/ ##M /   #E",
			Events: "edit 0 1: moved Snow White to row 0, column 1", Answer: "moved",
		},
		{
			Name: "move the exit", From: from, Play: "put 1 1 E", To: "P # W/ E#M /S  # ",
			Events: "edit 1 1: moved the exit to row 1, column 1",
		},
		{Name: "move the exit from under the prince", From: "PE S", Play: "d,put 0 0 E", To: "EP S"},
		{
			Name: "erase a wall", From: from, Play: "erase 0 2", To: "P   W/ ##M /S  #E",
			Events: "edit 0 2: erased row 0, column 2", Answer: "emptied",
		},
		{Name: "erase a monster", From: from, Play: "erase 1 3", To: "P # W/ ##  /S  #E"},
		{Name: "erase a monster from the exit", From: "P#SM/under: 0 3 E", Play: "erase 0 3", To: "P#SE", Answer: "uncovered"},
		{Name: "replace the last monster allowed", From: crowd, Play: "put 2 5 M", To: crowd},

		{
			Name: "off the board", From: from, Play: "put 3 0 #",
			Refusal: "row 3, column 0 is off the board, which has rows 0 to 2 and columns 0 to 4",
		},
		{Name: "put on the prince", From: from, Play: "put 0 0 W", Refusal: "the prince is there"},
		{Name: "erase the prince", From: from, Play: "erase 0 0", Refusal: "the prince is there"},
		{Name: "erase Snow White", From: from, Play: "erase 2 0", Refusal: "Snow White can be moved, but not erased"},
		{Name: "erase the exit", From: from, Play: "erase 2 4", Refusal: "the exit can be moved, but not erased"},
		{Name: "cover Snow White", From: from, Play: "put 2 0 E", Refusal: "that would cover Snow White"},
		{Name: "cover the exit", From: from, Play: "put 2 4 M", Refusal: "that would cover the exit"},
		{Name: "a monster in his column", From: from, Play: "put 1 0 M", Refusal: "a monster there would see the prince at once"},
		{
			Name: "a monster in place of the wall that hid it", From: from, Play: "put 0 2 M",
			Refusal: "a monster there would see the prince at once",
		},
		{Name: "one monster too many", From: crowd, Play: "put 1 2 M", Refusal: "a maze holds at most 100 monsters"},
		{
			Name: "move Snow White once she is rescued", From: from, Play: "s,s,put 2 1 S",
			Refusal: "the prince already has Snow White with him",
		},
	})
}
