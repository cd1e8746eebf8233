package report

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// row is one line of the table, by column.
type row map[string]string

var columns = []string{
	"Kind", "Step", "Question", "Student", "Answer", "Answered", "Right", "Percent right", "Answered at first", "Right at first",
	"Commonest wrong answer", "Its votes", "Tally", "Rule id", "Rule",
}

// formula finds where a spreadsheet would begin one: at the start of a cell, which in
// many countries is also after a semicolon.
var formula = regexp.MustCompile(`(^|[;\t\r\n])([\s\pZ\pC"]*[-=+@－＝＋＠])`)

// CSV is the report as one table: a row for each question and challenge, and with
// names one for each student and for each of their answers.
func (r Report) CSV() []byte {
	// Without the byte-order mark, Excel reads UTF-8 as a legacy code page.
	out := bytes.NewBufferString("\ufeff")
	table := csv.NewWriter(out)
	table.UseCRLF = true
	_ = table.Write(columns) // A buffer takes all that is written.
	write := func(line row) {
		cells := make([]string, len(columns))
		for i, column := range columns {
			if cells[i] = line[column]; strings.ContainsAny(cells[i], "-=+@－＝＋＠") {
				cells[i] = formula.ReplaceAllString(cells[i], "$1'$2")
			}
		}
		_ = table.Write(cells)
	}

	questions := r.worstFirst()
	for _, q := range questions {
		write(q.row())
	}
	for _, challenge := range r.Challenges {
		line := row{"Kind": "challenge", "Step": strconv.Itoa(challenge.Step), "Question": challenge.Heading}.scored(challenge.Students, challenge.Solved)
		if best := challenge.Best; best != nil {
			line["Answer"] = fmt.Sprintf("Best: %d edits, %d moves", best.Edits, best.Moves)
		}
		write(line)
	}
	students := r.students(questions)
	for _, s := range students {
		write(row{"Kind": "student", "Student": s.Name}.scored(s.Answered, s.Right))
	}
	for _, s := range students {
		for i, choice := range s.Answers {
			if q := &questions[i]; choice != "" {
				line := row{"Kind": "answer", "Step": q.step(), "Question": q.poll.Question, "Student": s.Name, "Answer": q.label(choice), "Rule id": q.poll.Remarks.Rule}
				write(line.judged(choice == q.poll.Answer))
			}
		}
		for i, result := range s.Challenges {
			if challenge := r.Challenges[i]; result != "" {
				write(row{"Kind": "attempt", "Step": strconv.Itoa(challenge.Step), "Question": challenge.Heading, "Student": s.Name, "Answer": result}.judged(result == solved))
			}
		}
	}
	table.Flush()
	return out.Bytes()
}

func (line row) scored(answered, right int) row {
	line["Answered"], line["Right"] = strconv.Itoa(answered), strconv.Itoa(right)
	if answered > 0 {
		line["Percent right"] = strconv.Itoa((200*right + answered) / (2 * answered))
	}
	return line
}

func (line row) judged(right bool) row {
	if right {
		return line.scored(1, 1)
	}
	return line.scored(1, 0)
}

func (q *Question) step() string {
	if q.poll.Step == 0 {
		return ""
	}
	return strconv.Itoa(q.poll.Step)
}

func (q *Question) row() row {
	score := q.score()
	line := row{
		"Kind": "question", "Step": q.step(), "Question": q.poll.Question, "Answer": q.label(q.poll.Answer),
		"Rule id": q.poll.Remarks.Rule, "Rule": q.poll.Remarks.Explanation,
	}.scored(score.votes, score.right)
	if first := q.scoreOf(q.poll.FirstTally); q.poll.FirstTally != nil {
		line["Answered at first"], line["Right at first"] = strconv.Itoa(first.votes), strconv.Itoa(first.right)
	}
	if score.wrong != "" {
		line["Commonest wrong answer"], line["Its votes"] = q.label(score.wrong), strconv.Itoa(score.wrongVotes)
	}
	var tally []string
	for _, choice := range q.poll.Choices {
		if votes := q.poll.Tally[choice]; votes > 0 {
			tally = append(tally, fmt.Sprintf("%s (%d)", q.label(choice), votes))
		}
	}
	line["Tally"] = strings.Join(tally, " | ")
	return line
}
