package model

import (
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"
)

// firstFields is every field that the first release reads. It never grows.
var firstFields = strings.Fields(`
	identity.key identity.parent identity.breakout identity.group
	line.origin line.at line.prev
	seat.id seat.name dequeue enqueue.id enqueue.name rename.id rename.name remove
	roles.name roles.role roles.self_appointed
	settings.title settings.editing settings.names settings.locked settings.show_secrets settings.allow_copies
	poll.id poll.kind poll.open poll.question poll.command poll.choices poll.labels poll.seconds poll.repeat
	poll.deadline poll.empty_rounds poll.tally poll.answer poll.played
	breakout.id breakout.size breakout.open breakout.spotlight add_groups.id add_groups.name group_counts`)

// firstBoardFields are those of each of its three boards.
var firstBoardFields = strings.Fields(`
	blank.game blank.height blank.secrets blank.options blank.secret_options
	status rows public_rows pieces.glyph pieces.row pieces.col pieces.facing counts flags`)

// samples returns, by JSON path, a value of a type with just that one field set.
func samples(kind reflect.Type, path string, within []reflect.Type) map[string]reflect.Value {
	found := map[string]reflect.Value{}
	wrap := func(inner reflect.Type, path string, set func(outer, inner reflect.Value)) {
		for path, sample := range samples(inner, path, append(within, kind)) {
			found[path] = reflect.New(kind).Elem()
			set(found[path], sample)
		}
	}
	if slices.Contains(within, kind) {
		return found
	}
	switch kind.Kind() {
	case reflect.Struct:
		for field := range kind.Fields() {
			if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); field.IsExported() && name != "-" {
				if name == "" && !field.Anonymous {
					name = field.Name
				}
				wrap(field.Type, strings.Trim(path+"."+name, "."), func(outer, inner reflect.Value) { outer.FieldByIndex(field.Index).Set(inner) })
			}
		}
	case reflect.Pointer:
		wrap(kind.Elem(), path, func(outer, inner reflect.Value) { outer.Set(inner.Addr()) })
	case reflect.Slice:
		wrap(kind.Elem(), path, func(outer, inner reflect.Value) { outer.Set(reflect.Append(outer, inner)) })
	case reflect.Array:
		wrap(kind.Elem(), path, func(outer, inner reflect.Value) { outer.Index(0).Set(inner) })
	case reflect.Map:
		wrap(kind.Elem(), path, func(outer, inner reflect.Value) {
			outer.Set(reflect.MakeMap(kind))
			outer.SetMapIndex(reflect.Zero(kind.Key()), inner)
		})
	default:
		found[path] = reflect.New(kind).Elem()
		if kind.Kind() == reflect.Bool {
			found[path].SetBool(true)
		} else {
			found[path].Set(reflect.ValueOf(1).Convert(kind))
		}
	}
	return found
}

func TestAChangeHasTheLowestFormatThatKnowsItsFields(t *testing.T) {
	released := slices.Clone(firstFields)
	for _, board := range []string{"game", "start", "position"} {
		for _, field := range firstBoardFields {
			released = append(released, board+"."+field)
		}
	}
	changes := samples(reflect.TypeFor[Change](), "", nil)
	for _, path := range released {
		if _, kept := changes[path]; !kept {
			t.Errorf("%s was released, and is no longer read", path)
		}
	}
	for _, path := range slices.Sorted(maps.Keys(changes)) {
		want := Format
		if slices.Contains(released, path) {
			want = firstFormat
		}
		if got := changes[path].Addr().Interface().(*Change).format(); got != want {
			t.Errorf("a change that sets %s is stamped with format %d, want %d: see secondFormat", path, got, want)
		}
	}
}
