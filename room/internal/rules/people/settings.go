package people

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"gridroom/room/internal/identity"
	"gridroom/room/internal/model"
	"gridroom/room/internal/rules/draft"
	"gridroom/room/internal/wire"
	"gridroom/room/protocol"
)

const maxTitle = 80

var settingNames = []string{"title", "editing", "names", "locked", "show_secrets", "allow_copies", "fewer_tools"}

// Configured returns settings with those named in a JSON object changed.
func Configured(settings model.Settings, changes json.RawMessage) (model.Settings, *protocol.Error) {
	if changes == nil {
		return settings, nil
	}
	var named map[string]json.RawMessage
	if json.Unmarshal(changes, &named) != nil {
		return settings, draft.Invalid(`"settings" must be an object`)
	}
	// A misspelt "locked" must not pass for a locked room.
	for _, name := range slices.Sorted(maps.Keys(named)) {
		if !slices.Contains(settingNames, name) {
			return settings, draft.Invalid("there is no setting called %.40q: choose from %s", name, strings.Join(settingNames, ", "))
		}
	}
	if refusal := wire.Parse(changes, &settings); refusal != nil {
		return settings, refusal
	}
	if !slices.Contains([]string{model.EditingOpen, model.EditingInvite, model.EditingOff}, settings.Editing) {
		return settings, draft.Invalid(`"editing" must be open, invite or off`)
	}
	if settings.Names != model.NamesFree && settings.Names != model.NamesGenerated {
		return settings, draft.Invalid(`"names" must be free or generated`)
	}
	settings.Title = CleanTitle(settings.Title)
	return settings, nil
}

// CleanTitle makes a text fit to be a room's title.
func CleanTitle(text string) string { return identity.Clean(text, maxTitle) }

// Configure changes the settings that the request names.
func Configure(d *draft.Draft, request *wire.Request) *protocol.Error {
	if request.Settings == nil {
		return wire.Missing("settings")
	}
	settings, refusal := Configured(d.State.Settings, request.Settings)
	if refusal != nil || settings == d.State.Settings {
		return refusal
	}
	configure(d, settings)
	return nil
}

func configure(d *draft.Draft, settings model.Settings) {
	change := d.Change()
	change.Settings = &settings
	if d.State.Settings.Names == model.NamesGenerated && settings.Names == model.NamesFree {
		change.Naming = &model.Naming{Round: d.State.Naming.Round + 1, From: d.Seq}
	}
	if settings.Editing != model.EditingOpen {
		change.Roles = map[string]*model.Role{}
		for member, role := range d.State.Roles {
			if role.SelfAppointed {
				change.Roles[member] = nil
			}
		}
	}
	d.Tell(model.Event{Type: "configured"})
}

// GuardSecrets ends open editing in the very change that brings secrets into a room, whichever rule made
// it, or the player could become an editor in a second tab and see them. A host may then open it again.
func GuardSecrets(d *draft.Draft) {
	if settings := d.State.Settings; settings.Editing == model.EditingOpen && bringsSecrets(d) {
		settings.Editing = model.EditingInvite
		configure(d, settings)
	}
}

// bringsSecrets reports whether the change puts up a level with secrets. A restart, even on a new map, stays on its level.
func bringsSecrets(d *draft.Draft) bool {
	change, had := d.Change(), d.State.Game.HasSecrets()
	has := had
	if change.Game != nil && change.Game.Blank != nil {
		has = change.Game.Blank.Secrets
	}
	restarts := slices.ContainsFunc(d.Entry.Events, func(event model.Event) bool { return event.Type == "restarted" })
	newLevel := change.Backstory != nil && change.Backstory.Loaded != d.State.Backstory.Loaded && !restarts
	return has && (!had || newLevel)
}
