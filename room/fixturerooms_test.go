package room_test

import (
	"fmt"
	"strings"
)

// playFixtureRooms uses every part of the stored format.
func playFixtureRooms(s *server) (rooms []fixtureRoom) {
	record := func(host *client, stored fixtureRoom) {
		stored.Code, stored.Token, stored.LastRequest = host.code, host.token(), "last"
		stored.States = allStates(host)
		expect(s.t, "the end of the history", stored.States[len(stored.States)-1], host.now())
		rooms = append(rooms, stored)
	}

	river := s.create(doc{"game": "frogger", "name": "Zoë", "settings": doc{"title": "Week 3: loops"}})
	editor, voter, troll := river.friend("李雷"), river.friend(""), river.friend("Troll")
	editor.do("set_role", "role", "editor")
	editor.play("l 7 0 8", "l 6 0 5", "b 6 2", "t 5 4", "l 4 0 8", "c 4")
	river.play(moves("w" + strings.Repeat("ad", 120))...) // Enough for a second snapshot.
	river.do("undo")
	voter.do("take_seat")
	river.do("remove", "member", troll.id)
	river.do("poll_open", "kind", "predict", "command", "r 6 2")
	river.do("poll_close")
	river.do("poll_open", "id", "last", "kind", "move")
	voter.do("vote", "choice", "d")
	record(river, fixtureRoom{Voter: voter.token(), Removed: troll.token()})

	maze := s.create(doc{"game": "maze", "options": doc{"forgiving": true}, "settings": doc{"names": "generated", "editing": "invite"}})
	student := maze.friend("")
	maze.play("d", "d", "put 1 9 #")
	maze.do("breakout_open", "size", 1)
	board := student.group()
	board.play("d")
	visiting := s.join(board.code, doc{"token": maze.token()})
	visiting.do("demonstrate", "id", "last", "text", "d")
	maze.do("configure", "id", "last", "settings", doc{"locked": true})
	visiting.sees("settings.locked", true)
	record(visiting, fixtureRoom{})
	record(maze, fixtureRoom{})

	field := s.create(doc{"game": "survival", "options": doc{"seed": 1<<53 - 1}})
	field.do("load", "game", "survival", "level", minefield)
	field.play("s", "put 2 0 +")
	field.do("leave_seat", "id", "last")
	record(field, fixtureRoom{})

	// The test that opens this room has neither of its games, which it must not need.
	walker := s.create(doc{"game": "sweeper"})
	walker.play("m 2 2", "o 0 0", "o 1 2")
	walker.do("load", "game", "unruly")
	walker.play("d", "w 2 2")
	walker.do("poll_open", "kind", "predict", "command", "d", "pictures", true)
	walker.do("poll_close")
	walker.do("command", "id", "last", "text", "Q")
	record(walker, fixtureRoom{})

	flow := s.frogger()
	flow.play("l 7 2 5", "l 5 0 8", "z 5 1", "g 1", "w")
	flow.do("command", "id", "last", "text", "a")
	record(flow, fixtureRoom{})

	ann := s.lane()
	bob := ann.friend("Bob")
	ann.startMatch(bob)
	bob.do("match_aim", "text", "put 0 10 #")
	bob.do("match_plan", "text", "put 0 10 #")
	ann.play("d", "d", "d")
	ann.sees("match.phase", "run")
	ann.runOn("ddddddsddwdddd", bob)
	for title := range 300 { // Enough for a snapshot between rounds.
		ann.configure(doc{"title": fmt.Sprint("Round ", title)})
	}
	ann.do("match_stop", "id", "last")
	record(ann, fixtureRoom{PlayOn: "match_close"})

	teacher := s.create(doc{"lesson": week, "report_names": true})
	ana := teacher.friend("Ana")
	teacher.next(1)
	ana.do("vote", "choice", teacher.choices()[0])
	teacher.do("poll_again")
	ana.do("vote", "choice", teacher.choices()[1])
	teacher.next(3)
	ana.do("vote", "choice", "5,6")
	teacher.next(3)
	ana.sees("lesson.next", "stop")
	ana.latestGroup().play(crossing...)
	teacher.do("lesson_next", "id", "last")
	record(teacher, fixtureRoom{Report: teacher.report(), PlayOn: "lesson_next"})

	setter := s.create(doc{"lesson": week, "pace": "own"})
	own := setter.friend("Bo").beginHomework()
	own.next(1)
	own.do("vote", "choice", own.choices()[0])
	own.next(1)
	own.do("vote", "id", "last", "choice", "5,6")
	setter.do("configure", "id", "last", "settings", doc{"title": "Due on Friday"})
	record(setter, fixtureRoom{Report: setter.report(), PlayOn: "leave_seat"})
	record(own, fixtureRoom{PlayOn: "lesson_next"})

	quizzer := s.create(doc{"lesson": quiz})
	cy := quizzer.friend("Cy")
	quizzer.next(1)
	cy.do("vote", "choice", "a")
	quizzer.do("lesson_next", "id", "last")
	record(quizzer, fixtureRoom{Report: quizzer.report(), PlayOn: "lesson_next"})

	marker := s.create(namedHomework)
	doHomework(marker, 2)
	marker.do("configure", "id", "last", "settings", doc{"fewer_tools": true})
	record(marker, fixtureRoom{Report: marker.report(), PlayOn: "leave_seat"})
	return rooms
}
