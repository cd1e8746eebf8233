package backup

import (
	"bufio"
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"gridroom/room/internal/store"
)

// rewind returns the file's text from its start.
func rewind(file io.ReadSeeker) (*bufio.Reader, error) {
	if _, err := file.Seek(0, io.SeekStart); err != nil {
		return nil, fmt.Errorf("a backup must be a file that can be read twice: %w", err)
	}
	// PowerShell's > saves a backup as UTF-16, with CRLF after each line.
	return bufio.NewReader(transform.NewReader(file, unicode.BOMOverride(transform.Nop))), nil
}

// scan reads the file from its start, holding one room at a time.
func scan(ctx context.Context, file io.ReadSeeker, visit func(string, store.Archive) error) error {
	reader, err := rewind(file)
	if err != nil {
		return err
	}
	sum := sha256.New()
	if _, err := readHeader(reader, sum); err != nil {
		return err
	}
	seen := map[string]bool{}
	for number := 2; ctx.Err() == nil; number++ {
		text, err := reader.ReadBytes('\n')
		ended := errors.Is(err, io.EOF)
		if err != nil && !ended {
			return fmt.Errorf("cannot read the backup: %w", err)
		}
		if !ended && len(bytes.TrimSpace(text)) == 0 {
			continue
		}
		var item line
		readable := json.Unmarshal(text, &item) == nil && (item.Room == nil) != (item.End == nil)
		switch {
		case ended && (!readable || item.End == nil):
			return fmt.Errorf("the backup is cut short at line %d", number)
		case !readable:
			return fmt.Errorf("the backup is damaged: line %d is unreadable", number)
		}
		if item.End != nil {
			return checkEnd(reader, *item.End, end{Rooms: len(seen), SHA256: hex.EncodeToString(sum.Sum(nil))})
		}
		sum.Write(asWritten(text))
		code, archive := item.Room.Code, item.Room.archive()
		if err = store.CheckCode(code); err == nil {
			err = archive.Check()
		}
		if seen[code] {
			err = fmt.Errorf("room %s comes twice", code)
		}
		if err != nil {
			return fmt.Errorf("the backup is damaged: line %d: %w", number, err)
		}
		seen[code] = true
		if err := visit(code, archive); err != nil {
			return err
		}
	}
	return ctx.Err()
}

// readHeader reads at most one buffer, in case this is some other, huge file.
func readHeader(reader *bufio.Reader, sum io.Writer) (first header, err error) {
	text, err := reader.ReadSlice('\n')
	if err != nil && !errors.Is(err, io.EOF) && !errors.Is(err, bufio.ErrBufferFull) {
		return first, fmt.Errorf("cannot read the backup: %w", err)
	}
	err = json.Unmarshal(text, &first)
	if first.Kind == kind && first.Version > version {
		return first, fmt.Errorf("the backup was %w: it is version %d, and this one reads version %d", store.ErrNewerFormat,
			first.Version, version)
	}
	if err != nil || first.Kind != kind || first.Version < 1 {
		return first, errors.New("the file is not a gridroom backup")
	}
	_, err = sum.Write(asWritten(text))
	return first, err
}

// asWritten gives a line back the ending that it had when its checksum was made.
func asWritten(line []byte) []byte {
	if text, changed := bytes.CutSuffix(line, []byte("\r\n")); changed {
		return append(text, '\n')
	}
	return line
}

func checkEnd(reader *bufio.Reader, stated, found end) error {
	if stated != found {
		return errors.New("the backup is damaged: its checksum does not match")
	}
	// An editor or a shell may have added blank lines.
	words := bufio.NewScanner(reader)
	words.Split(bufio.ScanWords)
	if words.Scan() || words.Err() != nil {
		return errors.New("the backup is damaged: there is more after its last line")
	}
	return nil
}
