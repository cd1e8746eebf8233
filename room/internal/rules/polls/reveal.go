package polls

import (
	"maps"

	"gridroom/engine"
	"gridroom/room/internal/catalog"
	"gridroom/room/internal/model"
	"gridroom/room/internal/results"
	"gridroom/room/internal/rules/board"
	"gridroom/room/internal/rules/draft"
	"gridroom/room/internal/rules/people"
)

// resultMillis is how long a repeating poll shows each round's result.
const resultMillis = 1500

// collect returns the open poll's choices by member, less those of the removed. It enrols
// the students who have answered a question, while their ballots still hold their names.
func collect(d *draft.Draft) map[string]string {
	votes := map[string]string{}
	for member, ballot := range d.Votes() {
		if d.State.Removed[member] {
			continue
		}
		choice, name := model.ReadBallot(ballot)
		votes[member] = choice
		if d.State.Poll.Kind != results.Move && d.State.IsStudent(member) {
			people.NoteStudent(d, model.Person{ID: member, Name: name})
		}
	}
	return votes
}

func tally(votes map[string]string) map[string]int {
	counts := map[string]int{}
	for _, choice := range votes {
		counts[choice]++
	}
	return counts
}

// EndRound closes the open poll with some votes, which are choices by member. It plays
// the move that won, or else plays the question's command and records everyone's verdict.
func EndRound(d *draft.Draft, poll model.Poll, votes map[string]string) {
	poll.Open = false
	poll.Deadline = 0
	poll.Tally = tally(votes)
	d.Tell(model.Event{Type: "poll_closed", Text: poll.Kind})
	if poll.Kind == results.Move {
		playWinner(d, &poll)
	} else {
		reveal(d, &poll, votes)
	}
	d.Change().Poll = &poll
}

func playWinner(d *draft.Draft, poll *model.Poll) {
	d.By = model.Person{} // The move is the class's, and not that of the host who closed the poll.
	// A tie has no winner, which parses as no command.
	if game, command, refusal := d.Games.Parse(d.State.Game, poll.Winner()); refusal == nil {
		if refusal := d.Play(d, game, command); refusal != nil {
			poll.Reason = refusal.Message
			poll.Ruling = catalog.Ruling(game, refusal.Rule)
		} else {
			poll.Played = command.Text
		}
	}

	poll.EmptyRounds++
	if len(poll.Tally) > 0 {
		poll.EmptyRounds = 0
	}
	played := d.Change().Game
	ended := played != nil && (played.Status == engine.Won || played.Status == engine.Lost)
	poll.Repeat = poll.Repeat && !ended && !poll.Deserted()
	if poll.Repeat {
		poll.Deadline = d.Now.Wall + resultMillis
	}
}

func reveal(d *draft.Draft, poll *model.Poll, votes map[string]string) {
	asked := d.State.Asked()
	if asked.Answer == "" {
		// A poll that was opened in format 1 or 2 was stored without its answer.
		d.Games.Complete(&poll.Question, d.State.Game)
		asked = &poll.Question
	}
	if asked.Kind != results.Choice {
		playAsked(d, poll, asked.Command)
	}

	verdicts := results.Judge(asked.Answer, poll.FirstVotes, votes)
	poll.FirstVotes = nil
	if poll.Practice {
		return
	}
	shown := results.Reveal{
		Poll: poll.ID, Step: poll.Step,
		SecondVote: poll.SecondVote, Seconds: poll.Seconds, Played: poll.Played, Reason: poll.Reason,
	}
	if poll.Choices != nil {
		shown.Question = new(poll.Question)
	}
	record(d, shown, verdicts)
}

// playAsked plays the command that a question was about. That the game refuses it is as fair an answer as any other.
func playAsked(d *draft.Draft, poll *model.Poll, text string) {
	game, command, refusal := d.Games.Parse(d.State.Game, text)
	if refusal != nil {
		return
	}
	if refusal := d.Play(d, game, command); refusal != nil {
		poll.Reason = refusal.Message
		board.PlayRefused(d, command)
	} else {
		poll.Played = command.Text
	}
}

// NoteWitnesses is for a class that is about to leave a step whose answer has been revealed.
// Those who have come since could see that answer too.
func NoteWitnesses(d *draft.Draft) {
	step := d.State.Lesson.Step
	if _, revealed := d.State.Results.Counted(step, 0); revealed && d.State.Lesson.Done {
		record(d, results.Reveal{Step: step}, map[string]results.Verdict{})
	}
}

// record adds a reveal to the room's results, with the verdicts of students alone.
func record(d *draft.Draft, shown results.Reveal, verdicts map[string]results.Verdict) {
	// Only a class can be asked a step again, so only there does it matter who else saw the answer.
	if shown.Step != 0 && d.State.Class == nil {
		for _, person := range d.Everyone() {
			if _, voted := verdicts[person.ID]; !voted {
				verdicts[person.ID] = results.Verdict{}
			}
		}
	}
	var counted map[string]results.Verdict
	again := false
	if shown.Step != 0 {
		counted, again = d.State.Results.Counted(shown.Step, 0)
	}
	maps.DeleteFunc(verdicts, func(member string, _ results.Verdict) bool {
		_, earlier := counted[member]
		return earlier || !d.State.IsStudent(member)
	})
	if len(verdicts) > 0 || !again {
		shown.Outcomes = results.Group(verdicts)
		d.Change().Results = &results.Record{Reveals: []results.Reveal{shown}}
	}
}
