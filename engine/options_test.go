package engine_test

import (
	"encoding/json"
	"math"
	"testing"

	"gridroom/engine"
)

var info = engine.Info{Name: "toy", Options: []engine.OptionInfo{
	{Name: "seed", Kind: "integer", Max: 1 << 53},
	{Name: "kind", Kind: "boolean"},
	{Name: "mines", Kind: "choice", Choices: []string{"on", "off"}},
}}

func TestEverySpellingOfAnIntegerIsAnInt64(t *testing.T) {
	for given, want := range map[any]int64{
		7: 7, int64(7): 7, 7.0: 7, json.Number("7.0"): 7, json.Number("7e2"): 700, json.Number("9007199254740992"): 1 << 53,
	} {
		if got, err := info.CheckOptions(engine.Options{"seed": given}); err != nil || got["seed"] != want {
			t.Errorf("%#v gave %#v, %v", given, got, err)
		}
	}
}

func TestBadValuesAreNamed(t *testing.T) {
	const notASeed = "seed must be a whole number from 0 to 9007199254740992"
	for _, c := range []struct {
		name   string
		values []any
		want   string
	}{
		{
			"seed",
			[]any{-1, 7.5, "7", nil, math.NaN(), 1e300, json.Number("9007199254740993"), json.Number("1e999999999"), json.Number("0.5")},
			notASeed,
		},
		{"kind", []any{"yes", 1}, "kind must be true or false"},
		{"mines", []any{"ON", true, []any{"on"}}, "mines must be on or off"},
		{"speed", []any{1}, `toy has no option "speed"; it takes seed, kind, mines`},
	} {
		for _, value := range c.values {
			if _, err := info.CheckOptions(engine.Options{c.name: value}); err == nil || err.Error() != c.want {
				t.Errorf("%s %#v gave %v", c.name, value, err)
			}
		}
	}
}
