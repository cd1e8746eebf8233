package check

import (
	"slices"
	"testing"
)

// lessonStory is story's poll as a question that Bob got right, and a challenge that he won and Cy did not.
func lessonStory() *Record {
	record := story()
	record.setTally(`{"a":0,"d":1},"answer":"d"`)
	group := func(member string, diffs ...string) *Record {
		return history(`{"lesson":{"step":2},"challenge":{},"status":"playing","roles":{"`+member+`":{}}}`, diffs...)
	}
	record.Groups = []*Record{group("bob", `{"status":"won"}`, `{"status":"playing"}`), group("cy")}
	record.Results = &Results{
		Questions:  []Question{{ID: 3, Answer: "d", Tally: map[string]int{"a": 0, "d": 1}, Votes: 1, Right: 1}},
		Challenges: []Challenge{{Step: 2, Students: 2, Solved: 1}},
		Students:   []Student{{"bob", []string{"d"}}, {"cy", []string{""}}},
	}
	return record
}

func TestReportsAreHeldToWhatHappened(t *testing.T) {
	if report := Check(lessonStory()); len(report.Violations) > 0 || report.Answers != 1 || report.Solved != 1 {
		t.Fatal(report, report.Violations)
	}
	for name, doctor := range map[string]func(*Results){
		"a question is missing":       func(r *Results) { r.Questions = nil },
		"another answer is right":     func(r *Results) { r.Questions[0].Answer = "a" },
		"a vote counts twice":         func(r *Results) { r.Questions[0].Tally["d"] = 2 },
		"too few were right":          func(r *Results) { r.Questions[0].Right = 0 },
		"an earlier vote is reported": func(r *Results) { r.Students[0].Answers[0] = "a" },
		"answers are swapped":         func(r *Results) { r.Students[0].ID, r.Students[1].ID = "cy", "bob" },
		"a student is missing":        func(r *Results) { r.Students = r.Students[1:] },
		"a restart forgets a win":     func(r *Results) { r.Challenges[0].Solved = 0 },
	} {
		record := lessonStory()
		if doctor(record.Results); !Check(record).Broke(ReportsAddUp) {
			t.Errorf("%s: it passed", name)
		}
	}
}

func TestHomeworkReportsTheFirstAnswer(t *testing.T) {
	for reported, broken := range map[string]bool{"a": false, "d": true} {
		record := history(`{"lesson":{"pace":"own"}}`)
		own := history(`{"lesson":{"pace":"own"},"roles":{"bob":{}}}`,
			`{"poll":{"id":1,"step":1,"open":true}}`, `{"poll":{"open":false,"answer":"d","tally":{"a":1}}}`,
			`{"poll":{"id":3,"open":true,"answer":null,"tally":null}}`, `{"poll":{"open":false,"answer":"d","tally":{"d":1}}}`)
		own.Connections = []Connection{{Member: "bob", Events: []Event{
			sent(1, Request{Type: "vote", ID: "first", Poll: 1, Choice: "a"}), ack(2, "first", 2),
			sent(3, Request{Type: "vote", ID: "second", Poll: 3, Choice: "d"}), ack(4, "second", 4),
		}}}
		tally := map[string]int{reported: 1}
		record.Groups, record.Results = []*Record{own}, &Results{
			Questions: []Question{{ID: 1, Step: 1, Answer: "d", Tally: tally, Votes: 1, Right: tally["d"]}},
			Students:  []Student{{"bob", []string{reported}}},
		}
		if report := Check(record); report.Broke(ReportsAddUp) != broken {
			t.Errorf("reporting %s: %v", reported, report.Violations)
		}
	}
}

func TestOnlyAnOpenHomeworkCanBeOpenedWithoutAChange(t *testing.T) {
	log := []Entry{{Seq: 1, Type: "set_name"}, {Seq: 2, Type: "breakout_close"}, {Seq: 3, Type: "breakout_open"}}
	reopening := &request{Request: &Request{Type: "breakout_open"}}
	for pace, missing := range map[string][]bool{"own": {false, true, false}, "class": {true, true, true}} {
		c := checker{Record: &Record{Log: log, Start: parse(`{"lesson":{"pace":"` + pace + `"}}`)}}
		for i, want := range missing {
			if got := c.isMissingAt(reopening, log[i].Seq); got != want {
				t.Errorf("at the %s pace, after change %d: missing is %v", pace, log[i].Seq, got)
			}
		}
	}
}

func TestAStepThatIsAskedAgainCountsOnce(t *testing.T) {
	chose := func(choice string) ballot { return ballot{last: &request{Request: &Request{Choice: choice}}} }
	step := revealed{askings: []asking{
		{{"ann": chose("b")}, {"ann": chose("a"), "bob": chose("a")}},
		{{"ann": chose("c"), "bob": chose("c"), "cy": chose("c")}},
	}}
	for member, want := range map[string][]string{"ann": {"b"}, "bob": {"a"}, "cy": {"", "c"}, "dee": {""}} {
		allowed := slices.DeleteFunc([]string{"", "a", "b", "c"}, func(choice string) bool { return !step.allows(member, choice) })
		if !slices.Equal(allowed, want) {
			t.Errorf("%s may be reported as choosing %q, want %q", member, allowed, want)
		}
	}
}

func TestAReportLeavesOutOnlyABreakoutThatAFailoverTookBack(t *testing.T) {
	for name, c := range map[string]struct {
		change    string
		failovers []Failover
		broken    bool
	}{
		"it was taken back":     {`{"lesson":{"step":3}}`, []Failover{{}}, false},
		"it survived":           {`{"breakout":{"id":1}}`, []Failover{{}}, true},
		"there was no failover": {`{"lesson":{"step":3}}`, nil, true},
	} {
		record := history(`{"lesson":{"step":2}}`, c.change)
		group := history(`{"lesson":{"step":2},"challenge":{},"roles":{"bob":{}}}`)
		record.Code, group.Code = "ABCDEF", "ABCDEF.1.1"
		record.Groups, record.Failovers, record.Results = []*Record{group}, c.failovers, &Results{}
		if report := Check(record); report.Broke(ReportsAddUp) != c.broken {
			t.Errorf("%s: %v", name, report.Violations)
		}
	}
}
