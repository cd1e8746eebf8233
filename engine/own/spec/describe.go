package spec

import (
	"cmp"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

var topKeys = []string{
	"title", "summary", "sources", "setup_ends", "won", "lost", "secret_setup", "share_examples", "commands", "board", "counts", "cells",
}

// Directions are the names of the moves that get the pad, keys and swipes.
var Directions = []string{"up", "down", "left", "right"}

const (
	maxName  = 40
	maxText  = 200
	maxProse = 500
	maxStage = 20
)

// describe fills the game from the text of its game.toml.
func (g *Game) describe(file, text string) error {
	top, err := parseDocument(file, text)
	if err != nil {
		return err
	}
	g.top = top
	top.isTable("", topKeys...)
	g.Title = cmp.Or(top.get("title").words(2*maxName), g.Name)
	g.Summary = strings.TrimSpace(top.get("summary").text(maxProse))
	g.Sources = top.get("sources").texts(maxText)
	g.SetupEnds = tidy(top.get("setup_ends").words(MaxCommand))
	g.Won = top.get("won").texts(maxText)
	g.Lost = top.get("lost").texts(maxText)
	g.SecretSetup = top.get("secret_setup").flag()
	g.ShareExamples = top.get("share_examples").flag()
	for _, source := range g.Sources {
		if source != "" && filepath.IsAbs(source) {
			top.get("sources").fail("name %s from the game's folder, so that the folder can be moved", source)
		}
	}
	for _, lost := range g.Lost {
		if lost != "" && slices.Contains(g.Won, lost) {
			top.get("lost").fail("%q is in both won and lost", lost)
		}
	}
	sound := g.describeBoard(top)
	g.describeCommands(top)
	for _, entry := range top.get("counts").entries(MaxCounts) {
		g.describeCount(entry)
	}
	for _, entry := range top.get("cells").entries(MaxCells) {
		g.describeCell(entry, sound)
	}
	assignGlyphs(g.Cells)
	return top.doc.err()
}

// describeBoard reports whether the board had no mistake, so that cells can be measured against it.
func (g *Game) describeBoard(top value) bool {
	before := len(top.doc.mistakes)
	board := top.get("board")
	if board.data == nil {
		top.fail("the [board] table is missing, with its rows and columns")
	}
	if board.isTable("[board]", "rows", "columns", "cell", "separator", "lines", "first") {
		board.need("rows", "10")
		board.need("columns", "10")
	}
	g.Board = Board{
		Rows:      board.get("rows").number(1, MaxSide),
		Columns:   board.get("columns").number(1, MaxSide),
		Cell:      board.get("cell").number(1, MaxCellWidth),
		Lines:     board.get("lines").number(1, MaxCellLines),
		Separator: board.get("separator").text(MaxCellWidth),
		First:     board.get("first").number(0, 1),
	}
	return len(top.doc.mistakes) == before
}

func (g *Game) describeCommands(top value) {
	const example = `{ name = "up", text = "w" }`
	list := top.need("commands", "["+example+"]")
	items := list.items(MaxCommands)
	names, texts := map[string]value{}, map[string]value{}
	playable := false
	for _, item := range items {
		if !item.isTable(example, "name", "text", "kind", "stage", "rule") {
			playable = true // It may have been meant for play, and one complaint is enough.
			continue
		}
		c := g.describeCommand(item)
		if first, taken := names[c.Name]; taken && c.Name != "" {
			item.get("name").fail("the command on line %d is named %q too", first.line(), c.Name)
		}
		// The same letters may mean one thing in set-up and another in play.
		typed := c.Text
		if c.Kind == Setup {
			typed += "\n"
		}
		if first, taken := texts[typed]; taken && c.Text != "" {
			item.get("text").fail("the command on line %d has the text %q too", first.line(), c.Text)
		}
		names[c.Name], texts[typed] = item, item
		playable = playable || c.Kind != Setup
		g.Commands = append(g.Commands, c)
	}
	if _, isList := list.data.([]any); isList && !playable {
		list.fail("commands has nothing to play with: add a move, such as %s", example)
	}
}

func (g *Game) describeCommand(item value) Command {
	c := Command{
		Name:  item.need("name", `"up"`).words(maxName),
		Text:  tidy(item.need("text", `"w"`).words(MaxCommand)),
		Kind:  Kind(cmp.Or(item.get("kind").words(maxName), string(Move))),
		Stage: item.get("stage").number(1, maxStage),
		Rule:  strings.TrimSpace(item.get("rule").text(maxProse)),
	}
	var err error
	if c.Parts, err = g.Board.Parts(c.Text); err != nil {
		item.get("text").fail("%v", err)
	}
	switch {
	case c.Kind != Move && c.Kind != Edit && c.Kind != Setup:
		item.get("kind").fail(`kind must be "move", "edit" or "setup", not %q`, c.Kind)
	case c.Kind == Setup && g.SetupEnds == "":
		item.get("kind").fail(`a setup command goes in before the line that ends set-up: name that at the top, such as setup_ends = "q"`)
	case c.Kind == Setup && c.Text == g.SetupEnds:
		item.get("text").fail("%q is setup_ends, which is not listed as a command", c.Text)
	case c.Kind == Move && slices.Contains(Directions, c.Name) && slices.ContainsFunc(c.Parts, Part.isValue):
		item.get("text").fail("the move named %s is one key of the pad, so it can have no placeholder: give it another name", c.Name)
	}
	return c
}

var countName = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9_-]{0,31}$`)

func (g *Game) describeCount(entry value) {
	pattern, _ := entry.data.(string)
	if slices.Contains(topKeys, entry.key) && !strings.Contains(pattern, "{}") {
		entry.failMisplaced()
		return
	}
	count := Count{entry.key, entry.words(maxText)}
	switch {
	case strings.EqualFold(count.Name, "turns"):
		entry.fail("turns is the count that gridroom keeps of every game's moves: name this one otherwise, such as moves")
	case !countName.MatchString(count.Name):
		entry.fail("a count's name is one word of up to 32 letters, digits, - and _, which begins with a letter; not %q", count.Name)
	case count.Pattern == "":
	case strings.Count(count.Pattern, "{}") != 1 || count.Pattern == "{}":
		entry.fail(`%s needs the words beside the number, and one {} in its place, such as "Lives: {}"`, count.Name)
	}
	g.Counts = append(g.Counts, count)
}

func (g *Game) describeCell(entry value, measure bool) {
	if _, isTable := entry.data.(map[string]any); !isTable && slices.Contains(topKeys, entry.key) {
		entry.failMisplaced()
		return
	}
	text := entry.key
	entry.key = `the cell "` + text + `"`
	if !entry.isTable(`{ name = "wall", look = "🧱" }`, "name", "look", "player") {
		return
	}
	switch width := Width(text); {
	case ScreenLines(text + ".")[0] != text+".":
		entry.fail("a cell's key is one line as a terminal shows it, with no tab, colour or other escape; not %q", text)
	case measure && width != g.Board.Cell && len(characters(text)) != g.Board.Cell:
		entry.fail("%s is %d wide, but [board] says that cell = %d; spaces count", entry.key, width, g.Board.Cell)
	}
	g.Cells = append(g.Cells, Cell{
		Text:   text,
		Name:   cmp.Or(entry.get("name").words(maxName), strings.TrimSpace(text), "empty"),
		Look:   entry.get("look").text(MaxCellWidth),
		Player: entry.get("player").flag(),
	})
}
