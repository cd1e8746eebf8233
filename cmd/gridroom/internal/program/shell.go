package program

import (
	"fmt"
	"os/exec"
	"regexp"
	"runtime"
	"strings"
)

// Quote makes one word for a POSIX shell, or on Windows for PowerShell.
func Quote(word string) string {
	plain, apostrophe := "_-./:=+@", `'\''`
	if runtime.GOOS == "windows" {
		plain, apostrophe = `_-./:=+\`, "''"
	}
	special := func(r rune) bool {
		return (r < 'a' || r > 'z') && (r < 'A' || r > 'Z') && (r < '0' || r > '9') && !strings.ContainsRune(plain, r)
	}
	if word != "" && !strings.ContainsFunc(word, special) {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", apostrophe) + "'"
}

// forPrintf spells text within the quotes of printf's format.
var forPrintf = strings.NewReplacer("\n", `\n`, `\`, `\\`, "%", "%%", "'", `'\''`)

// Piped is a shell command that gives lines of input to a command line.
func Piped(input, command string) string {
	if runtime.GOOS == "windows" {
		return "'" + strings.NewReplacer("\n", "','", "'", "''").Replace(strings.TrimSuffix(input, "\n")) + "' | & " + command
	}
	format := forPrintf.Replace(input)
	if rest, dashed := strings.CutPrefix(format, "-"); dashed {
		format = `\055` + rest // A dash would begin an option.
	}
	return "printf '" + format + "' | " + command
}

// Bounded is Piped for a program that would not stop by itself. It shows so many
// lines of the output, or if lines is 0, as much as fills a screen.
func Bounded(input, command string, lines int) string {
	if runtime.GOOS == "windows" {
		return fmt.Sprint(Piped(input, command), " | Select-Object -First ", max(lines, 25))
	}
	if runtime.GOOS == "linux" {
		command = "timeout 10 " + command
	}
	if lines == 0 {
		return Piped(input, command) + " | head -c 2000"
	}
	return fmt.Sprint(Piped(input, command), " | head -n ", lines)
}

var (
	shellWord = regexp.MustCompile(`(?:"[^"]*"|'[^']*'|\S)+`)
	quoted    = regexp.MustCompile(`"([^"]*)"|'([^']*)'`)
)

// Words splits a command line at the spaces that are not in quotes. A backslash is
// an ordinary character, as it must be in a Windows path.
func Words(line string) []string {
	words := shellWord.FindAllString(line, -1)
	for i, word := range words {
		words[i] = quoted.ReplaceAllString(word, "$1$2")
	}
	return words
}

// Command is Words, unless the whole line is one program's path, whose quotes the shell has taken off.
func Command(line string) []string {
	if _, err := exec.LookPath(line); err == nil {
		return []string{line}
	}
	return Words(line)
}

// Shell is the command that gives a line to the system's shell.
func Shell(line string) []string {
	if runtime.GOOS == "windows" {
		return []string{"cmd", "/C", line}
	}
	return []string{"/bin/sh", "-c", line}
}
