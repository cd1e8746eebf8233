package bot

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"gridroom/cmd/gridroom/internal/check/transcript"
	"gridroom/cmd/gridroom/internal/program"
)

const (
	// hintAfter is when a silent program's author is told about flushing.
	hintAfter = 2 * time.Second
	// restOfLine is how long a line may take to end before it is read as it stands.
	restOfLine = 50 * time.Millisecond
	// maxRemarks is how many lines that are no move are shown in one turn.
	maxRemarks = 10
	maxLine    = 200

	flushAdvice = "flush after each key: fflush(stdout) in C, std::endl in C++, print(key, flush=True) in Python"
	aloneAdvice = "print the key alone on its line, with no prompt or other words"
)

// player is the running program.
type player struct {
	process *program.Process
	log     io.Writer
	// boards go to its input and chunks come from its output. A program that prints
	// ahead is held up, and one that does not read misses boards.
	boards, chunks chan string
	stopped        chan struct{}
	// moves are those of the game that it was last asked about.
	moves moves
	// line is what it has printed of a line, and keys are the moves not yet played.
	line string
	keys []string
}

func startPlayer(p program.Program, log io.Writer) (*player, error) {
	pl := &player{log: log, boards: make(chan string, 1), chunks: make(chan string), stopped: make(chan struct{})}
	var err error
	if pl.process, err = p.Start(pl, log); err != nil {
		return nil, err
	}
	go func() {
		defer pl.process.Stdin.Close()
		for {
			select {
			case board := <-pl.boards:
				_, _ = io.WriteString(pl.process.Stdin, board) // If it has exited, ask finds out.
			case <-pl.stopped:
				return
			}
		}
	}()
	return pl, nil
}

// Write takes the program's standard output.
func (p *player) Write(chunk []byte) (int, error) {
	select {
	case p.chunks <- string(chunk):
	case <-p.stopped:
	}
	return len(chunk), nil
}

func (p *player) stop() {
	close(p.stopped)
	p.process.Stop()
}

// ask gives the program a board, and returns its key.
func (p *player) ask(ctx context.Context, board string, offered moves, patience time.Duration) (string, error) {
	p.moves = offered
	select {
	case p.boards <- board:
	default:
	}
	hint, giveUp, remarks := time.After(hintAfter), time.After(patience), 0
	var lull <-chan time.Time
	for len(p.keys) == 0 {
		select {
		case chunk := <-p.chunks:
			for piece := range strings.Lines(chunk) {
				p.line += piece
				if strings.HasSuffix(piece, "\n") || len(p.line) > maxLine {
					p.endLine(&remarks)
				}
			}
			lull = time.After(restOfLine)
		case <-lull:
			p.endLine(&remarks)
		case <-hint:
			fmt.Fprintf(p.log, "No key yet. When your program has one, it must %s.\n", advice(remarks))
		case <-giveUp:
			return "", p.silence(patience, remarks)
		case <-p.process.Done:
			p.endLine(&remarks)
			if len(p.keys) == 0 {
				return "", p.exit()
			}
		case <-ctx.Done():
			return "", ctx.Err()
		}
	}
	key := p.keys[0]
	p.keys = p.keys[1:]
	return key, nil
}

// endLine takes a line of nothing but keys as moves, and shows any other.
func (p *player) endLine(remarks *int) {
	line := strings.TrimSpace(transcript.Clean(p.line))
	p.line = ""
	if keys, ok := p.moves.read(line); ok {
		p.keys = append(p.keys, keys...)
		return
	}
	*remarks++
	if *remarks <= maxRemarks {
		fmt.Fprintf(p.log, "Your program printed %.*q, which is not %s.\n", maxLine, line, p.moves)
	}
}

// silence says why no key came. Ending the program's input makes it exit, which
// flushes any key that it was holding.
func (p *player) silence(patience time.Duration, remarks int) error {
	_ = p.process.Stdin.Close()
	select {
	case chunk := <-p.chunks:
		first, _, _ := strings.Cut(chunk, "\n")
		if keys, _ := p.moves.read(first); len(keys) > 0 {
			return errors.New("your program printed a key but did not flush it, so it never arrived; " + flushAdvice)
		}
	case <-p.process.Done:
	case <-time.After(time.Second):
	}
	return fmt.Errorf("your program gave no key within %v; it must read the whole board, choose %s, and %s",
		patience, p.moves, advice(remarks))
}

// advice is for a program that has given no key, but so many other lines.
func advice(remarks int) string {
	if remarks > 0 {
		return aloneAdvice + ", and then flush"
	}
	return flushAdvice
}

func (p *player) exit() error {
	status, fault := p.process.Exit()
	if fault != "" {
		return fmt.Errorf("your program crashed (%s)", fault)
	}
	return fmt.Errorf("your program ended with status %d before the game did; it should read boards until its input ends", status)
}
