package spec

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"
)

// document is a TOML file that knows where each of its values stands, and gathers the
// mistakes that are found in them, so that an author sees them all at once.
type document struct {
	file, text string
	offsets    map[string]int // By path.
	mistakes   []mistake
}

type mistake struct {
	line int
	text string
}

// value is a place in a document. If the file has nothing there, data is nil and offset is its table's.
type value struct {
	doc       *document
	key, path string
	offset    int
	data      any
}

func below(path, key string) string { return path + "\x00" + key }

// parseDocument returns the file's top table.
func parseDocument(file, text string) (value, error) {
	var top map[string]any
	if err := toml.Unmarshal([]byte(text), &top); err != nil {
		return value{}, syntaxError(file, text, err)
	}
	doc := &document{file: file, text: text, offsets: map[string]int{}}
	doc.locate()
	return value{doc: doc, data: top}, nil
}

func syntaxError(file, text string, err error) error {
	var located *toml.DecodeError
	if !errors.As(err, &located) {
		return fmt.Errorf("%s: %w", file, err)
	}
	number, _ := located.Position()
	lines := strings.Split(text, "\n")
	line := strings.TrimSpace(lines[min(number, len(lines))-1])
	advice := ""
	switch {
	case strings.ContainsAny(line, "“”‘’"):
		advice = ` (quotes must be straight, like ")`
	case strings.Contains(err.Error(), "escape"):
		advice = ` (write a backslash as \\)`
	}
	return fmt.Errorf("%s:%d: %s%s\n    %s", file, number, strings.TrimPrefix(err.Error(), "toml: "), advice, line)
}

// locate fills offsets. The library's decoder keeps neither positions nor the order of keys, but its parser does.
func (d *document) locate() {
	var parser unstable.Parser
	parser.Reset([]byte(d.text))
	table, repeats := "", map[string]int{}
	for parser.NextExpression() {
		switch node := parser.Expression(); node.Kind {
		case unstable.Table:
			table = d.locateKey("", node)
		case unstable.ArrayTable:
			list := d.locateKey("", node)
			table = below(list, strconv.Itoa(repeats[list]))
			d.offsets[table] = int(node.Child().Raw.Offset)
			repeats[list]++
		default:
			d.locateValue(table, node)
		}
	}
}

func (d *document) locateKey(path string, node *unstable.Node) string {
	for keys := node.Key(); keys.Next(); {
		path = below(path, string(keys.Node().Data))
		if _, seen := d.offsets[path]; !seen {
			d.offsets[path] = int(keys.Node().Raw.Offset)
		}
	}
	return path
}

func (d *document) locateValue(path string, node *unstable.Node) {
	if node.Kind == unstable.KeyValue {
		d.locateValue(d.locateKey(path, node), node.Value())
		return
	}
	for i, children := 0, node.Children(); children.Next(); i++ {
		child, inner := children.Node(), path
		if node.Kind == unstable.Array {
			inner = below(path, strconv.Itoa(i))
			if child.Raw.Length > 0 {
				d.offsets[inner] = int(child.Raw.Offset)
			}
		}
		d.locateValue(inner, child)
	}
}

// err lists the mistakes in the order of their lines.
func (d *document) err() error {
	slices.SortStableFunc(d.mistakes, func(a, b mistake) int { return a.line - b.line })
	var all []error
	for _, m := range d.mistakes {
		all = append(all, fmt.Errorf("%s:%d: %s", d.file, m.line, m.text))
	}
	return errors.Join(all...)
}

func (v value) line() int { return 1 + strings.Count(v.doc.text[:v.offset], "\n") }

func (v value) fail(format string, args ...any) {
	v.doc.mistakes = append(v.doc.mistakes, mistake{v.line(), fmt.Sprintf(format, args...)})
}

func (v value) child(key string, data any) value {
	path := below(v.path, key)
	return value{v.doc, key, path, cmp.Or(v.doc.offsets[path], v.offset), data}
}

func (v value) get(key string) value {
	table, _ := v.data.(map[string]any)
	return v.child(key, table[key])
}

// need is get for a key that must be there.
func (v value) need(key, example string) value {
	found := v.get(key)
	if found.data == nil {
		v.fail("%s is missing, such as %s = %s", key, key, example)
	}
	return found
}

// as returns the value if it has the type, and notes a mistake if it has another.
func as[T any](v value, want string) (T, bool) {
	typed, ok := v.data.(T)
	if !ok && v.data != nil {
		v.fail("%s must be %s", v.key, want)
	}
	return typed, ok
}

// entries returns a table's values in the file's order.
func (v value) entries(most int) []value {
	table, _ := as[map[string]any](v, "a table, under a line ["+v.key+"]")
	return atMost(v, v.inOrder(table), most)
}

func (v value) inOrder(table map[string]any) []value {
	var entries []value
	for key, data := range table {
		entries = append(entries, v.child(key, data))
	}
	slices.SortFunc(entries, func(a, b value) int { return a.offset - b.offset })
	return entries
}

// isTable reports whether the value is a table, and notes each key of it that is not known.
func (v value) isTable(example string, known ...string) bool {
	table, ok := as[map[string]any](v, "a table, such as "+example)
	for _, entry := range v.inOrder(table) {
		switch {
		case slices.Contains(known, entry.key):
		case v.path != "" && slices.Contains(topKeys, entry.key):
			entry.failMisplaced()
		default:
			entry.fail("%q is not a key here; the keys are %s", entry.key, strings.Join(known, ", "))
		}
	}
	return ok
}

func (v value) failMisplaced() {
	v.fail("%s belongs at the top of the file, above the first [heading]", v.key)
}

func (v value) items(most int) []value {
	list, _ := as[[]any](v, "a list in [ ]")
	items := make([]value, len(list))
	for i, data := range list {
		items[i] = v.child(strconv.Itoa(i), data)
		items[i].key = "each of " + v.key
	}
	return atMost(v, items, most)
}

func atMost(v value, values []value, most int) []value {
	if len(values) > most {
		values[most].fail("%s may have at most %d entries", v.key, most)
		return values[:most]
	}
	return values
}

// text returns one line of up to most characters.
func (v value) text(most int) string {
	text, _ := as[string](v, "text in quotes")
	if strings.ContainsFunc(text, unicode.IsControl) {
		v.fail("%s must be one line, with no tab or escape", v.key)
	}
	if utf8.RuneCountInString(text) > most {
		v.fail("%s is longer than %d characters", v.key, most)
	}
	return text
}

// words is text that may not be blank, without the spaces round it.
func (v value) words(most int) string {
	text := strings.TrimSpace(v.text(most))
	if _, given := v.data.(string); given && text == "" {
		v.fail("%s is empty", v.key)
	}
	return text
}

// texts takes one text, or a list of them.
func (v value) texts(most int) []string {
	if v.data == nil {
		return nil
	}
	if _, isList := v.data.([]any); !isList {
		return []string{v.words(most)}
	}
	var texts []string
	for _, item := range v.items(MaxFiles) {
		texts = append(texts, item.words(most))
	}
	return texts
}

func (v value) flag() bool {
	flag, _ := as[bool](v, "true or false, without quotes")
	return flag
}

// number returns a whole number from least to most. One that is left out is least.
func (v value) number(least, most int) int {
	want := fmt.Sprintf("a whole number from %d to %d", least, most)
	n, ok := as[int64](v, want+", without quotes")
	if ok && (n < int64(least) || n > int64(most)) {
		v.fail("%s must be %s", v.key, want)
	}
	return int(min(max(n, int64(least)), int64(most)))
}
