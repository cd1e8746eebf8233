package own

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"gridroom/cmd/gridroom/internal/check/judge"
	"gridroom/cmd/gridroom/internal/check/own/book"
	"gridroom/cmd/gridroom/internal/check/own/reference"
	"gridroom/cmd/gridroom/internal/check/transcript"
	"gridroom/engine"
	"gridroom/engine/own/spec"
)

// gapKind tells apart the places between boards that have prompts of their own.
type gapKind int

const (
	firstGap gapKind = iota
	setUpGap
	playGap
	lastGap
)

// gap is what the two programs print between the same two boards.
//
// A program may word things as it likes. So it is wrong only if it shows other numbers, says nothing
// at all where the reference has a message, or says one of the reference's own out of turn.
type gap struct {
	*comparison
	n         int
	kind      gapKind
	want, got string
	// letters are those of got.
	letters string
}

func (c *comparison) compareRemarks() (faults []fault) {
	turn := c.Turns[c.Index]
	for k, remarks := range turn.Remarks {
		n := turn.First + k
		if n > len(c.Seen.Frames) {
			break
		}
		g := gap{comparison: c, n: n, kind: c.kindOf(n), want: reference.Gap(c.Whole, n), got: reference.Gap(c.Seen.Transcript, n)}
		g.learnQuiet()
		if g.want == g.got {
			continue
		}
		g.letters = transcript.Letters(g.got)
		faults = slices.Concat(faults, g.compareCounts(remarks.Counts), g.compareMessages(remarks.Messages), g.outOfTurn())
	}
	for i := range faults {
		if faults[i].Got == nil && len(c.Boards) > 0 && c.Frame(len(c.Boards)-1) != nil {
			faults[i].Want, faults[i].Got = c.After.Rows, c.Board(len(c.Boards)-1)
		}
	}
	return faults
}

func (c *comparison) kindOf(n int) gapKind {
	switch last := c.Turns[len(c.Turns)-1]; {
	case n == 0:
		return firstGap
	case n < len(c.Turns[0].Boards):
		return setUpGap
	case n < last.First+len(last.Boards):
		return playGap
	}
	return lastGap
}

// speakers are the turns that have a part in the gap, and what each says there.
func (g gap) speakers() (turns []int, messages [][]string) {
	for i, turn := range g.Turns {
		if k := g.n - turn.First; k >= 0 && k < len(turn.Remarks) {
			turns, messages = append(turns, i), append(messages, turn.Remarks[k].Messages)
		}
	}
	return turns, messages
}

// news has the letters of each phrase in the gap that tells what happened.
func (g gap) news() (words []string) {
	turns, messages := g.speakers()
	for i, turn := range turns {
		for _, text := range reference.Phrases(strings.Join(messages[i], "\n")) {
			if letters := transcript.Letters(text); !g.words.isRoutine(letters, turn == 0) {
				words = append(words, letters)
			}
		}
	}
	return words
}

// learnQuiet notes the program's own prompts, from the first gap of each kind in which nothing else is due.
func (g gap) learnQuiet() {
	inStep := g.n == len(g.Seen.Frames) && g.kind == lastGap && !g.Seen.Overruns ||
		g.n < min(len(g.Seen.Frames), len(g.Whole.Frames)) && slices.Equal(g.Seen.Frames[g.n].Board, g.Whole.Frames[g.n].Board)
	if _, known := g.quiet[g.kind]; !known && inStep && g.news() == nil {
		g.quiet[g.kind] = lettersOf(g.got)
	}
}

func lettersOf(text string) (words []string) {
	for _, phrase := range reference.Phrases(text) {
		words = append(words, transcript.Letters(phrase))
	}
	return words
}

func (g gap) prompts() []string { return slices.Concat(slices.Collect(maps.Values(g.quiet))...) }

// hasOwnWords reports whether the program says anything but its prompts and the reference's words.
func (g gap) hasOwnWords() bool {
	known := slices.Concat(g.prompts(), lettersOf(g.want))
	// What is pasted from a terminal has the typed lines in it too.
	turns, _ := g.speakers()
	for _, turn := range turns {
		known = append(known, transcript.Letters(g.events[turn].Text))
	}
	slices.SortFunc(known, func(a, b string) int { return cmp.Or(len(b)-len(a), strings.Compare(a, b)) })
	rest := strings.Join(slices.DeleteFunc(lettersOf(g.got), func(words string) bool { return g.words.phrases[words] != nil }), "")
	for _, words := range known {
		rest = strings.ReplaceAll(rest, words, "")
	}
	return rest != ""
}

// said is the program's text in the gap, without what is drawn round its boards.
func (g gap) said() string {
	phrases := reference.Phrases(strings.Join(g.book.Spec.Read(g.got+"\n.").Messages, "\n"))
	prompts := g.prompts()
	return strings.Join(slices.DeleteFunc(phrases, func(text string) bool {
		return slices.Contains(prompts, transcript.Letters(text)) && reference.Numbers(text) == nil
	}), "\n")
}

func (g gap) compareCounts(want map[string]int) (faults []fault) {
	// A count in the program's own words is known only by its value, and each number can stand for one.
	unclaimed := reference.Numbers(g.got)
	for _, count := range g.book.Spec.Counts {
		value, due := want[count.Name]
		if !due || g.wrong[count.Name] {
			continue
		}
		var shown []int
		for line := range strings.Lines(g.got) {
			if n, found := g.book.Spec.Read(line).Counts[count.Name]; found {
				shown = append(shown, n)
			}
		}
		if slices.Contains(shown, value) || shown == nil && slices.Contains(unclaimed, strconv.Itoa(value)) {
			unclaimed = less(unclaimed, []string{strconv.Itoa(value)})
			continue
		}
		f := fault{marks: []string{"no " + count.Name}}
		f.Detail = fmt.Sprintf("Your program does not show that %s is %d %s.", count.Name, value, g.when())
		// A count that goes wrong in play takes the rest of the game with it.
		f.WantText, f.GotText, f.Minor = stating(count, value), g.numbered(), g.Index == 0
		if shown != nil {
			f.marks, f.GotText = []string{fmt.Sprint(count.Name, " off by ", shown[0]-value)}, stating(count, shown[0])
			f.Detail = fmt.Sprintf("Your count of %s is %d %s, and should be %d.", count.Name, shown[0], g.when(), value)
		}
		g.wrong[count.Name], faults = true, append(faults, f)
		if f.Minor {
			g.adrift = append(g.adrift, f.marks...)
		}
	}
	return faults
}

func stating(count spec.Count, value int) string {
	return strings.Replace(count.Pattern, "{}", strconv.Itoa(value), 1)
}

// numbered has the program's lines in the gap that have a number.
func (g gap) numbered() string {
	lines := slices.DeleteFunc(strings.Split(g.got, "\n"), func(line string) bool { return reference.Numbers(line) == nil })
	return strings.Join(lines, "\n")
}

func (g gap) compareMessages(messages []string) (faults []fault) {
	for _, message := range messages {
		words := transcript.Letters(message)
		if g.wrong[words] {
			continue
		}
		f := fault{marks: []string{"lacks " + words}, rule: g.endingIn(message)}
		f.WantText, f.GotText, f.Minor = message, g.said(), f.rule == ""
		if f.rule == g.endingIn(g.got) && !g.events[g.Index].Changes {
			f.rule = "" // The game ends as it should, so what is wrong is most likely that this command was counted.
		}
		switch lacks := g.lacks(message); {
		case lacks && f.GotText != "":
			f.Detail = "Your program should say `" + message + "` " + g.when() + ", and does not."
		case lacks:
			f.Detail = "Your program does not say `" + message + "` " + g.when() + ", in these words or any others."
			if f.rule != "" || !g.events[g.Index].Changes {
				f.Symptom = judge.Ignored
			}
		case g.miscounts(message):
			f.Detail = "Your program should say `" + message + "` " + g.when() + ", and does not show those numbers."
			f.marks = []string{"miscounts " + words}
			g.wrong[words] = true
		default:
			continue
		}
		faults = append(faults, f)
	}
	return faults
}

// endingIn is the rule of the ending that a text announces, if any.
func (g gap) endingIn(text string) string {
	isIn := func(words string) bool { return strings.Contains(text, words) }
	switch {
	case slices.ContainsFunc(g.book.Spec.Won, isIn):
		return book.Win
	case slices.ContainsFunc(g.book.Spec.Lost, isIn):
		return book.Loss
	}
	return ""
}

// lacks reports whether the program leaves a message out, or says it less often than it should.
func (g gap) lacks(message string) bool {
	news, due := g.news(), false
	for _, words := range lettersOf(message) {
		if g.words.isRoutine(words, g.Index == 0) {
			continue
		}
		due = true
		if strings.Count(g.letters, words) >= len(news)-len(judge.Except(news, words)) {
			return false
		}
	}
	return due && !g.hasOwnWords()
}

// miscounts reports whether a message's numbers are wrong. In words of its own a program may
// put them in any order, and leave out those that never vary or that only repeat what was typed.
func (g gap) miscounts(message string) bool {
	typed := reference.Numbers(g.Command)
	if g.Index == 0 {
		typed = reference.Numbers(judge.Lines(g.SetUp))
	}
	for _, phrase := range reference.Phrases(message) {
		words, want := transcript.Letters(phrase), reference.Numbers(phrase)
		var kept []string
		for _, own := range reference.Phrases(g.got) {
			if strings.Contains(transcript.Letters(own), words) && words != "" {
				kept = append(kept, own)
			}
		}
		if kept != nil && !slices.ContainsFunc(kept, func(own string) bool { return isWithin(want, reference.Numbers(own)) }) {
			return true
		}
		if kept == nil && g.words.varies(words) && len(less(judge.Except(want, typed...), g.spareNumbers())) > 0 {
			return true
		}
	}
	return false
}

// spareNumbers are the program's numbers in the gap that its counts do not account for.
func (g gap) spareNumbers() []string {
	var counted []string
	for name, value := range g.book.Spec.Read(g.want).Counts {
		if !g.wrong[name] {
			counted = append(counted, strconv.Itoa(value))
		}
	}
	return less(reference.Numbers(g.got), counted)
}

// less takes one number out of a list for each that is in another.
func less(numbers, others []string) []string {
	numbers = slices.Clone(numbers)
	for _, n := range others {
		if i := slices.Index(numbers, n); i >= 0 {
			numbers = slices.Delete(numbers, i, i+1)
		}
	}
	return numbers
}

// isWithin reports whether some numbers are among others, in the same order.
func isWithin(some, all []string) bool {
	for _, n := range some {
		i := slices.Index(all, n)
		if i < 0 {
			return false
		}
		all = all[i+1:]
	}
	return true
}

// outOfTurn finds the reference's own phrases that the program says, at this turn, where the reference does not.
func (g gap) outOfTurn() (faults []fault) {
	// Past the last board, it may be answering input that the reference never read.
	if g.kind == lastGap && (g.Seen.Overruns || g.n < len(g.Seen.Frames)) {
		return nil
	}
	wanted, counts := transcript.Letters(g.want), map[string]int{}
	for _, text := range reference.Phrases(g.got) {
		words, ending := transcript.Letters(text), g.endingIn(text)
		known := g.words.phrases[words]
		counts[words]++
		switch {
		case g.kind == lastGap && g.words.parting[words]:
			continue
		case ending != "" && g.endingIn(g.want) != ending && g.Index > 0:
			known = &phrase{trails: known == nil || known.trails}
		case known == nil || counts[words] <= strings.Count(wanted, words) || g.isPrompt(words):
			continue
		}
		if g.speaker(known) != g.Index {
			continue
		}
		f := fault{marks: []string{"adds " + words}, rule: ending}
		f.Detail = "Your program says `" + text + "` " + g.when() + ", and should not."
		if strings.Contains(wanted, words) {
			f.Detail = "Your program says `" + text + "` too often " + g.when() + "."
		}
		_, messages := g.speakers()
		f.WantText, f.GotText, f.Minor = strings.Join(slices.Concat(messages...), "\n"), g.said(), ending == ""
		if ending != "" && g.After.Status == engine.Playing {
			f.Detail = "The game goes on " + g.when() + ", but your program says `" + text + "`."
		}
		faults = append(faults, f)
	}
	return faults
}

func (g gap) isPrompt(words string) bool {
	return g.words.isRoutine(words, true) || g.words.isRoutine(words, false)
}

// speaker is the turn that a phrase in the gap most likely answers.
func (g gap) speaker(known *phrase) int {
	turns, _ := g.speakers()
	// The first turn has only what follows its board here, unless the gap comes before that.
	if first := g.Turns[turns[0]]; known.trails || len(turns) == 1 {
		return turns[0]
	} else if len(first.Boards) > 0 && first.First < g.n {
		turns = turns[1:]
	}
	answers := func(turn int) bool { return slices.Contains(known.rules, g.events[turn].Rule.ID) }
	if i := slices.IndexFunc(turns, answers); i >= 0 {
		return turns[i]
	}
	return turns[len(turns)-1]
}
