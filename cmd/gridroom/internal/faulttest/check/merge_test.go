package check

import (
	"encoding/json"
	"reflect"
	"testing"
)

func parse(text string) (state State) {
	if err := json.Unmarshal([]byte(text), &state); err != nil {
		panic(err)
	}
	return state
}

func TestMerge(t *testing.T) {
	for _, c := range []struct{ target, patch, want string }{
		{`{"seat":1}`, `{"seat":2,"poll":3}`, `{"seat":2,"poll":3}`},
		{`{"seat":1,"poll":3}`, `{"poll":null,"absent":null}`, `{"seat":1}`},
		{`{"rows":{"0":"~","1":"~"}}`, `{"rows":{"1":"L"}}`, `{"rows":{"0":"~","1":"L"}}`},
		{`{"queue":[{"id":1},2]}`, `{"queue":[{"name":3}]}`, `{"queue":[{"name":3}]}`},
		{`{"poll":"none"}`, `{"poll":{"id":1,"tally":null}}`, `{"poll":{"id":1}}`},
		{`{"poll":{"id":1}}`, `{"poll":false}`, `{"poll":false}`},
		{`{"poll":{"id":1}}`, `{"poll":{"id":null}}`, `{"poll":{}}`},
	} {
		target := parse(c.target)
		if got := Merge(target, parse(c.patch)); !reflect.DeepEqual(got, parse(c.want)) {
			t.Errorf("%s with %s = %v, want %s", c.target, c.patch, got, c.want)
		}
		if !reflect.DeepEqual(target, parse(c.target)) {
			t.Errorf("%s changed its target to %v", c.patch, target)
		}
	}
}
