package check

import "testing"

func history(start string, diffs ...string) *Record {
	record := &Record{Start: parse(start)}
	for i, diff := range diffs {
		record.Log = append(record.Log, Entry{Seq: uint64(i + 1)})
		record.Patches = append(record.Patches, Message{From: uint64(i), Seq: uint64(i + 1), Diff: parse(diff)})
	}
	return record
}

func TestScoresAreWorkedOutAgain(t *testing.T) {
	for name, c := range map[string]struct {
		edit, win string
		broken    bool
	}{
		"sound scores":              {`"par":12,"scores":{"bob":2}`, `"wasted":4,"lives_lost":1,"scores":{"ann":13}`, false},
		"the caps":                  {`"par":19,"scores":{"bob":5}`, `"wasted":40,"scores":{"ann":5}`, false},
		"an edit that counts twice": {`"par":12,"scores":{"bob":4}`, `"scores":{"ann":20}`, true},
		"an edit past the cap":      {`"par":19,"scores":{"bob":9}`, `"scores":{"ann":20}`, true},
		"points for the wrong one":  {`"par":12,"scores":{"ann":2}`, `"scores":{"ann":22}`, true},
		"a win that is not scored":  {`"par":10`, `"wasted":0`, true},
		"a life that costs nothing": {`"par":10`, `"lives_lost":1,"scores":{"ann":20}`, true},
	} {
		report := Check(history(`{}`,
			`{"match":{"id":1,"contestants":[{"id":"ann"},{"id":"bob"}],"phase":"build","turn":"bob","par":10,"results":[]}}`,
			`{"match":{"phase":"run","turn":"ann",`+c.edit+`}}`,
			`{"match":{"phase":"between","results":[{"outcome":"won"}],`+c.win+`}}`,
		))
		if report.Broke(ScoresAddUp) != c.broken || report.Points == 0 {
			t.Errorf("%s: %v", name, report.Violations)
		}
	}
}
