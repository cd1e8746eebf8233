package people

import (
	"gridroom/room/internal/identity"
	"gridroom/room/internal/model"
	"gridroom/room/internal/rules/draft"
	"gridroom/room/internal/wire"
	"gridroom/room/protocol"
)

// ChosenName is as much of a supplied name as a room takes. "" stands for the
// generated one.
func ChosenName(settings model.Settings, name string) string {
	if settings.Names == model.NamesGenerated {
		return ""
	}
	return identity.Clean(name, identity.MaxName)
}

// SetName renames the asker. Most members' names live in their tokens, so it
// makes an entry only for someone whose name the room's state holds.
func SetName(d *draft.Draft, request *wire.Request) *protocol.Error {
	if request.Name == nil {
		return wire.Missing("name")
	}
	if d.State.Settings.Names == model.NamesGenerated {
		return nil
	}
	was := d.By.Name
	d.By.Name = ChosenName(d.State.Settings, *request.Name)
	d.Name = new(d.By.Name)

	shown, listed := d.State.Find(d.By.ID)
	inGroup := d.State.Breakout.Open && d.State.GroupOf[d.By.ID] != 0
	if listed && shown != d.By || inGroup && was != d.By.Name {
		d.Change().Rename = new(d.By)
		d.Tell(model.Event{Type: "renamed"})
	}
	if _, enrolled := d.State.Students[d.By.ID]; enrolled {
		NoteStudent(d, d.By)
	}
	return nil
}
