package main

import (
	"testing"
	"time"
)

func TestRetentionIsInDaysOrAnyUnitOfADuration(t *testing.T) {
	for text, want := range map[string]time.Duration{"7d": 168 * time.Hour, "2160h": 2160 * time.Hour, "1m30s": 90 * time.Second} {
		var got days
		if err := got.UnmarshalText([]byte(text)); err != nil || time.Duration(got) != want {
			t.Errorf("%s is %v (%v), not %v", text, time.Duration(got), err, want)
		}
	}
	// The last would overflow to about a day, and so expire rooms that were meant to stay.
	for _, text := range []string{"30", "d", "-1d", "3w", "213505d"} {
		if new(days).UnmarshalText([]byte(text)) == nil {
			t.Errorf("%s was accepted", text)
		}
	}
}
