//go:build !windows

package main

import (
	"os"

	"golang.org/x/term"
)

// takesEscapes reports whether a file is a terminal that obeys escape sequences.
func takesEscapes(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }
