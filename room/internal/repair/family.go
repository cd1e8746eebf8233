package repair

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"gridroom/room/internal/identity"
	"gridroom/room/internal/lesson"
	"gridroom/room/internal/model"
	"gridroom/room/internal/results"
	"gridroom/room/internal/rules/breakouts"
	"gridroom/room/internal/rules/lessons"
	"gridroom/room/internal/store"
)

// Repaired says what a repair did to one room.
type Repaired struct {
	Code string
	// Changes is the change that the room is now at, and Dropped counts those that could not be kept.
	Changes, Dropped uint64
	// Forgotten counts the early changes that its history has lost.
	Forgotten uint64
	// Found counts the groups' and students' rooms that a class had lost, and has again.
	Found int
	// Deleted is set for a group's room that could not be kept.
	Deleted bool
}

// Family repairs a class and the rooms of its groups and students, and gives the class back all the work
// that it has lost track of. It returns the rooms that it changed, also when it fails, and may be run again.
func Family(ctx context.Context, in store.Store, code string, groups []identity.Code) ([]Repaired, error) {
	class, mended, err := mend(ctx, in, code, nil)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", code, err)
	}
	var changed []Repaired
	if mended {
		changed = append(changed, class.summary(code))
	}

	work := map[identity.Code]*model.State{}
	for _, group := range groups {
		room, groupMended, err := mend(ctx, in, group.String(), standIn(class.State, group))
		if errors.Is(err, store.ErrNotFound) {
			continue
		} else if err != nil && !errors.Is(err, store.ErrCorrupt) {
			return changed, fmt.Errorf("%s: %w", group, err)
		}
		if err != nil && class.State.Kind() == model.HomeworkRoom {
			continue // Nobody knows whose it is. When its student begins again, another repair will.
		}
		// An improvised breakout leaves no results, so its rooms go with the change that opened it.
		dropped := mended && group.Breakout > class.State.Breakout.ID
		if err != nil || dropped && room.State.Lesson.Step == 0 {
			if err := in.Delete(ctx, group.String()); err != nil {
				return changed, err
			}
			changed = append(changed, Repaired{Code: group.String(), Deleted: true})
			continue
		}
		if groupMended {
			changed = append(changed, room.summary(group.String()))
		}
		if room.State.Lesson.Step != 0 {
			work[group] = room.State
		}
	}

	found, head, err := adopt(ctx, in, code, work)
	if found > 0 {
		if !mended {
			changed = append([]Repaired{{Code: code}}, changed...)
		}
		changed[0].Found, changed[0].Changes = found, head
	}
	return changed, err
}

func (r Rebuilt) summary(code string) Repaired {
	return Repaired{Code: code, Changes: r.Head().Seq, Dropped: r.Dropped, Forgotten: r.Forgotten}
}

// beginning is a room's first state, for when none of its snapshots can be read.
type beginning struct {
	state *model.State
	// exact is set if it is just what the room began with, so that the room's entries can follow it.
	exact bool
}

// standIn makes the first state of a group's or a student's room again, or returns nil if the class does not know it.
func standIn(class *model.State, code identity.Code) *beginning {
	if state := lessons.NewRoom(class, code, 0); state != nil {
		return &beginning{state, true}
	}
	challenge := class.Challenges[code.Breakout]
	var members []model.Person
	for member, group := range challenge.GroupOf {
		if group == code.Group {
			members = append(members, model.Person{ID: member})
		}
	}
	if len(members) == 0 {
		return nil
	}
	// The class keeps only its latest breakout's board, so this room will have its result and not its play.
	state := breakouts.NewRoom(class, code, members)
	state.Lesson.Step = challenge.Step
	state.Lesson.Results = map[int]lesson.Result{challenge.Step: {}}
	return &beginning{state, false}
}

// adopt adds to a sound class's log the rooms with work that it does not list. It returns how many, and the class's last change.
func adopt(ctx context.Context, in store.Store, code string, work map[identity.Code]*model.State) (found int, head uint64, err error) {
	for range tries {
		info, err := in.Stat(ctx, code)
		if err != nil {
			return 0, 0, err
		}
		class, err := model.Log{Store: in, Code: code}.AtHead(ctx, info.Head)
		if err != nil {
			return 0, 0, err
		}
		change, found := lostRooms(class.State, work)
		if found == 0 {
			return 0, class.Seq, nil
		}
		record, _, err := entryAfter(class, change)
		if err != nil {
			return 0, 0, err
		}
		result, err := in.Commit(ctx, code, store.Write{Node: "repair", Head: class.Head, Entries: []store.Record{record}, Acknowledges: true})
		if err != nil {
			return 0, 0, err
		}
		if result.Outcome == store.Committed {
			return found, record.Seq, nil
		}
	}
	return 0, 0, errBusy
}

// lostRooms returns the change that makes a class list the rooms with work that it lacks, and their number.
func lostRooms(class *model.State, work map[identity.Code]*model.State) (change model.Change, found int) {
	if class.Lesson.Plan == nil {
		return change, 0
	}
	change = model.Change{
		Students:    map[string]*results.Student{},
		GroupCounts: map[uint64]int{},
		Lesson:      &model.LessonChange{Challenges: map[uint64]model.Challenge{}},
	}
	for _, code := range slices.SortedFunc(maps.Keys(work), identity.Code.Compare) {
		list := listGroup
		if class.Lesson.Plan.OwnPace {
			list = listStudent
		}
		if list(&change, class, code, work[code]) {
			found++
		}
	}
	return change, found
}

func listStudent(change *model.Change, class *model.State, code identity.Code, room *model.State) bool {
	owner := room.Owner()
	if owner == "" || class.RoomOf(owner) != 0 || change.Students[owner] != nil {
		return false
	}
	// Format 2 numbered rooms by arrival, so a class that was set back may have promised this one to someone else.
	if other, promised := class.StudentIn(code.Group); promised {
		moved := class.Students[other]
		moved.Room = lessons.RoomNumber(class, other)
		change.Students[other] = &moved
	}
	change.Students[owner] = new(room.Students[owner])
	return true
}

func listGroup(change *model.Change, class *model.State, code identity.Code, room *model.State) bool {
	if code.Group <= class.GroupCounts[code.Breakout] {
		return false
	}
	var members []model.Person
	for _, member := range slices.Sorted(maps.Keys(room.Roles)) {
		members = append(members, model.Person{ID: member, Name: room.Roles[member].Name})
	}
	if code.Breakout == class.Breakout.ID {
		// These are latecomers. Groups are numbered by their place, so one that never opened its room stays as an empty group.
		for len(class.Groups)+len(change.AddGroups) < code.Group-1 {
			change.AddGroups = append(change.AddGroups, []model.Person{})
		}
		change.AddGroups = append(change.AddGroups, members)
		return true
	}
	challenge, begun := change.Lesson.Challenges[code.Breakout]
	if !begun {
		challenge = model.Challenge{Step: room.Lesson.Step, GroupOf: map[string]int{}}
		maps.Copy(challenge.GroupOf, class.Challenges[code.Breakout].GroupOf)
	}
	for _, person := range members {
		challenge.GroupOf[person.ID] = code.Group
	}
	change.Lesson.Challenges[code.Breakout] = challenge
	change.GroupCounts[code.Breakout] = code.Group
	return true
}
