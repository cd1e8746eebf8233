package rules

import (
	"maps"

	"gridroom/room/internal/model"
	"gridroom/room/internal/rules/board"
	"gridroom/room/internal/rules/breakouts"
	"gridroom/room/internal/rules/draft"
	"gridroom/room/internal/rules/lessons"
	"gridroom/room/internal/rules/matches"
	"gridroom/room/internal/rules/people"
	"gridroom/room/internal/rules/polls"
	"gridroom/room/internal/wire"
	"gridroom/room/protocol"
)

// table gives the rule for each type of request that it lists.
type table map[string]draft.Rule

// kind is how one kind of room decides.
type kind struct {
	rules table
	// others refuses every request that is not in the table.
	others *protocol.Error
	// closed, if set, says why the room takes nothing just now.
	closed func(*model.State) *protocol.Error
	// play is for the kinds in which commands are played one by one.
	play draft.Play
	// after adds to a change what follows from it in this kind of room, whichever rule made it.
	after []func(*draft.Draft)
}

var kinds = [...]kind{
	model.PlayRoom: {
		rules: join(boardRules, seatRules, peopleRules, pollRules, gatheringRules, table{
			"lesson_next": lessons.ByTeacher(refused(errNoLesson)),
			"lesson_go":   lessons.ByTeacher(refused(errNoLesson)),
		}),
		others: draft.Refuse("no match is being played"),
		play:   board.Play,
		after:  []func(*draft.Draft){matches.CloseOutdated, people.GuardSecrets},
	},
	model.MatchRoom: {
		rules: join(seatRules, peopleRules, table{
			"command":    matches.Command,
			"point":      board.Point,
			"match_aim":  matches.Aim,
			"match_plan": matches.Plan,
			"match_pass": matches.Pass,
			"match_stop": matches.Stop,
		}),
		others: draft.Refuse("that has to wait until the match is over"),
		after:  []func(*draft.Draft){people.GuardSecrets},
	},
	model.ClassRoom: {
		rules: join(boardRules, seatRules, peopleRules, pollRules, gatheringRules, table{
			"lesson_next":    lessons.ByTeacher(lessons.Next),
			"lesson_go":      lessons.ByTeacher(lessons.Go),
			"breakout_open":  lessons.OpenBreakout,
			"breakout_join":  lessons.JoinBreakout,
			"breakout_close": lessons.CallBack,
		}),
		others: draft.Refuse("no match is being played"),
		play:   board.Play,
		after:  []func(*draft.Draft){matches.CloseOutdated, lessons.NoteRevealed, people.GuardSecrets},
	},
	model.HomeworkRoom: {
		rules: join(seatRules, peopleRules, table{
			"breakout_join":  lessons.BeginHomework,
			"breakout_open":  lessons.ReopenHomework,
			"breakout_close": breakouts.Close,
			"enrol":          lessons.EnrolInHomework,
			"set_name":       lessons.RenameInHomework,
			"lesson_next":    lessons.NotInHomework,
			"lesson_go":      lessons.NotInHomework,
		}),
		others: draft.Refuse("homework is played on each student's own board"),
		play:   board.Play,
	},
	model.GroupRoom: {
		rules:  groupRules,
		others: errClassOnly,
		closed: breakouts.CheckOut,
		play:   board.Play,
		after:  []func(*draft.Draft){breakouts.NoteProgress},
	},
	model.ChallengeRoom: {
		rules:  join(groupRules, attemptRules, table{"hint": refused(lessons.ErrNoHints)}),
		others: errClassOnly,
		closed: breakouts.CheckOut,
		play:   lessons.PlayCounted,
		after:  []func(*draft.Draft){breakouts.NoteProgress},
	},
	model.StudentRoom: {
		rules: join(seatRules, attemptRules, table{
			"command":     lessons.CommandAlone,
			"vote":        lessons.Answer,
			"lesson_next": lessons.NextAlone,
			"lesson_go":   lessons.GoAlone,
		}),
		others: draft.Refuse("that is not done in a student's homework"),
		closed: lessons.CheckHomeworkOpen,
		play:   lessons.PlayAlone,
	},
}

// These are the parts that several kinds share.
var (
	boardRules = table{
		"command":     board.Command,
		"demonstrate": board.Demonstrate,
		"restart":     board.Restart,
		"undo":        board.Undo,
		"rewind":      board.Rewind,
		"hint":        board.Hint,
		"point":       board.Point,
	}
	// attemptRules are for a board that its player may start again at any time.
	attemptRules = table{
		"restart": lessons.Recounting(board.RestartOwn),
		"undo":    lessons.Recounting(board.Undo),
		"rewind":  lessons.Recounting(board.Rewind),
	}
	seatRules = table{
		"take_seat":   people.TakeSeat,
		"leave_seat":  people.LeaveSeat,
		"give_seat":   people.GiveSeat,
		"clear_queue": people.ClearQueue,
		"set_name":    people.SetName,
	}
	// peopleRules are for a room with a code of its own. Its groups and students take their rights from it.
	peopleRules = table{
		"enrol":     people.Enrol,
		"set_role":  people.SetRole,
		"remove":    people.Remove,
		"send_away": people.SendAway,
		"configure": people.Configure,
	}
	pollRules = table{
		"poll_open":   polls.Open,
		"poll_close":  polls.Close,
		"poll_again":  polls.VoteAgain,
		"poll_cancel": polls.Cancel,
		"vote":        polls.Vote,
	}
	// gatheringRules turn the whole room to another board, to groups or to a match.
	gatheringRules = table{
		"load":           board.Load,
		"breakout_open":  breakouts.Open,
		"breakout_close": breakouts.Close,
		"breakout_join":  breakouts.Join,
		"spotlight":      breakouts.Spotlight,
		"match_lobby":    matches.OpenLobby,
		"match_lineup":   matches.SetLineup,
		"match_start":    matches.Start,
		"match_close":    matches.Close,
	}
	groupRules = join(boardRules, seatRules, pollRules, table{
		"lesson_next": lessons.ByTeacher(refused(errClassOnly)),
		"lesson_go":   lessons.ByTeacher(refused(errClassOnly)),
	})
)

var (
	errNoLesson  = draft.Refuse("this room has no lesson")
	errClassOnly = draft.Refuse("that is done in the class's room, not in a breakout")
)

// join makes one table of several. Where two have a rule for the same request, the later one's stands.
func join(tables ...table) table {
	all := table{}
	for _, part := range tables {
		maps.Copy(all, part)
	}
	return all
}

func refused(why *protocol.Error) draft.Rule {
	return func(*draft.Draft, *wire.Request) *protocol.Error { return why }
}

func (k kind) checkOpen(state *model.State) *protocol.Error {
	if k.closed == nil {
		return nil
	}
	return k.closed(state)
}

func (k kind) finish(d *draft.Draft) {
	if d.Entry == nil {
		return
	}
	for _, add := range k.after {
		add(d)
	}
}
