package lessons

import (
	"hash/fnv"

	"gridroom/room/internal/model"
	"gridroom/room/internal/rules/breakouts"
	"gridroom/room/internal/rules/draft"
	"gridroom/room/internal/rules/people"
	"gridroom/room/internal/wire"
	"gridroom/room/protocol"
)

// This file has the rules of the room behind a homework's link, which gives each student a room of their own.

// maxHomework bounds the rooms that a link can make without a create key.
const maxHomework = 2000

var (
	// openHomework is a homework's one breakout. Closing and opening it keeps its id, and so everyone's work.
	openHomework = model.Breakout{ID: 1, Size: 1, Open: true}
	// ErrHomeworkClosed refuses all work while a host has the homework closed.
	ErrHomeworkClosed = draft.Refuse("this homework has been closed")
)

// BeginHomework gives a student their own room. The class is not told who has begun.
func BeginHomework(d *draft.Draft, _ *wire.Request) *protocol.Error {
	if !d.State.Breakout.Open {
		return ErrHomeworkClosed
	}
	return givePlace(d)
}

// EnrolInHomework takes a student's name and number, and gives them their room if they have none.
func EnrolInHomework(d *draft.Draft, request *wire.Request) *protocol.Error {
	if refusal := people.Enrol(d, request); refusal != nil {
		return refusal
	}
	if _, enrolled := d.State.Students[d.By.ID]; enrolled || request.Member != "" && request.Member != d.By.ID {
		return nil
	}
	return BeginHomework(d, request)
}

func givePlace(d *draft.Draft) *protocol.Error {
	student, _ := people.Record(d, d.By.ID)
	if student.Room != 0 {
		return nil
	}
	if !d.ByHost() && d.State.CountStudents() >= maxHomework {
		unused := d.UnusedPlaces()
		if len(unused) == 0 {
			return protocol.Errorf(protocol.Full, "this homework is full: it holds %d students", maxHomework)
		}
		for _, member := range unused {
			people.SetRecord(d, member, nil)
		}
	}
	if refusal := breakouts.CheckSpaceForOne(d); refusal != nil {
		return refusal
	}
	if !student.Given {
		student.Name = d.By.Name
	}
	student.At = d.Now.Wall
	student.Room = RoomNumber(d.State, d.By.ID)
	people.SetRecord(d, d.By.ID, &student)
	return nil
}

// RoomNumber is the number for a new student's room. It is made from their id and not from the order of
// arrival. So if the class is ever set back and forgets them, nobody else is given their room, and
// they get it back when they begin again. It is above any that format 2 gave, which did count arrivals.
func RoomNumber(class *model.State, member string) int {
	const first, count = 100_000_000, 900_000_000
	hash := fnv.New32a()
	hash.Write([]byte(member))
	number := first + int(hash.Sum32()%count)
	for {
		if _, taken := class.StudentIn(number); !taken {
			return number
		}
		number++
	}
}

// RenameInHomework keeps the new name for the report and out of the room's events, which anyone with the link is sent.
func RenameInHomework(d *draft.Draft, request *wire.Request) *protocol.Error {
	refusal := people.SetName(d, request)
	if d.Entry != nil {
		d.Entry.Events = nil
	}
	return refusal
}

// ReopenHomework changes nothing if the homework is open.
func ReopenHomework(d *draft.Draft, _ *wire.Request) *protocol.Error {
	if !d.State.Breakout.Open {
		d.Change().Breakout = new(openHomework)
	}
	return nil
}

// NotInHomework refuses the lesson's requests in the room behind a homework's link, and says where they belong.
func NotInHomework(d *draft.Draft, _ *wire.Request) *protocol.Error {
	if d.ByHost() {
		return draft.Refuse("each student goes through a homework at their own pace")
	}
	return draft.Forbid(`homework is done in a room of your own: send breakout_join, and join the room that "you" names`)
}
