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

var headings = []string{
	"Kind", "Step", "Question", "Student", "Answer", "Answered", "Right", "Percent right", "Answered at first", "Right at first",
	"Commonest wrong answer", "Its votes", "Tally", "Rule id", "Rule", "Student number",
}

// CSV is the report as one table: a row for each question and challenge, and with
// names one for each student and for each of their answers.
func (r *Report) CSV() []byte {
	columns := r.worstFirst()
	var rows []row
	for _, gap := range r.gaps() {
		rows = append(rows, row{"Kind": "unreadable", "Question": gap.Room, "Student": strings.Join(gap.Students, ", "), "Answer": gap.Reason})
	}
	for _, c := range columns {
		rows = append(rows, c.row())
	}
	for _, c := range r.challenges {
		solved, best := c.wins()
		line := c.row("challenge").scored(len(c.results), solved)
		if best.Solved {
			line["Answer"] = fmt.Sprintf("Best: %d edits, %d moves", best.Edits, best.Moves)
		}
		rows = append(rows, line)
	}
	if r.Room.ReportsNames() {
		rows = append(rows, r.studentRows(columns)...)
	}

	table := [][]string{headings}
	for _, line := range rows {
		cells := make([]string, len(headings))
		for i, heading := range headings {
			cells[i] = line[heading]
		}
		table = append(table, cells)
	}
	// Without the byte-order mark, Excel reads UTF-8 as a legacy code page.
	return append([]byte("\ufeff"), encodeCSV(table)...)
}

func (r *Report) studentRows(columns []column) (rows []row) {
	for _, s := range r.students {
		score := r.scoreOf(s)
		rows = append(rows, row{"Kind": "student"}.of(s).scored(score.answered, score.right))
	}
	for _, s := range r.students {
		for _, c := range columns {
			if verdict := c.verdicts[s.id]; verdict.Choice != "" {
				line := c.question.row("answer", verdict.Choice)
				rows = append(rows, line.of(s).judged(verdict.Right))
			}
		}
		for _, c := range r.challenges {
			if outcome := c.outcome(s.id); outcome != "" {
				line := c.row("attempt")
				line["Answer"] = outcome
				rows = append(rows, line.of(s).judged(outcome == solved))
			}
		}
	}
	return rows
}

func (line row) of(s *student) row {
	line["Student"], line["Student number"] = s.label, s.Number
	return line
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

func (c *challenge) row(kind string) row {
	return row{"Kind": kind, "Step": strconv.Itoa(c.number), "Question": c.Heading}
}

func (q *question) row(kind, choice string) row {
	line := row{"Kind": kind, "Question": q.Question.Text, "Answer": q.Question.Label(choice), "Rule id": q.Question.Rule}
	if q.Step != 0 {
		line["Step"] = strconv.Itoa(q.Step)
	}
	return line
}

func (c column) row() row {
	asked := c.Question
	line := c.question.row("question", asked.Answer).scored(c.votes, c.right)
	line["Rule"] = asked.Explanation
	if c.wrong != "" {
		line["Commonest wrong answer"], line["Its votes"] = asked.Label(c.wrong), strconv.Itoa(c.tally[c.wrong])
	}
	var tally []string
	atFirst := 0
	for _, choice := range asked.Choices {
		atFirst += c.firstTally[choice]
		if votes := c.tally[choice]; votes > 0 {
			tally = append(tally, fmt.Sprintf("%s (%d)", asked.Label(choice), votes))
		}
	}
	line["Tally"] = strings.Join(tally, " | ")
	if c.SecondVote {
		line["Answered at first"], line["Right at first"] = strconv.Itoa(atFirst), strconv.Itoa(c.firstTally[asked.Answer])
	}
	return line
}

// formula finds where a spreadsheet would begin one: at the start of a cell, which in
// many countries is also after a semicolon.
var formula = regexp.MustCompile(`(^|[;\t\r\n])([\s\pZ\pC"]*[-=+@－＝＋＠])`)

// encodeCSV puts an apostrophe before whatever a spreadsheet would run.
func encodeCSV(table [][]string) []byte {
	for _, cells := range table {
		for i, cell := range cells {
			if strings.ContainsAny(cell, "-=+@－＝＋＠") {
				cells[i] = formula.ReplaceAllString(cell, "$1'$2")
			}
		}
	}
	var out bytes.Buffer
	writer := csv.NewWriter(&out)
	writer.UseCRLF = true
	_ = writer.WriteAll(table) // A buffer takes all that is written.
	return out.Bytes()
}
