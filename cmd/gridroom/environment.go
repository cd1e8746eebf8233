package main

import (
	"os"
	"strings"
)

// tidyEnvironment makes a blank GRIDROOM_* variable mean its default, and takes off
// the space or carriage return that an edited .env file leaves around a value.
// A blank create key stays, so that serve can warn of it.
func tidyEnvironment() {
	for _, setting := range os.Environ() {
		name, value, _ := strings.Cut(setting, "=")
		if !strings.HasPrefix(name, "GRIDROOM_") {
			continue
		}
		if value = strings.TrimSpace(value); value == "" && name != createKeyVariable {
			_ = os.Unsetenv(name)
		} else {
			_ = os.Setenv(name, value)
		}
	}
}
