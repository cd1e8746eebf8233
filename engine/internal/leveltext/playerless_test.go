package leveltext_test

import (
	"slices"
	"testing"

	"gridroom/engine/internal/leveltext"
)

func TestABoardNeedsNoPlayer(t *testing.T) {
	level, err := leveltext.Format{Glyphs: ".#", MinSide: 1, MaxSide: 9}.Read("My level\n. # .\n# # .\n")
	if err != nil {
		t.Fatal(err)
	}
	if got := level.Rows(); !slices.Equal(got, []string{".#.", "##."}) {
		t.Errorf("the rows are %q", got)
	}
}
