package compile

import (
	"errors"
	"regexp"
	"strings"
)

// causes are the failures that come from WASI and not from a mistake in the program.
var causes = []struct {
	sign   *regexp.Regexp
	advice string
}{
	{
		regexp.MustCompile(`(termios|conio|n?curses|[wW]indows)\.h' file not found|undefined symbol: (tc[gs]etattr|_?getch|_?kbhit)`),
		"The program controls the terminal (termios.h, conio.h, curses.h or windows.h), and a room has none: it types whole lines.\n" +
			"Read commands with scanf, getchar or fgets, and put the rest between #ifndef __wasi__ and #endif.",
	},
	{
		regexp.MustCompile(`setjmp\.h|undefined symbol: \w*(set|long)jmp`),
		"WASI has no setjmp.h. Return from the functions instead, or call exit.",
	},
	{
		regexp.MustCompile(`with exceptions disabled|undefined symbol: __cxa_(throw|allocate_exception)`),
		"WASI has no C++ exceptions, so the program cannot use try or throw. Return a value instead, or call exit.",
	},
	{
		regexp.MustCompile(`undefined symbol: (fork|exec[lv]p?|popen|pthread_\w+)|<thread>|sys/wait\.h`),
		"WASI has no threads or other processes.",
	},
	{
		regexp.MustCompile(`(?m)undefined symbol: (main|__main_argc_argv)\r?$`),
		"No file has a main function. List each of the game's files under sources in game.toml.",
	},
	{
		regexp.MustCompile(`signature mismatch|call to undeclared (library )?function`),
		"WebAssembly checks the type of each call. Declare that function before it is used, or #include its header.",
	},
	{
		regexp.MustCompile(`duplicate symbol: (main|__main_argc_argv|__original_main|__main_void)`),
		"More than one file has a main function. List only the game's own files under sources in game.toml.",
	},
}

// shownLines keeps the first errors in view, since the rest mostly follow from them.
const shownLines = 30

// explain shortens what a compiler printed, and adds the cause in plain words if it is a known one.
func explain(failure error) error {
	lines := strings.Split(failure.Error(), "\n")
	if len(lines) > shownLines {
		lines = append(lines[:shownLines], "…")
	}
	for _, cause := range causes {
		if cause.sign.MatchString(failure.Error()) {
			lines = append(lines, "", cause.advice)
		}
	}
	return errors.New(strings.Join(lines, "\n"))
}
