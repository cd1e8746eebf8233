package main

import (
	"fmt"
	"os"

	"gridroom/engine/own/sandbox"
	"gridroom/room"
)

type lessonCommand struct {
	Check lessonCheckCommand `cmd:"" help:"Print the line of each mistake in a lesson."`
}

type lessonCheckCommand struct {
	File string `arg:"" help:"The lesson's Markdown file, or - for standard input."`
	gamesFlag
}

func (c lessonCheckCommand) Run(pool *sandbox.Pool) error {
	file, err := readSavedFile("lesson", c.File)
	if err != nil {
		return err
	}
	list, err := c.open(pool, "")
	if err != nil {
		return err
	}
	steps, mistakes := room.CheckLesson(list.games(), file)
	for _, mistake := range mistakes {
		fmt.Fprintf(os.Stderr, "%s: %v\n", c.File, mistake)
	}
	if len(mistakes) > 0 {
		return fmt.Errorf("%s cannot be taught yet", c.File)
	}
	_, err = fmt.Printf("%s: no mistakes (steps: %d)\n", c.File, steps)
	return err
}
