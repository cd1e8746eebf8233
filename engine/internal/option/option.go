// Package option checks a game's options against their descriptions.
package option

import (
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"math/big"
	"slices"
	"strings"

	"gridroom/engine"
)

// Check returns the given options, each as an int64, a bool or a string. It
// fills in no defaults, so that a caller can tell what was asked for.
func Check(info engine.Info, given engine.Options) (engine.Options, error) {
	checked := engine.Options{}
	for _, name := range slices.Sorted(maps.Keys(given)) {
		i := slices.IndexFunc(info.Options, func(o engine.OptionInfo) bool { return o.Name == name })
		if i < 0 {
			return nil, unknown(info, name)
		}
		value, err := check(info.Options[i], given[name])
		if err != nil {
			return nil, err
		}
		checked[name] = value
	}
	return checked, nil
}

// Get is a checked option's value, or fallback if it was not given.
func Get[T int64 | bool | string](checked engine.Options, name string, fallback T) T {
	if value, ok := checked[name].(T); ok {
		return value
	}
	return fallback
}

func unknown(info engine.Info, name string) error {
	var names []string
	for _, option := range info.Options {
		names = append(names, option.Name)
	}
	if len(names) == 0 {
		return fmt.Errorf("%s has no option %.24q; it takes none", info.Name, name)
	}
	return fmt.Errorf("%s has no option %.24q; it takes %s", info.Name, name, strings.Join(names, ", "))
}

func check(option engine.OptionInfo, value any) (any, error) {
	switch option.Kind {
	case "boolean":
		if _, ok := value.(bool); !ok {
			return nil, fmt.Errorf("%s must be true or false", option.Name)
		}
	case "choice":
		if choice, _ := value.(string); !slices.Contains(option.Choices, choice) {
			return nil, fmt.Errorf("%s must be %s", option.Name, strings.Join(option.Choices, " or "))
		}
	default:
		number, ok := integer(value)
		if !ok || number < option.Min || number > option.Max {
			return nil, fmt.Errorf("%s must be a whole number from %d to %d", option.Name, option.Min, option.Max)
		}
		return number, nil
	}
	return value, nil
}

func integer(value any) (int64, bool) {
	switch number := value.(type) {
	case int:
		return int64(number), true
	case int64:
		return number, true
	case float64:
		return int64(number), number == math.Trunc(number) && math.Abs(number) <= 1<<53
	case json.Number:
		// JSON may spell a whole number as 10.0 or 1e3; a float64 would round 2^53+1 into range.
		if rough, err := number.Float64(); err != nil || math.Abs(rough) > 1<<54 {
			return 0, false
		}
		exact, _, err := big.ParseFloat(number.String(), 10, 128, big.ToZero)
		if err != nil {
			return 0, false
		}
		whole, accuracy := exact.Int64()
		return whole, accuracy == big.Exact
	}
	return 0, false
}
