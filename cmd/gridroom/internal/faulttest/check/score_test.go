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
			`{"match":{"phase":"run","turn":"ann","builds":[{"by":"bob"}],`+c.edit+`}}`,
			`{"match":{"phase":"between","results":[{"outcome":"won"}],`+c.win+`}}`,
		))
		if report.Broke(ScoresAddUp) != c.broken || report.Points == 0 {
			t.Errorf("%s: %v", name, report.Violations)
		}
	}
}

func TestWavesAndTieBreaksAreWorkedOutAgain(t *testing.T) {
	const first = `{"by":"bob","move":4,"row":1,"added":2}`
	for name, c := range map[string]struct {
		ready, scores, end string
		broken             bool
	}{
		"a choice that scores as if alone": {`"cy"`, `"cy":2`, `"tie_break":"cy","scores":{"cy":3}`, false},
		"a late edit that scores so too":   {``, `"cy":2`, `"status":"over"`, true},
		"a tie-break for one who trails":   {`"cy"`, `"cy":2`, `"tie_break":"ann","scores":{"ann":1}`, true},
		"a tie-break with no tie":          {``, `"cy":0`, `"tie_break":"bob","scores":{"bob":3}`, true},
	} {
		report := Check(history(`{}`,
			`{"match":{"id":1,"contestants":[{"id":"ann"},{"id":"bob"},{"id":"cy"}],"phase":"build","turn":"bob","par":10}}`,
			`{"match":{"turn":"cy","ready":[`+c.ready+`],"par":12,"builds":[`+first+`],"scores":{"bob":2}}}`,
			`{"match":{"builds":[`+first+`,{"by":"cy","move":4,"added":2}],"scores":{`+c.scores+`}}}`,
			`{"match":{`+c.end+`}}`,
		))
		if report.Broke(ScoresAddUp) != c.broken {
			t.Errorf("%s: %v", name, report.Violations)
		}
	}
}
