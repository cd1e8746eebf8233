package main

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/alecthomas/kong"

	"gridroom/engine"
)

// optionFlags has a flag for each option that any game describes in its Info.
// Games may share an option's name, so a flag's text is kept as it was typed until
// the game is known.
type optionFlags struct {
	// Plugins holds a pointer to one struct, with a field for each flag. Kong reads flags only from structs.
	kong.Plugins
}

// flagInfo is what the games say about the options of one name.
type flagInfo struct {
	name, placeholder string
	help              []string
	// takesValue is false if the option is a boolean in every game that has it.
	takesValue bool
}

func newOptionFlags(games []engine.Game) optionFlags {
	var fields []reflect.StructField
	for i, flag := range flagsOf(games) {
		kind := reflect.TypeFor[*bool]()
		if flag.takesValue {
			kind = reflect.TypeFor[*string]()
		}
		// Kong takes a dollar sign in help for a variable, unless it is doubled.
		help := strings.ReplaceAll(strings.Join(flag.help, " "), "$", "$$")
		tag := fmt.Sprintf("name:%q placeholder:%q help:%q", flag.name, flag.placeholder, help)
		fields = append(fields, reflect.StructField{Name: fmt.Sprint("Option", i), Type: kind, Tag: reflect.StructTag(tag)})
	}
	return optionFlags{kong.Plugins{reflect.New(reflect.StructOf(fields)).Interface()}}
}

func flagsOf(games []engine.Game) []flagInfo {
	var flags []flagInfo
	for _, game := range games {
		for _, option := range game.Info().Options {
			i := slices.IndexFunc(flags, func(flag flagInfo) bool { return flag.name == option.Name })
			if i < 0 {
				i = len(flags)
				flags = append(flags, flagInfo{name: option.Name})
			}
			flags[i].add(game.Info(), option)
		}
	}
	return flags
}

func (f *flagInfo) add(game engine.Info, option engine.OptionInfo) {
	help := fmt.Sprintf("%s (%s", option.Summary, game.Name)
	placeholder := strings.Join(option.Choices, "|")
	if option.Kind == "integer" {
		help += fmt.Sprintf(", from %d to %d", option.Min, option.Max)
		placeholder = "N"
	}
	if f.help != nil && f.placeholder != placeholder {
		placeholder = "VALUE"
	}
	f.help = append(f.help, help+").")
	f.placeholder = placeholder
	f.takesValue = f.takesValue || option.Kind != "boolean"
}

// given returns the options that were typed, each as the kind of value that the game
// expects. Whether the game has them, and whether they are in range, is for the game to say.
func (f optionFlags) given(game engine.Info) (engine.Options, error) {
	options := engine.Options{}
	for field, value := range reflect.ValueOf(f.Plugins[0]).Elem().Fields() {
		if value.IsNil() {
			continue
		}
		name, text := field.Tag.Get("name"), fmt.Sprint(value.Elem())
		var err error
		switch option, _ := game.Option(name); option.Kind {
		case "integer":
			options[name], err = strconv.ParseInt(text, 0, 64)
			if err != nil {
				return nil, statusError{2, fmt.Errorf("--%s must be a whole number, not %q", name, text)}
			}
		case "boolean":
			options[name], err = strconv.ParseBool(text)
			if err != nil {
				return nil, statusError{2, fmt.Errorf("--%s must be true or false, not %q", name, text)}
			}
		default:
			options[name] = text
		}
	}
	return options, nil
}
