package client

import (
	"encoding/json"
	"testing"

	jsonpatch "github.com/evanphx/json-patch/v5"
	"pgregory.net/rapid"
)

func objects(depth int, nulls bool) *rapid.Generator[object] {
	leaves := []any{"log", 3.0, true, []any{"w", "a"}}
	if nulls {
		leaves = append(leaves, nil)
	}
	values := rapid.SampledFrom(leaves)
	if depth > 0 {
		values = rapid.OneOf(values, objects(depth-1, nulls).AsAny())
	}
	return rapid.MapOf(rapid.SampledFrom([]string{"a", "b", "c"}), values)
}

func TestMergeAgreesWithAnIndependentLibrary(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		target, patch := objects(3, false).Draw(t, "target"), objects(3, true).Draw(t, "patch")
		targetJSON, _ := json.Marshal(target)
		patchJSON, _ := json.Marshal(patch)
		want, err := jsonpatch.MergePatch(targetJSON, patchJSON)
		if err != nil {
			t.Fatal(err)
		}
		got, _ := json.Marshal(merge(target, patch))
		if !jsonpatch.Equal(got, want) {
			t.Fatalf("got %s, want %s", got, want)
		}
	})
}
