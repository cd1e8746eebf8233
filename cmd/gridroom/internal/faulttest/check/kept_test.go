package check

import "testing"

func TestAnAcknowledgedAnswerMustStayInTheReport(t *testing.T) {
	// Bob never hears of his first vote, is told of his second, and then goes back for a third.
	record := &Record{Groups: []*Record{{Connections: []Connection{
		{Member: "bob", Events: []Event{snapshot(1, 3, `{"poll":{"id":3,"step":2}}`), sent(2, vote("unheard", "a"))}},
		{Member: "bob", Events: []Event{
			snapshot(10, 3, `{"poll":{"id":3,"step":2}}`), sent(11, vote("told", "b")), ack(12, "told", 4),
			patch(20, 3, 6, `{"poll":{"id":6}}`), sent(21, Request{Type: "vote", ID: "again", Poll: 6, Choice: "c"}), ack(22, "again", 7),
		}},
	}}}}
	answering := func(choice string) Results {
		return Results{Questions: []Question{{Step: 1}, {Step: 2}}, Students: []Student{{"bob", []string{"b", choice}}}}
	}
	for name, test := range map[string]struct {
		results   Results
		failovers []Failover
		broken    bool
	}{
		"the acknowledged vote": {results: answering("b")},
		"an earlier one":        {results: answering("a")},
		"a later one":           {results: answering("c"), broken: true},
		"no answer":             {results: answering(""), broken: true},
		"no student":            {results: Results{Questions: []Question{{Step: 2}}}, broken: true},
		"no question":           {results: Results{Students: []Student{{ID: "bob"}}}, broken: true},
		"one after a loss":      {results: answering("c"), failovers: []Failover{{From: second(0), To: second(15), Lossy: true}}},
		"none after a loss of one": {
			results: answering(""), failovers: []Failover{{From: second(0), To: second(15), Lossy: true}}, broken: true,
		},
	} {
		record.Results, record.Failovers = &test.results, test.failovers
		if report := Answers(record); report.Broke(AnswersKept) != test.broken || report.Kept != 1 {
			t.Errorf("%s: %v, %v", name, report, report.Violations)
		}
	}
}
