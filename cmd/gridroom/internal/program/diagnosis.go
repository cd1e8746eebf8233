package program

import (
	"regexp"
	"strings"
)

// linesWith matches each whole line that has one of some patterns in it.
func linesWith(patterns ...string) *regexp.Regexp {
	return regexp.MustCompile(`(?m)^.*(?:` + strings.Join(patterns, "|") + `).*$`)
}

var (
	// sanitizerLine is a memory or arithmetic fault, which the program may have survived.
	sanitizerLine = linesWith(`: runtime error: `, `SUMMARY: (?:Address|Memory|UndefinedBehavior)Sanitizer: [^\d]`, `Runtime error: `)
	// dyingLine is the last word of C's and other languages' libraries.
	dyingLine = linesWith(
		`ERROR: AddressSanitizer`, `Exception in thread`, `terminate called`, `Assertion .*failed`, `stack smashing`,
		`Segmentation fault`, `panicked at`, `Unhandled [eE]xception`, `^panic: `, `^fatal error: `,
		`^[\w.]*(?:Error|Exception|\.error)(?:: |\r?$)`,
	)
	// pythonPlace is a line of a traceback, whose last is where the fault was.
	pythonPlace = regexp.MustCompile(`File "[^"]+", line \d+`)
	// neverStarted is an interpreter or a loader saying that it has nothing to run.
	neverStarted = linesWith(
		`(?i)can't open`, `cannot open`, `cannot find`, `could not find`, `no such file`, `not found`, `unable to access`,
		`permission denied`, `SyntaxError`, `IndentationError`, `TabError`, `ModuleNotFoundError`, `compilation failed`,
		`\.go:\d+:\d+: `,
	)
	// terminalLine is a library or a program saying that its input is not a terminal.
	terminalLine = linesWith(
		`(?i)inappropriate ioctl`, `not a (?:tty|terminal|typewriter)`, `(?:needs|requires|in) an? (?:interactive )?terminal`,
		`termios\.error`, `curses\.error`, `error opening terminal`, `/dev/tty`, `setRawMode`, `java\.io\.Console`, `no console`,
		`msvcrt`, `console input has been redirected`,
	)
	// endOfInputLine is an exception for a read that found nothing.
	endOfInputLine = linesWith(`EOFError`, `NoSuchElementException`)
)

// Sanitizer is the line in which a sanitizer reports a fault, or empty.
func (r Result) Sanitizer() string { return strings.TrimSpace(sanitizerLine.FindString(r.Errors)) }

// Crash says in a line how the program crashed, and is empty if it did not. An
// exit status alone is no crash.
func (r Result) Crash() string {
	if line := r.Sanitizer(); line != "" {
		return line
	}
	if r.Status == 0 && r.Fault == "" {
		return ""
	}
	line := strings.TrimSpace(dyingLine.FindString(r.Errors))
	if places := pythonPlace.FindAllString(r.Errors, -1); places != nil {
		// A traceback ends with its exception, whatever that is called.
		line = r.LastError() + " (" + places[len(places)-1] + ")"
	}
	if line != "" && r.Fault != "" {
		return r.Fault + ": " + line
	}
	return r.Fault + line
}

// LastError is the last line of the standard error.
func (r Result) LastError() string {
	text := strings.TrimSpace(r.Errors)
	return strings.TrimSpace(text[strings.LastIndexByte(text, '\n')+1:])
}

// BrokeMemory reports whether the system ended the program for a bad use of memory,
// with no sanitizer to say where.
func (r Result) BrokeMemory() bool {
	switch r.Fault {
	case "segmentation fault", "bus error", "access violation":
		return r.Sanitizer() == ""
	}
	return strings.Contains(r.Errors, "stack smashing")
}

// CrashedAtEndOfInput reports whether the program died of reading when there was nothing left.
func (r Result) CrashedAtEndOfInput() bool { return endOfInputLine.MatchString(r.Crash()) }

// NeedsTerminal is the program's complaint that it has no terminal, or empty.
func (r Result) NeedsTerminal() string {
	complaints := terminalLine.FindAllString(r.Errors, -1)
	if complaints == nil && r.Status != 0 {
		complaints = terminalLine.FindAllString(r.Output, -1)
	}
	if complaints == nil {
		return ""
	}
	// Earlier lines may only quote the program's source.
	return strings.TrimSpace(complaints[len(complaints)-1])
}

// NeverStarted is the complaint of an interpreter that could not load the
// program, or empty.
func (r Result) NeverStarted() string {
	if r.Output != "" || r.Status <= 0 || r.NeedsTerminal() != "" {
		return ""
	}
	return strings.TrimSpace(neverStarted.FindString(r.Errors))
}
