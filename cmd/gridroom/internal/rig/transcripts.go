package rig

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"gridroom/room/testkit"
)

// Transcript is a console game's input, and what a right program prints for it.
type Transcript struct{ Game, Name, Input, Output string }

// Conformance has the transcripts of the folders in GRIDROOM_TEST_CONFORMANCE, which
// are listed as in PATH. Without any, the test is skipped.
func Conformance(t testing.TB) (all []Transcript) {
	folders := filepath.SplitList(os.Getenv("GRIDROOM_TEST_CONFORMANCE"))
	if len(folders) == 0 {
		t.Skip("GRIDROOM_TEST_CONFORMANCE names no folder of transcripts")
	}
	for _, folder := range folders {
		all = append(all, Transcripts(t, folder)...)
	}
	return all
}

// Transcripts reads each NAME.in and NAME.out in a folder, or in the folders in it.
// Their own folder is named for the game, as "maze" and "frogger-stage4" are.
func Transcripts(t testing.TB, folder string) (all []Transcript) {
	for _, pattern := range []string{"*.in", "*/*.in"} {
		paths, err := filepath.Glob(filepath.Join(folder, pattern))
		testkit.Must(t, err)
		for _, path := range paths {
			own := filepath.Base(filepath.Dir(path))
			game, _, _ := strings.Cut(own, "-")
			all = append(all, Transcript{
				Game: game, Name: own + "/" + filepath.Base(path),
				Input: testkit.ReadFile(t, path), Output: testkit.ReadFile(t, strings.TrimSuffix(path, ".in")+".out"),
			})
		}
	}
	if len(all) == 0 {
		t.Fatalf("%s holds no transcripts", folder)
	}
	return all
}
