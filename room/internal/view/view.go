// Package view builds what an audience sees of a room, by listing what it may
// see, and takes diffs between such views.
package view

import (
	"maps"

	"gridroom/engine"
	"gridroom/room/internal/identity"
	"gridroom/room/internal/match"
	"gridroom/room/internal/model"
)

// Audience is all that makes two views of one state differ.
type Audience struct {
	Secrets        bool
	GeneratedNames bool
	// ClassIsOut is set in a breakout room until the class is called back.
	ClassIsOut bool
}

// AudienceOf returns a member's rights in a room. With no member they are a spectator's.
func AudienceOf(state *model.State, member string) Audience {
	return Audience{
		Secrets:        state.MaySeeSecrets(member),
		GeneratedNames: state.Settings.Names == model.NamesGenerated,
		ClassIsOut:     state.ClassIsOut(),
	}
}

// Name is what the audience calls a person.
func (a Audience) Name(person model.Person) string {
	switch person.ID {
	case match.Computer:
		return "The computer"
	case match.Doorkeeper:
		return "The referee"
	}
	if a.GeneratedNames || person.Name == "" {
		return identity.Generated(person.ID)
	}
	return person.Name
}

// Person is a person as the protocol shows one.
func (a Audience) Person(person model.Person) Doc {
	return Doc{"id": person.ID, "name": a.Name(person)}
}

// Group lists the members of one of the latest breakout's groups, counted from 1.
func (a Audience) Group(class *model.State, group int) []Doc {
	members := []Doc{}
	for _, person := range class.Groups[group-1] {
		if !class.Removed[person.ID] {
			members = append(members, a.Person(class.Called(person)))
		}
	}
	return members
}

// View is a room as one audience sees it.
type View struct {
	State *model.State
	Audience
}

// section is some fields of a view. Diffs skip the sections that are the same,
// which is what makes a move cost no more on a large board or in a full room.
type section[T any] struct {
	same   func(a, b T) bool
	render func(T, Doc)
}

// Whole returns the protocol's state.
func (v View) Whole() Doc {
	doc := v.board().Whole()
	for _, section := range roomSections {
		section.render(v, doc)
	}
	return doc
}

// Diff returns the merge patch from one view to another.
func Diff(from, to View) Doc {
	patch := DiffBoards(from.board(), to.board())
	diffSections(roomSections, from, to, from.Audience != to.Audience, patch)
	return patch
}

// diffSections adds to a patch. No two sections render the same field.
func diffSections[T any](sections []section[T], from, to T, all bool, patch Doc) {
	for _, section := range sections {
		if all || !section.same(from, to) {
			before, after := Doc{}, Doc{}
			section.render(from, before)
			section.render(to, after)
			maps.Copy(patch, mergePatch(before, after))
		}
	}
}

func (v View) board() Board { return NewBoard(v.State.Game, v.Secrets) }

// Position returns as much of a position as the audience may see.
func (a Audience) Position(position engine.State) engine.State {
	return NewBoard(position, a.Secrets).visible
}

// Event is an event as the protocol shows one.
type Event struct {
	Type       string `json:"type"`
	By         string `json:"by,omitempty"`
	Name       string `json:"name,omitempty"`
	Member     string `json:"member,omitempty"`
	MemberName string `json:"member_name,omitempty"`
	Row        *int   `json:"row,omitempty"`
	Col        *int   `json:"col,omitempty"`
	Text       string `json:"text,omitempty"`
	Unkept     bool   `json:"unkept,omitempty"`
}

// Event returns what the audience may know of an event.
func (a Audience) Event(event model.Event) Event {
	shown := Event{Type: event.Type, By: event.By.ID, Member: event.Member.ID}
	if event.By.ID != "" && !event.Terse {
		shown.Name = a.Name(event.By)
	}
	if event.Member.ID != "" {
		shown.MemberName = a.Name(event.Member)
	}
	if a.Secrets || !event.Secret {
		shown.Row, shown.Col, shown.Text, shown.Unkept = event.Row, event.Col, event.Text, event.Unkept
	}
	return shown
}
