package lessons

import (
	"gridroom/room/internal/identity"
	"gridroom/room/internal/lesson"
	"gridroom/room/internal/model"
	"gridroom/room/internal/results"
	"gridroom/room/internal/rules/breakouts"
)

// NewRoom is the first state of a group's or a student's room, or nil if the class has none with that
// code. It depends on the class alone, so any node can make the room when it is first used.
func NewRoom(class *model.State, code identity.Code, now int64) *model.State {
	if code.Breakout != class.Breakout.ID {
		return nil
	}
	if member, found := class.StudentIn(code.Group); found {
		return NewStudentRoom(class, code, member, class.Students[member])
	}
	if !breakouts.HasGroup(class, code) || len(class.Groups[code.Group-1]) == 0 {
		return nil
	}
	state := breakouts.NewRoom(class, code, class.Groups[code.Group-1])
	state.Lesson = placeOfGroup(class)
	state.PlayedAt = now
	return state
}

// NewStudentRoom is a homework as a student first finds it. It has a copy of
// their record, from which a repair can enrol them again if the class loses its own.
func NewStudentRoom(class *model.State, code identity.Code, member string, student results.Student) *model.State {
	person := model.Person{ID: member}
	if !student.Given {
		person.Name = student.Name
	}
	state := breakouts.NewRoom(class, code, []model.Person{person})
	state.Settings.Title = class.Settings.Title
	student.JoinedAt = 0 // Only the class removes anyone.
	state.Students = map[string]results.Student{member: student}
	state.Lesson.Progress = lesson.Beginning
	if class.Lesson.Plan.Step(1).Activity == lesson.Challenge {
		state.Lesson.Results = map[int]lesson.Result{1: {}}
	}
	return state
}

// IsStray reports whether a room was made for other people than its class now
// gives that code to, which can follow when a failover has set the class back.
func IsStray(room, class *model.State, code identity.Code) bool {
	if code.Breakout != class.Breakout.ID {
		return false
	}
	if owner := room.Owner(); owner != "" {
		if class.RoomOf(owner) == code.Group {
			return false
		}
		_, given := class.StudentIn(code.Group)
		return given
	}
	return breakouts.HasGroup(class, code) && !breakouts.IsFor(room, class.Groups[code.Group-1])
}
