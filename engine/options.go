package engine

import (
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"math/big"
	"slices"
	"strings"
)

// Options are a game's options by name. In a State each value is an int64, a
// bool or a string. As input, a whole float64, an int or a json.Number also
// stands for an integer.
type Options map[string]any

// OptionInfo describes one option of a game. Pages make a field of it, and the command line a flag.
type OptionInfo struct {
	Name    string `json:"name"`
	Summary string `json:"summary"`
	// Kind is "integer", "boolean" or "choice".
	Kind    string   `json:"kind"`
	Choices []string `json:"choices,omitempty"`
	Min     int64    `json:"min,omitempty"`
	Max     int64    `json:"max,omitempty"`
	Default any      `json:"default,omitempty"`
}

// Option finds one of the game's options by its name.
func (i Info) Option(name string) (OptionInfo, bool) {
	for _, option := range i.Options {
		if option.Name == name {
			return option, true
		}
	}
	return OptionInfo{}, false
}

// CheckOptions returns the given options, each as an int64, a bool or a string. It
// fills in no defaults, so that a caller can tell what was asked for.
func (i Info) CheckOptions(given Options) (Options, error) {
	checked := Options{}
	for _, name := range slices.Sorted(maps.Keys(given)) {
		option, known := i.Option(name)
		if !known {
			return nil, unknownOption(i, name)
		}
		value, err := checkOption(option, given[name])
		if err != nil {
			return nil, err
		}
		checked[name] = value
	}
	return checked, nil
}

// OptionOr is a checked option's value, or fallback if it was not given.
func OptionOr[T int64 | bool | string](checked Options, name string, fallback T) T {
	if value, ok := checked[name].(T); ok {
		return value
	}
	return fallback
}

func unknownOption(info Info, name string) error {
	var names []string
	for _, option := range info.Options {
		names = append(names, option.Name)
	}
	if len(names) == 0 {
		return fmt.Errorf("%s has no option %.24q; it takes none", info.Name, name)
	}
	return fmt.Errorf("%s has no option %.24q; it takes %s", info.Name, name, strings.Join(names, ", "))
}

func checkOption(option OptionInfo, value any) (any, error) {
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
