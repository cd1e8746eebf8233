package main

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"
)

// days is a duration that may also be written as a whole number of days.
type days time.Duration

func (d *days) UnmarshalText(text []byte) error {
	const day = 24 * time.Hour
	number, inDays := strings.CutSuffix(string(text), "d")
	if n, err := strconv.ParseUint(number, 10, 64); inDays && err == nil && n <= uint64(math.MaxInt64/day) {
		*d = days(time.Duration(n) * day)
		return nil
	}
	duration, err := time.ParseDuration(string(text))
	if err != nil {
		return fmt.Errorf("expected a time such as 90d or 12h, found %q", text)
	}
	*d = days(duration)
	return nil
}
