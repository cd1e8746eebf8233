package judge

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"gridroom/cmd/gridroom/internal/check/transcript"
	"gridroom/engine"
)

var (
	livesLine = regexp.MustCompile(`(?im)^.*\bli(?:fe|ves)\b.*$`)
	// livesLeft tells a count of lives from a line such as "You lose 1 life".
	livesLeft = regexp.MustCompile(`(?i)left|remain|lives\s*[:=]|have`)
	number    = regexp.MustCompile(`-?\d+`)
)

func (f frogger) compare(v view) []Difference {
	want, got := v.Boards[0], v.board(0)
	if got == nil {
		return []Difference{f.silence(v)}
	}
	cells := v.wrongCells(want, got)
	if len(cells) == 0 {
		return f.afterBoard(v)
	}
	d := Difference{Want: want, Got: got, Detail: describe(f.game.Info(), want, got, cells)}
	switch {
	case v.index == 0:
		return f.blameStart(v, d, cells)
	case slices.Contains(Moves, v.Command):
		f.blameHop(v, &d, cells)
	default:
		f.blameEdit(v, &d, cells)
	}
	if !slices.Equal(v.lastGot.Find('F'), v.lastWant.Find('F')) {
		d.Unless = append(d.Unless, "start-board")
	}
	if !slices.Contains(d.Rules, "bug-waits") {
		d.Cause, d.Culprit = f.hiddenCause(v, cells)
	}
	if d.Cause != "" && v.Needs == "move-hop" && len(v.Before.Pieces) == 1 && only('B', &d, cells) {
		// There should be no bug at all, so how bugs step is beside the point.
		d.Symptom, d.Rules = Wrong, []string{d.Cause}
	}
	if slices.ContainsFunc(cells, func(cell engine.Cell) bool { return want.At(cell) == 'B' || got.At(cell) == 'B' }) {
		d.Unless = append(d.Unless, f.bugHistory(v, rowAtFault(v, cells))...)
	}
	return []Difference{d}
}

// rowAtFault is the first row with a wrong cell that has had bugs in it. In C, a bug
// that steps off one side turns up in another row.
func rowAtFault(v view, cells []engine.Cell) int {
	for _, cell := range cells {
		if len(bugsIn(v.Before, cell.Row)) > 0 {
			return cell.Row
		}
	}
	return cells[0].Row
}

func (frogger) silence(v view) Difference {
	switch {
	case v.Needs == "move-hop":
		return v.noBoard(hopRules(v.Before, v.Command)...)
	case slices.Contains(v.Rules, "command-loop"):
		return v.noBoard("command-loop")
	case v.index > 0 && v.Needs == "":
		return v.noBoard("unknown-command", "command-loop")
	}
	return v.noBoard(slices.DeleteFunc(slices.Clone(v.Rules), func(rule string) bool { return rule == "bug-waits" })...)
}

// blameStart keeps the turtles apart from the rest, so that neither hides the other.
func (f frogger) blameStart(v view, d Difference, cells []engine.Cell) []Difference {
	var turtles, others []engine.Cell
	for _, cell := range cells {
		if len(v.Turtles) > 0 && (d.Want.At(cell) == 'T' || d.Got.At(cell) == 'T' || cell == frogHome && slices.Contains(v.Turtles, cell)) {
			turtles = append(turtles, cell)
		} else {
			others = append(others, cell)
		}
	}
	var differences []Difference
	if len(others) > 0 {
		d.Rules, d.Minor, d.Detail = []string{"start-board"}, true, describe(f.game.Info(), d.Want, d.Got, others)
		differences = append(differences, d)
	}
	if len(turtles) > 0 {
		d.Rules, d.Minor, d.Detail = v.Rules[:len(v.Rules)-1], false, describe(f.game.Info(), d.Want, d.Got, turtles)
		if len(d.Got.Find('T')) == 0 && len(d.Want.Find('T')) > 0 {
			d.Symptom = Ignored
		} else if len(d.Got.Find('T')) > len(d.Want.Find('T')) {
			d.Symptom = Forbidden
		}
		differences = append(differences, d)
	}
	return differences
}

// only reports whether every one of the cells has a glyph on one of the two boards.
func only(glyph byte, d *Difference, cells []engine.Cell) bool {
	return !slices.ContainsFunc(cells, func(cell engine.Cell) bool { return d.Want.At(cell) != glyph && d.Got.At(cell) != glyph })
}

func (f frogger) blameEdit(v view, d *Difference, cells []engine.Cell) {
	d.Rules = slices.DeleteFunc(slices.Clone(v.Rules), func(rule string) bool { return rule == "bug-waits" || rule == "command-loop" })
	bugsOnly := only('B', d, cells)
	sameBugs := slices.EqualFunc(d.Want, d.Got, func(a, b string) bool { return strings.Count(a, "B") == strings.Count(b, "B") })
	refused := slices.Equal(v.Boards[0], v.lastWant) && (v.Needs == "" || slices.Contains(v.Rules, "command-loop")) && len(d.Rules) > 0
	if bugsOnly {
		// A bug may be all that shows of ground that is wrong.
		d.Unless = append(slices.Clone(d.Rules), "bug-waits")
	} else if slices.Contains(v.Rules, "remove-under-frog") {
		// A removal that never gets as far as a side does not find the frog there.
		d.Unless = []string{missesColumn(playerOf(v.Before))}
	}
	for _, cell := range cells {
		if v.Needs == "remove-log" && atSide(cell) && d.Got.At(cell) == 'L' {
			d.Shows = append(d.Shows, missesColumn(cell))
		}
	}
	if slices.Contains(v.Rules, "log-off-board") && cells[0].Row != f.numbers(v.Command)[0] {
		// In C, a log that is not cut off at the edge runs on into the next row.
		d.Unless = append(d.Unless, "log-clip")
	}
	if !slices.ContainsFunc(cells, func(cell engine.Cell) bool { return !atSide(cell) }) {
		d.Unless = append(d.Unless, v.Needs+"/side")
		if slices.Contains(v.Rules, "log-backwards") {
			d.Unless = append(d.Unless, "log-off-board")
		}
	}
	switch {
	case bugsOnly && sameBugs && v.Needs == "":
		d.Symptom = Forbidden
	case bugsOnly && sameBugs && (v.Needs != "bug-place" || len(v.Before.Pieces) > 1 || adjacent(cells)):
		d.Rules = []string{"bug-waits"}
	case refused:
		d.Symptom, d.Detail = Forbidden, "`"+v.Command+"` should change nothing. "+d.Detail
	case bugsOnly && v.Needs == "clear-row":
		d.Rules = []string{"clear-bugs"}
	case bugsOnly && v.Needs == "remove-log" && !v.unchanged(d.Got):
		d.Rules = []string{"remove-bugs"}
	case bugsOnly && v.Needs == "log-lay" && slices.ContainsFunc(cells, func(cell engine.Cell) bool { return d.Want.At(cell) == 'B' }):
		d.Rules = []string{"log-under-bug"}
	case only('F', d, cells) && v.Needs == "log-lay":
		d.Rules = []string{"log-under-frog"}
	case v.unchanged(d.Got):
		d.Symptom, d.Detail = Ignored, "`"+v.Command+"` changes nothing on your board."
	default:
		// The ground is wrong, which the rules about bugs have no part in.
		d.Rules = slices.DeleteFunc(d.Rules, func(rule string) bool { return strings.HasSuffix(rule, "-bugs") || rule == "log-under-bug" })
	}
	if len(d.Rules) == 0 {
		d.Rules = []string{v.Needs}
	}
}

func missesColumn(cell engine.Cell) string { return fmt.Sprint("remove-log/column-", cell.Col) }

func adjacent(cells []engine.Cell) bool {
	return len(cells) == 2 && cells[0].Row == cells[1].Row && cells[1].Col-cells[0].Col == 1
}

// fate is the rule by which a hop ends a life or the game, if it does.
func fate(step Step) string {
	for _, rule := range []string{"win-lily-pad", "water-costs-life", "bug-bite"} {
		if slices.Contains(step.Rules, rule) {
			return rule
		}
	}
	return ""
}

func (f frogger) blameHop(v view, d *Difference, cells []engine.Cell) {
	from, to, frogs := playerOf(v.Before), landing(v.Before, v.Command), d.Got.Find('F')
	isAt := func(cell engine.Cell) bool { return slices.Equal(frogs, []engine.Cell{cell}) }
	ontoBug := v.lastWant.At(to) == 'B'
	switch {
	case isAt(to) && only('B', d, cells):
		f.blameBugs(v, d, rowAtFault(v, cells))
	case isAt(to) && slices.ContainsFunc(cells, func(cell engine.Cell) bool { return v.lastWant.At(cell) == 'B' }):
		d.Rules = []string{"bug-step/trail"}
		d.Unless = []string{"bug-step"}
	case isAt(to):
		d.Rules, d.Unless = []string{"move-hop/trail"}, []string{"start-board"}
	case isAt(from) && from != to:
		d.Symptom, d.Detail = Ignored, "After `"+v.Command+"` the frog should be at "+place(to)+", but yours has not moved."
		if d.Rules = unique(append([]string{fate(v.Step)}, hopRules(v.Before, v.Command)...)...); ontoBug && fate(v.Step) == "" {
			d.Rules = append([]string{"bug-swap"}, d.Rules...)
		}
		if from == frogHome && fate(v.Step) != "" && livesLine.MatchString(v.text(0)+v.text(1)) {
			d.Symptom, d.Rules, d.Detail = Wrong, unique(fate(v.Step), "water-costs-life"), "The first board should show the frog where it died, at "+place(to)+"."
		}
	case fate(v.Step) != "" && (isAt(frogHome) || len(frogs) == 0):
		d.Rules, d.Detail = []string{fate(v.Step)}, "The board should show the frog where it landed, at "+place(to)+"."
		if v.After.Status == engine.Lost && isAt(frogHome) {
			d.Rules = []string{"last-life", fate(v.Step)}
		}
		d.Rules = append(d.Rules, "water-costs-life", "move-hop")
	case ontoBug && (isAt(frogHome) || len(frogs) == 0):
		d.Rules = []string{"bug-swap", "move-hop"}
	default:
		d.Rules = append(hopRules(v.Before, v.Command), "move-hop")
	}
}

func (frogger) blameBugs(v view, d *Difference, row int) {
	all := bugRules(v.Before, v.After, row, nil)
	d.Rules = unique(append(append(bugRules(v.Before, v.After, row, d.Got), all...), "bug-step")...)
	var cols []int
	for _, cell := range d.Got.Find('B') {
		if cell.Row == row {
			cols = append(cols, cell.Col)
		}
	}
	to := landing(v.Before, v.Command)
	shown := func(cols []int) []int {
		return slices.DeleteFunc(cols, func(col int) bool { return to == engine.Cell{Row: row, Col: col} })
	}
	first := func(rule string) { d.Rules = unique(append([]string{rule}, d.Rules...)...) }
	still := slices.Equal(cols, shown(columnsOfBugs(v.Before, row)))
	if still {
		d.Symptom, d.Detail = Ignored, fmt.Sprintf("The bugs in row %d should have stepped, but yours have not moved.", row)
		if len(cols) == 1 {
			d.Detail = fmt.Sprintf("The bug in row %d should have stepped, but yours has not moved.", row)
		}
	}
	metFrog := slices.ContainsFunc(bugsIn(v.After, row), func(id string) bool {
		return v.After.Pieces[id].Cell == to && len(cols) > len(shown(columnsOfBugs(v.After, row))) ||
			v.After.Pieces[id].Cell == playerOf(v.Before) && d.Got.At(playerOf(v.Before)) != 'B'
	})
	switch {
	case still && to == playerOf(v.Before):
		first("move-edge")
	case metFrog && fate(v.Step) == "bug-bite":
		first("bug-bite")
		d.Unless = []string{"bug-swap"}
	case metFrog:
		first("bug-swap")
		d.Unless = []string{"bug-bite"}
	case slices.Contains(all, "bug-order") && slices.Equal(cols, shown(bugsFromRight(v.Before, row))):
		first("bug-order")
	}
}

// bugHistory are the rules that have had a hand in where a row's bugs are and which
// way they face, and their close kin. Headings are invisible, so a breach of any
// may show only now.
func (f frogger) bugHistory(v view, row int) []string {
	var rules []string
	for _, step := range v.steps[1 : v.index+1] {
		if step.Needs == "move-hop" {
			rules = append(rules, bugRules(step.Before, step.After, row, nil)...)
			if len(bugsIn(step.Before, row)) > 1 {
				rules = append(rules, "bug-meets-bug", "bug-order")
			}
			if len(step.Boards) == 2 && step.Before.Counts["turns"] < v.Before.Counts["turns"] {
				rules = append(rules, "back-to-start")
			}
		} else if step.Needs != "" && f.numbers(step.Command)[0] == row {
			rules = append(rules, slices.DeleteFunc(slices.Clone(step.Rules), func(rule string) bool {
				return !strings.Contains(rule, "bug") || RuleID(rule) == "bug-place"
			})...)
		}
	}
	// A program that turns a bug wrongly does so whatever is in its way.
	if slices.Contains(rules, "bug-meets-bug") || slices.Contains(rules, "bug-stuck") {
		rules = append(rules, "bug-turn", "bug-step")
	}
	return unique(rules...)
}

// hiddenCause is the rule of the latest command that could have done harm which no
// board showed: a refused one, or one that touched the heading or the life of a
// bug in the row that is now wrong.
func (f frogger) hiddenCause(v view, cells []engine.Cell) (cause, command string) {
	for _, step := range slices.Backward(v.steps[1:v.index]) {
		if step.Needs == "move-hop" {
			if slices.Contains(bugRules(step.Before, step.After, cells[0].Row, nil), "bug-stuck") {
				return "bug-stuck", step.Command
			}
			continue
		}
		rule := step.Rules[0]
		if rule != "command-loop" && (step.Needs == "" || slices.Contains(step.Rules, "command-loop")) {
			return rule, step.Command
		}
		if row := f.numbers(step.Command)[0]; row == cells[0].Row {
			switch lostBugs := len(step.After.Pieces) < len(step.Before.Pieces); {
			case lostBugs && step.Needs == "clear-row":
				return "clear-bugs", step.Command
			case lostBugs:
				return "remove-bugs", step.Command
			case slices.Contains(step.Rules, "log-under-bug"):
				return "log-under-bug", step.Command
			}
		}
	}
	if start := v.steps[0].Rules[0]; start == "turtle-off-board" || start == "turtle-river-only" {
		return start, ""
	}
	return "", ""
}

// afterBoard checks what follows a right board: a death, an ending, or nothing.
func (f frogger) afterBoard(v view) []Difference {
	d := Difference{Want: v.Boards[0], Got: v.board(0), GotText: v.text(1), Unless: []string{"start-board"}}
	if slices.Equal(v.seen.Frames[0].Board, v.steps[0].Boards[0]) {
		d.Unless = nil
	}
	switch {
	case len(v.Boards) == 2:
		return f.afterDeath(v, d)
	case v.After.Status == engine.Playing:
		return f.afterSafeStep(v, d)
	case v.frame(1) == nil:
		return nil
	}
	d.Through, d.WantText, d.Rules = v.index+1, f.endings()[v.After.Status], v.Rules[:1]
	d.Symptom, d.Detail = Ignored, "The game should end here, but your program prints another board."
	if v.After.Status == engine.Lost {
		d.Unless = append(d.Unless, fate(v.Step))
	}
	if strings.Contains(v.text(1), d.WantText) {
		d.Symptom, d.Rules = Extra, []string{"game-over"}
	} else if livesLine.MatchString(v.text(1)) {
		d.Symptom = Extra
	}
	return []Difference{d}
}

func (f frogger) afterDeath(v view, d Difference) []Difference {
	lives, again := v.After.Counts["lives"], v.board(1)
	d.WantText, d.Rules = fmt.Sprintf("# LIVES LEFT: %d #", lives), []string{fate(v.Step)}
	mentions := livesLine.FindAllString(v.text(1), -1)
	prompts, known := v.prompts(v.text(1))
	switch {
	case again == nil && f.says(v.text(1), engine.Won):
		d.Rules, d.Detail = []string{"win-lily-pad", fate(v.Step)}, "The frog is not on a lily pad, so it should lose a life, but your program says that it has won."
	case again == nil && (f.says(v.text(1), engine.Lost) || !prompts && len(v.seen.Frames) > 2 && lives == 1):
		d.Rules, d.Unless = []string{"last-life"}, append(d.Unless, fate(v.Step))
		d.Detail = fmt.Sprintf("The frog should have %d of its lives left, but your game is over.", lives)
	case again == nil && mentions != nil:
		d.Rules, d.Detail = []string{"back-to-start"}, "The board should be printed again, with the frog back at its start."
	case again == nil || mentions == nil && prompts && (!slices.Equal(again, v.Boards[1]) || known && transcript.Letters(v.text(1)) == transcript.Letters(v.seen.Frames[1].Before)):
		d.Symptom, d.Detail = Ignored, "The frog should lose a life here, but yours does not."
		if fate(v.Step) == "bug-bite" {
			// A bug that has never moved can bite whether or not bugs move rightly.
			d.Unless = append(d.Unless, slices.DeleteFunc(f.bugHistory(v, landing(v.Before, v.Command).Row), func(rule string) bool {
				return len(v.Before.Pieces) == 2 && slices.Contains(v.Rules, "bug-stuck") && (rule == "bug-turn" || rule == "bug-step")
			})...)
		}
	case len(v.wrongCells(v.Boards[1], again)) > 0:
		d.Want, d.Got, d.Rules = v.Boards[1], again, []string{"back-to-start"}
		d.Detail = "After the lost life the board is printed again. " + describe(f.game.Info(), d.Want, d.Got, v.wrongCells(d.Want, d.Got))
	case wrongLives(mentions, lives):
		d.Minor, d.Rules, d.Detail = true, []string{"last-life"}, fmt.Sprintf("The frog should have %d of its lives left, but your program gives another number.", lives)
		if fate(v.Step) == "bug-bite" {
			d.Rules = []string{"bug-bite", "last-life"}
		}
	default:
		return f.leftOver(v, 2)
	}
	return []Difference{d}
}

// wrongLives reports whether some of the lines count the lives left, and none rightly.
func wrongLives(mentions []string, lives int) (wrong bool) {
	for _, line := range mentions {
		numbers := number.FindAllString(line, -1)
		if slices.Contains(numbers, strconv.Itoa(lives)) {
			return false
		}
		wrong = wrong || numbers != nil && livesLeft.MatchString(line)
	}
	return wrong
}

func (f frogger) says(text string, status engine.Status) bool {
	return strings.Contains(transcript.Letters(text), transcript.Letters(f.endings()[status]))
}

// afterSafeStep looks for a death or an ending that should not be there.
func (f frogger) afterSafeStep(v view, d Difference) []Difference {
	at, next := playerOf(v.After), v.board(1)
	switch {
	case v.index == 0:
		return f.leftOver(v, 1)
	case v.Needs != "move-hop":
		d.Rules = v.Rules[:1]
	case v.lastWant.At(at) == 'B':
		d.Rules, d.Unless = []string{"bug-swap"}, append(d.Unless, f.bugHistory(v, at.Row)...)
	default:
		d.Rules = []string{hopRules(v.Before, v.Command)[0] + "/safety"}
		d.Cause, d.Culprit = f.hiddenCause(v, []engine.Cell{at})
	}
	prompts, known := v.prompts(v.text(1))
	sentHome := next != nil && slices.Equal(next.Find('F'), []engine.Cell{frogHome})
	switch {
	case next == nil && f.says(v.text(1), engine.Won):
		d.Rules, d.Detail = []string{"win-lily-pad"}, "The frog is not on a lily pad, but your program says that it has won."
	case next == nil && !v.isLast() && known && !prompts:
		d.Through, d.Detail = v.index+1, "The game should go on after `"+v.Command+"`, but your program stops."
	case sentHome && livesLine.MatchString(v.text(1)) && !livesLine.MatchString(v.seen.Frames[0].Before) && f.diedUnasked(v, next):
		d.Detail = "The frog is safe at " + place(at) + ", but your program takes a life."
	default:
		return f.leftOver(v, 1)
	}
	return []Difference{d}
}

// diedUnasked tells a board that follows a death from the answer to the next command.
func (frogger) diedUnasked(v view, next transcript.Board) bool {
	if v.isLast() {
		return !v.overruns
	}
	following := v.steps[v.index+1]
	return !slices.Equal(next, following.Boards[0]) && fate(following) == "" && playerOf(following.After) != frogHome
}

// leftOver looks for boards after the last command's.
func (frogger) leftOver(v view, boards int) []Difference {
	if !v.isLast() || v.overruns || v.frame(boards) == nil {
		return nil
	}
	d := Difference{
		Symptom: Extra, Rules: []string{"command-loop"}, Got: v.board(boards), GotText: v.text(boards),
		Detail: "Your program prints one board too many after `" + v.Command + "`.",
	}
	if v.index == 0 {
		d.Rules, d.Detail = v.Rules, "Your program prints a second board before it is given any command."
	}
	return []Difference{d}
}
