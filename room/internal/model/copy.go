package model

import (
	"maps"
	"reflect"
)

// States share their maps, so these helpers copy a map before they change it.

func replace[T any](field, with *T) {
	if with != nil {
		*field = *with
	}
}

// grown is a copy of m that may be written to.
func grown[K comparable, V any](m map[K]V) map[K]V {
	if m == nil {
		return map[K]V{}
	}
	return maps.Clone(m)
}

// diffMap lists the keys whose values differ, with nil for those that are gone.
func diffMap[V comparable](from, to map[string]V) map[string]*V {
	diff := map[string]*V{}
	for key, value := range to {
		if old, ok := from[key]; !ok || old != value {
			diff[key] = new(value)
		}
	}
	for key := range from {
		if _, ok := to[key]; !ok {
			diff[key] = nil
		}
	}
	return diff
}

// patchMap undoes diffMap, leaving m as it was.
func patchMap[V any](m map[string]V, diff map[string]*V) map[string]V {
	if len(diff) == 0 {
		return m
	}
	m = grown(m)
	for key, value := range diff {
		if value == nil {
			delete(m, key)
		} else {
			m[key] = *value
		}
	}
	return m
}

// merged returns m with more added, leaving m as it was.
func merged[K comparable, V any](m, more map[K]V) map[K]V {
	if len(more) == 0 {
		return m
	}
	m = grown(m)
	maps.Copy(m, more)
	return m
}

// unlessZero keeps a part that was never set out of a snapshot.
func unlessZero[T any](value T) *T {
	if reflect.ValueOf(value).IsZero() {
		return nil
	}
	return &value
}
