package view

import (
	"maps"
	"slices"

	"gridroom/room/internal/model"
)

// ShownQueue is how much of the queue everyone is sent.
const ShownQueue = 10

var roomSections = []section[View]{
	{func(a, b View) bool { return a.State.Seat == b.State.Seat }, renderSeat},
	{func(a, b View) bool {
		return len(a.State.Queue) == len(b.State.Queue) && slices.Equal(a.queue(), b.queue())
	}, renderQueue},
	{func(a, b View) bool { return maps.Equal(a.State.Roles, b.State.Roles) }, renderRoles},
	{func(a, b View) bool { return a.State.Settings == b.State.Settings }, renderSettings},
	{func(a, b View) bool { return a.canUndo() == b.canUndo() }, renderUndo},
	{sameContest, renderContest},
	{func(a, b View) bool {
		return a.State.Undo.Origin == b.State.Undo.Origin && a.State.Recap.Course == b.State.Recap.Course
	}, renderCourse},
	{func(a, b View) bool { return a.State.Poll == b.State.Poll }, renderPoll},
	{func(a, b View) bool {
		return a.State.Breakout == b.State.Breakout && len(a.State.Groups) == len(b.State.Groups)
	}, renderBreakout},
	{sameLesson, renderLesson},
}

func (v View) queue() []model.Person { return v.State.Queue[:min(len(v.State.Queue), ShownQueue)] }

func renderSeat(v View, doc Doc) {
	if v.State.Seat.ID != "" {
		doc["seat"] = v.Person(v.State.Seat)
	}
}

func renderQueue(v View, doc Doc) {
	queue := []Doc{}
	for _, person := range v.queue() {
		queue = append(queue, v.Person(person))
	}
	doc["queue"], doc["queue_length"] = queue, len(v.State.Queue)
}

func renderRoles(v View, doc Doc) {
	roles := make(Doc, len(v.State.Roles))
	for id, role := range v.State.Roles {
		roles[id] = Doc{"name": v.Name(model.Person{ID: id, Name: role.Name}), "role": role.Role}
	}
	doc["roles"] = roles
}

func renderSettings(v View, doc Doc) {
	settings := v.State.Settings
	doc["settings"] = Doc{
		"title": settings.Title, "editing": settings.Editing, "names": settings.Names, "locked": settings.Locked,
		"show_secrets": settings.ShowSecrets, "allow_copies": settings.AllowCopies,
	}
	setIf(doc, "report_names", v.State.ReportsNames())
}

func (v View) canUndo() bool { return v.State.Undo.CanUndo() && !v.State.Contest.Playing() }

func renderUndo(v View, doc Doc) { setIf(doc, "can_undo", v.canUndo()) }

func renderCourse(v View, doc Doc) {
	setIf(doc, "began", v.State.Undo.Origin)
	setIf(doc, "cause", v.State.Recap.Course.Cause)
	setIf(doc, "edited", v.State.Recap.Course.Edited)
}

func renderBreakout(v View, doc Doc) {
	if place := v.State.Identity; place.Parent != "" {
		doc["parent"] = Doc{"code": place.Parent, "group": place.Group, "open": v.ClassIsOut}
	}
	setIf(doc, "called_back", v.State.Breakout.ID != 0 && !v.State.Breakout.Open)
	if breakout := v.State.Breakout; breakout.Open {
		shown := Doc{"id": breakout.ID, "size": breakout.Size, "groups": len(v.State.Groups)}
		setIf(shown, "spotlight", breakout.Spotlight)
		doc["breakout"] = shown
	}
}
