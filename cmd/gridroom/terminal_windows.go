package main

import (
	"os"

	"golang.org/x/sys/windows"
)

// takesEscapes reports whether a file is a terminal that obeys escape sequences.
// A classic console prints them as they are until it is asked not to.
func takesEscapes(file *os.File) bool {
	var mode uint32
	console := windows.Handle(file.Fd())
	return windows.GetConsoleMode(console, &mode) == nil &&
		windows.SetConsoleMode(console, mode|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING) == nil
}
