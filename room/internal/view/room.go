package view

import (
	"maps"
	"slices"

	"gridroom/room/internal/model"
)

// ShownQueue is how much of the queue everyone is sent.
const ShownQueue = 10

var roomSections = []section[View]{
	{sameSeat, renderSeat},
	{sameQueue, renderQueue},
	{sameRoles, renderRoles},
	{sameSentAway, renderSentAway},
	{sameSettings, renderSettings},
	{sameBackstory, renderBackstory},
	{samePoll, renderPoll},
	{sameBreakout, renderBreakout},
	{sameMatch, renderMatch},
	{sameLesson, renderLesson},
}

func sameSeat(a, b View) bool     { return a.State.Seat == b.State.Seat }
func sameRoles(a, b View) bool    { return maps.Equal(a.State.Roles, b.State.Roles) }
func sameSettings(a, b View) bool { return a.State.Settings == b.State.Settings }
func samePoll(a, b View) bool     { return a.State.Poll == b.State.Poll }

func sameSentAway(a, b View) bool { return len(a.State.SentAway) == len(b.State.SentAway) }

func sameQueue(a, b View) bool {
	return len(a.State.Queue) == len(b.State.Queue) && slices.Equal(a.queue(), b.queue())
}

func sameBackstory(a, b View) bool {
	return a.canUndo() == b.canUndo() && a.State.Undo.Origin == b.State.Undo.Origin && a.State.Backstory == b.State.Backstory
}

func sameBreakout(a, b View) bool {
	return a.State.Breakout == b.State.Breakout && a.groups() == b.groups()
}

// groups counts those of the latest breakout, or the students who have begun a homework.
func (v View) groups() int {
	if v.State.Kind() == model.HomeworkRoom {
		return v.State.CountStudents()
	}
	return len(v.State.Groups)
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

func renderSentAway(v View, doc Doc) {
	if spans := v.State.SentAway; len(spans) > 0 {
		doc["sent_away"] = spans[len(spans)-1].Count
	}
}

func renderSettings(v View, doc Doc) {
	settings := v.State.Settings
	shown := Doc{
		"title": settings.Title, "editing": settings.Editing, "names": settings.Names, "locked": settings.Locked,
		"show_secrets": settings.ShowSecrets, "allow_copies": settings.AllowCopies,
	}
	setIf(shown, "fewer_tools", settings.FewerTools)
	doc["settings"] = shown
	setIf(doc, "report_names", v.State.ReportsNames())
	setIf(doc, "student_numbers", v.State.Identity.StudentNumbers)
}

func (v View) canUndo() bool { return v.State.Undo.CanUndo() && !v.State.Match.Playing() }

func renderBackstory(v View, doc Doc) {
	setIf(doc, "can_undo", v.canUndo())
	setIf(doc, "began", v.State.Undo.Origin)
	setIf(doc, "cause", v.State.Backstory.Cause)
	setIf(doc, "cause_text", v.State.Backstory.CauseText)
	setIf(doc, "edited", v.State.Backstory.Edited)
}

func renderBreakout(v View, doc Doc) {
	if place := v.State.Identity; place.Parent != "" {
		doc["parent"] = Doc{"code": place.Parent, "group": place.Group, "open": v.ClassIsOut}
	}
	setIf(doc, "called_back", v.State.Breakout.ID != 0 && !v.State.Breakout.Open)
	if breakout := v.State.Breakout; breakout.Open {
		shown := Doc{"id": breakout.ID, "size": breakout.Size, "groups": v.groups()}
		setIf(shown, "spotlight", breakout.Spotlight)
		doc["breakout"] = shown
	}
}
