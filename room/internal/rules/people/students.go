package people

import (
	"cmp"
	"maps"
	"strings"

	"gridroom/room/internal/identity"
	"gridroom/room/internal/model"
	"gridroom/room/internal/results"
	"gridroom/room/internal/rules/draft"
	"gridroom/room/internal/wire"
	"gridroom/room/protocol"
)

// A name for the report has more room than one on a projector, since it must match the course's own list.
const (
	maxStudentName   = 80
	maxStudentNumber = 64
)

// Enrol takes the name and the number that a student gives for the report, or a host's correction
// of them. It tells the room nothing, because they are for hosts alone.
func Enrol(d *draft.Draft, request *wire.Request) *protocol.Error {
	member := cmp.Or(request.Member, d.By.ID)
	student, enrolled := Record(d, member)
	switch {
	case !d.State.ReportsNames():
		return draft.Refuse("this room's report has no names")
	case member != d.By.ID && !d.ByHost():
		return draft.Forbid("only a host can change someone else's name")
	case member != d.By.ID && !enrolled:
		return protocol.Errorf(protocol.NotFound, "no student has that id")
	case request.Name == nil:
		return wire.Missing("name")
	case !enrolled && d.State.CountStudents() >= draft.MaxMembers:
		return protocol.Errorf(protocol.Full, "this class is full: it holds %d students", draft.MaxMembers)
	}
	name := identity.Clean(*request.Name, maxStudentName)
	if name == "" {
		return draft.Invalid("give a name that your teacher will know you by")
	}
	number, refusal := studentNumber(d, member, request.Number)
	if refusal != nil {
		return refusal
	}
	if !student.Given || student.Name != name || student.Number != number {
		SetRecord(d, member, &results.Student{Name: name, Given: true, Number: number, At: d.Now.Wall, Room: student.Room})
	}
	return nil
}

// studentNumber keeps numbers unique, or a gradebook would give one student another's mark.
func studentNumber(d *draft.Draft, member, typed string) (string, *protocol.Error) {
	if !d.State.Identity.StudentNumbers {
		return "", nil
	}
	number := identity.Plain(typed)
	switch {
	case number == "" && d.ByHost():
		return "", nil
	case number == "":
		return "", draft.Invalid("your teacher has asked for your student number")
	case len(number) > maxStudentNumber:
		return "", draft.Invalid("a student number may be %d characters at most", maxStudentNumber)
	}
	for other, student := range d.State.Students {
		if other != member && strings.EqualFold(student.Number, number) && d.State.IsStudent(other) {
			return "", draft.Refuse("that student number is already in this class: " +
				"if it is yours, enter your personal code, which your teacher can give you")
		}
	}
	return number, nil
}

// NoteStudent enrols someone who has done work that counts, and keeps the name that
// they go by for a report with names, unless they have given one for it.
func NoteStudent(d *draft.Draft, person model.Person) {
	student, enrolled := Record(d, person.ID)
	renamed := d.State.ReportsNames() && !student.Given && person.Name != "" && person.Name != student.Name
	if renamed {
		student.Name = person.Name
	}
	if renamed || !enrolled {
		student.At = d.Now.Wall
		SetRecord(d, person.ID, &student)
	}
}

// Record returns a student's record, as it will be after the change that is being built.
func Record(d *draft.Draft, member string) (student results.Student, enrolled bool) {
	if d.Entry != nil && d.Entry.Change.Students[member] != nil {
		return *d.Entry.Change.Students[member], true
	}
	student, enrolled = d.State.Students[member]
	return student, enrolled
}

// SetRecord replaces a student's record, or with nil takes it away.
func SetRecord(d *draft.Draft, member string, student *results.Student) {
	if student != nil && d.State.Class == nil {
		student.JoinedAt = cmp.Or(d.State.Students[member].JoinedAt, d.Facts.Roster.JoinedAt(member))
	}
	change := d.Change()
	if change.Students == nil {
		change.Students = map[string]*results.Student{}
	}
	change.Students[member] = student
}

// Resume returns the student whose personal code was typed. Like a token, a code works in
// a locked room. A host has none, because it is short and may well be seen on their screen.
func Resume(class *model.State, typed string) (model.Person, *protocol.Error) {
	if !identity.IsPersonalCode(typed) {
		return model.Person{}, draft.Invalid("a personal code is ten letters and digits, such as BCD23-FGH45")
	}
	member, found := identity.FindByPersonalCode(class.Identity.Key, maps.Keys(class.Students), typed)
	switch {
	case !found || class.RoleOf(member) == model.Host:
		return model.Person{}, protocol.Errorf(protocol.BadToken, "nobody in this room has that personal code")
	case class.Removed[member]:
		return model.Person{}, ErrRemoved
	}
	if person, listed := class.Find(member); listed {
		return person, nil
	}
	return model.Person{ID: member}, nil
}
