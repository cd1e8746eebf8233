package main

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/alecthomas/kong"
)

// harmOfDefault says what may follow if a variable that was meant to have a value gets its default.
var harmOfDefault = map[string]string{
	"GRIDROOM_LISTEN":       "serve every network that this machine is on",
	"GRIDROOM_DATA":         "use another store",
	"GRIDROOM_REDIS":        "use another store",
	"GRIDROOM_REDIS_PREFIX": "use another installation's rooms",
	"GRIDROOM_RETENTION":    "delete rooms early",
	"GRIDROOM_HISTORY":      "drop rooms' history",
}

// tidyEnvironment makes a blank GRIDROOM_* variable mean its default, and returns the names of those.
// It also takes off the space or carriage return that an edited .env file leaves around a value.
// A blank create key stays, so that serve can refuse it.
func tidyEnvironment() (blank []string) {
	for _, setting := range os.Environ() {
		name, value, _ := strings.Cut(setting, "=")
		if !strings.HasPrefix(name, "GRIDROOM_") {
			continue
		}
		if value = strings.TrimSpace(value); value == "" && name != createKeyVariable {
			_ = os.Unsetenv(name)
			blank = append(blank, name)
		} else {
			_ = os.Setenv(name, value)
		}
	}
	return blank
}

// refuseHarmfulBlanks looks at the variables that the command reads, and that no flag overrides.
// A blank one is often what a shell or Compose has made of a $NAME that it does not know.
func refuseHarmfulBlanks(command *kong.Context, blank []string) error {
	for _, flag := range command.Flags() {
		given := slices.ContainsFunc(command.Path, func(step *kong.Path) bool { return step.Flag == flag })
		for _, name := range flag.Envs {
			if harm := harmOfDefault[name]; harm != "" && !given && slices.Contains(blank, name) {
				return fmt.Errorf("%s is blank, and its default may %s: give it a value, or to have the default, delete its line", name, harm)
			}
		}
	}
	return nil
}
