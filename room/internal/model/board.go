package model

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"gridroom/engine"
)

// maxHeight bounds what a damaged entry can make us allocate.
const maxHeight = 1000

// BoardChange turns one position into another. Its maps hold only what changed, and nil deletes.
type BoardChange struct {
	// Blank, if set, replaces the position with an empty one first.
	Blank      *Blank                   `json:"blank,omitempty"`
	Status     engine.Status            `json:"status,omitempty"`
	Rows       map[int]string           `json:"rows,omitempty"`
	PublicRows map[int]string           `json:"public_rows,omitempty"`
	Pieces     map[string]*engine.Piece `json:"pieces,omitempty"`
	Counts     map[string]*int          `json:"counts,omitempty"`
	Flags      map[string]*bool         `json:"flags,omitempty"`
	Program    *ProgramChange           `json:"program,omitempty"`
}

// Blank is the part of a position that no command changes.
type Blank struct {
	Game          string         `json:"game"`
	Height        int            `json:"height"`
	Secrets       bool           `json:"secrets,omitempty"`
	Options       engine.Options `json:"options,omitempty"`
	SecretOptions engine.Options `json:"secret_options,omitempty"`
}

// DiffBoard returns the change from one position to another.
func DiffBoard(from, to engine.State) *BoardChange {
	change := &BoardChange{}
	if from.Game != to.Game || len(from.Rows) != len(to.Rows) || from.HasSecrets() != to.HasSecrets() ||
		from.Program != nil && to.Program == nil ||
		!maps.Equal(from.Options, to.Options) || !maps.Equal(from.SecretOptions, to.SecretOptions) {
		change.Blank = &Blank{
			Game: to.Game, Height: len(to.Rows), Secrets: to.HasSecrets(),
			Options: to.Options, SecretOptions: to.SecretOptions,
		}
		from = change.Blank.position()
	}
	if from.Status != to.Status {
		change.Status = to.Status
	}
	change.Rows = diffRows(from.Rows, to.Rows)
	change.PublicRows = diffRows(from.PublicRows, to.PublicRows)
	change.Pieces = diffMap(from.Pieces, to.Pieces)
	change.Counts = diffMap(from.Counts, to.Counts)
	change.Flags = diffMap(from.Flags, to.Flags)
	change.Program = diffProgram(from.Program, to.Program)
	return change
}

func (b *Blank) position() engine.State {
	position := engine.State{
		Game: b.Game, Rows: make([]string, b.Height),
		Options: withIntegers(b.Options), SecretOptions: withIntegers(b.SecretOptions),
	}
	if b.Secrets {
		position.PublicRows = make([]string, b.Height)
	}
	return position
}

// withIntegers restores the int64s that JSON decodes as floats. Options stop at
// 2^53, so none has lost a digit.
func withIntegers(options engine.Options) engine.Options {
	options = maps.Clone(options)
	for name, value := range options {
		if number, ok := value.(float64); ok {
			options[name] = int64(number)
		}
	}
	return options
}

func (c *BoardChange) apply(position *engine.State) error {
	if c == nil {
		return nil
	}
	if c.Blank != nil {
		if c.Blank.Height < 1 || c.Blank.Height > maxHeight || len(c.Rows) != c.Blank.Height {
			return fmt.Errorf("a board of height %d comes with %d rows", c.Blank.Height, len(c.Rows))
		}
		*position = c.Blank.position()
	}
	if c.Status != "" {
		position.Status = c.Status
	}
	position.Pieces = patchMap(position.Pieces, c.Pieces)
	position.Counts = patchMap(position.Counts, c.Counts)
	position.Flags = patchMap(position.Flags, c.Flags)
	return errors.Join(patchRows(&position.Rows, c.Rows), patchRows(&position.PublicRows, c.PublicRows), c.Program.apply(&position.Program))
}

// SameRows compares rows, at once when they are shared, as after a plain step.
func SameRows(a, b []string) bool {
	return len(a) == len(b) && (len(a) == 0 || &a[0] == &b[0] || slices.Equal(a, b))
}

func diffRows(from, to []string) map[int]string {
	if SameRows(from, to) {
		return nil
	}
	diff := map[int]string{}
	for i, row := range to {
		if row != from[i] {
			diff[i] = row
		}
	}
	return diff
}

func patchRows(rows *[]string, diff map[int]string) error {
	if len(diff) == 0 {
		return nil
	}
	*rows = slices.Clone(*rows)
	for i, row := range diff {
		if i < 0 || i >= len(*rows) {
			return fmt.Errorf("row %d is off the board", i)
		}
		(*rows)[i] = row
	}
	return nil
}
