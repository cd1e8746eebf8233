package check

import "maps"

// Merge applies a JSON Merge Patch (RFC 7396), and changes neither argument.
func Merge(target, patch State) State {
	merged := make(State, len(target))
	maps.Copy(merged, target)
	for name, value := range patch {
		switch value := value.(type) {
		case nil:
			delete(merged, name)
		case State:
			inner, _ := merged[name].(State)
			merged[name] = Merge(inner, value)
		default:
			merged[name] = value
		}
	}
	return merged
}
