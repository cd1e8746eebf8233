package view

import (
	"reflect"
	"slices"
)

// Doc is a JSON object. Its values are Docs, []Doc, []string, [][]string, []int, [][2]int and scalars.
type Doc = map[string]any

// mergePatch returns the JSON Merge Patch that turns one Doc into another.
func mergePatch(from, to Doc) Doc {
	patch := Doc{}
	for key := range from {
		if _, kept := to[key]; !kept {
			patch[key] = nil
		}
	}
	for key, value := range to {
		oldDoc, wasDoc := from[key].(Doc)
		if doc, isDoc := value.(Doc); isDoc && wasDoc {
			if inner := mergePatch(oldDoc, doc); len(inner) > 0 {
				patch[key] = inner
			}
		} else if !sameLeaf(from[key], value) {
			patch[key] = value
		}
	}
	return patch
}

func sameLeaf(old, value any) bool {
	switch value := value.(type) {
	case []string:
		list, ok := old.([]string)
		return ok && slices.Equal(list, value)
	case []int, [][2]int, [][]string:
		return reflect.DeepEqual(old, value)
	case []Doc:
		list, ok := old.([]Doc)
		return ok && slices.EqualFunc(list, value, func(a, b Doc) bool { return len(mergePatch(a, b)) == 0 })
	default:
		return old == value
	}
}

// setIf leaves out a zero value, because the protocol has no null.
func setIf[T comparable](doc Doc, key string, value T) {
	var zero T
	if value != zero {
		doc[key] = value
	}
}

func docOf[V any](values map[string]V) Doc {
	doc := make(Doc, len(values))
	for key, value := range values {
		doc[key] = value
	}
	return doc
}
