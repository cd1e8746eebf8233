package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"gridroom/engine/own"
	"gridroom/engine/own/sandbox"
	"gridroom/engine/own/spec"
	"gridroom/room"
)

// gamesFlag adds lecturers' own games to those that are built in.
type gamesFlag struct {
	GamesDir string `env:"GRIDROOM_GAMES_DIR" placeholder:"DIR" help:"Each folder in this one is a game, made with gridroom game build."`
}

// notGames are folders that systems and archivers leave beside one's own. So is any whose name begins with a dot.
var notGames = []string{"lost+found", "__MACOSX", "@eaDir"}

// folders lists the games' folders, in order of name.
func (f gamesFlag) folders() (dirs []string, err error) {
	if f.GamesDir == "" {
		return nil, nil
	}
	entries, err := os.ReadDir(f.GamesDir)
	if err != nil {
		return nil, fmt.Errorf("--games-dir: %w", err)
	}
	for _, entry := range entries {
		if entry.Name() == spec.DescriptionFile {
			return nil, fmt.Errorf("--games-dir: %s is itself a game: give the folder that it is in", f.GamesDir)
		}
		dir := filepath.Join(f.GamesDir, entry.Name())
		// Stat follows a link to a folder.
		if info, err := os.Stat(dir); err == nil && info.IsDir() && entry.Name()[0] != '.' && !slices.Contains(notGames, entry.Name()) {
			dirs = append(dirs, dir)
		}
	}
	return dirs, nil
}

// folder is where the game with a name is, or empty if it is built in.
func (f gamesFlag) folder(name string) (string, error) {
	dirs, err := f.folders()
	if err != nil {
		return "", err
	}
	names := registry.names()
	for _, dir := range dirs {
		if strings.EqualFold(filepath.Base(dir), name) {
			return dir, checkGameName(filepath.Base(dir))
		}
		names = append(names, filepath.Base(dir))
	}
	if _, err := registry.find(name); err != nil {
		return "", noSuchGame(name, names)
	}
	return "", nil
}

// open returns the registry with every game of the folder added, or with only
// one if a name is given. Their programs run in the pool, which the caller closes.
func (f gamesFlag) open(pool *sandbox.Pool, only string) (gameList, error) {
	dirs, err := f.folders()
	if only != "" {
		var dir string
		dir, err = f.folder(only)
		dirs = slices.DeleteFunc(dirs, func(other string) bool { return other != dir })
	}
	if err != nil {
		return nil, err
	}
	list := slices.Clone(registry)
	for _, dir := range dirs {
		if err := checkGameName(filepath.Base(dir)); err != nil {
			return nil, fmt.Errorf("%s: %w", dir, err)
		}
		game, err := own.Open(dir, pool)
		if err != nil {
			return nil, err
		}
		list = append(list, registered{game: game})
	}
	return list, nil
}

// checkGameName refuses a folder's name that already means something else.
func checkGameName(name string) error {
	if _, err := registry.find(name); err == nil {
		return fmt.Errorf("a game cannot be called %q, because a built-in one is: rename its folder", name)
	}
	if room.IsCodeLanguage(name) {
		return fmt.Errorf("a game cannot be called %q, because in a lesson ```%[1]s begins code: rename its folder", name)
	}
	return nil
}
