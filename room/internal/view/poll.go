package view

import (
	"gridroom/engine"
	"gridroom/room/internal/model"
	"gridroom/room/internal/question"
)

func renderPoll(v View, doc Doc) {
	if v.State.Poll != nil {
		doc["poll"] = Poll(v.State.Poll)
	}
}

// Poll is a poll as the protocol shows one. An open one shows nothing that hints at
// its answer, the first round's tally included.
func Poll(poll *model.Poll) Doc {
	shown := Doc{"id": poll.ID, "kind": poll.Kind, "choices": poll.Choices, "open": poll.Open}
	setIf(shown, "step", poll.Step)
	setIf(shown, "question", poll.Question)
	setIf(shown, "command", poll.Command)
	setIf(shown, "seconds", poll.Seconds)
	setIf(shown, "repeat", poll.Repeat)
	if len(poll.Labels) > 0 {
		shown["labels"] = docOf(poll.Labels)
	}
	if len(poll.Pictures) > 0 {
		pictures := Doc{}
		for choice, picture := range poll.Pictures {
			pictures[choice] = Picture(picture)
		}
		shown["pictures"] = pictures
	}
	if poll.Mark != nil {
		mark := pieceDoc(poll.Mark.Piece)
		mark["id"], shown["mark"] = poll.Mark.ID, mark
	}
	if poll.FirstTally != nil {
		shown["round"] = 2
	}
	if poll.Open {
		setIf(shown, "deadline", poll.Deadline)
	} else {
		renderResult(poll, shown)
	}
	return shown
}

func renderResult(poll *model.Poll, shown Doc) {
	if poll.Tally != nil {
		shown["tally"] = docOf(poll.Tally)
		setIf(shown, "unplayed", whyUnplayed(poll))
	}
	if poll.FirstTally != nil {
		shown["first_tally"] = docOf(poll.FirstTally)
	}
	setIf(shown, "answer", poll.Answer)
	setIf(shown, "played", poll.Played)
	remarks := poll.Remarks
	setIf(shown, "rule", remarks.Rule)
	setIf(shown, "explanation", remarks.Explanation)
	setIf(shown, "reason", remarks.Reason)
	setIf(shown, "stale", remarks.Stale)
	if len(remarks.Mistakes) > 0 {
		mistakes := Doc{}
		for choice, broken := range remarks.Mistakes {
			mistakes[choice] = Doc{"rule": broken.Rule, "explanation": broken.Explanation}
		}
		shown["mistakes"] = mistakes
	}
}

func whyUnplayed(poll *model.Poll) string {
	switch {
	case poll.Played != "":
		return ""
	case poll.Kind != model.MovePoll || poll.Winner() != "":
		return "refused"
	case poll.EmptyRounds > 0:
		return "no_votes"
	}
	return "tie"
}

// Picture is a position, or a block of it, as the protocol shows one.
func Picture(picture question.Picture) Doc {
	pieces := make(Doc, len(picture.Pieces))
	for id, piece := range picture.Pieces {
		pieces[id] = pieceDoc(piece)
	}
	shown := Doc{"top": picture.Top, "left": picture.Left, "rows": picture.Rows, "pieces": pieces, "status": string(picture.Status)}
	setIf(shown, "caption", picture.Caption)
	if len(picture.Flags) > 0 {
		shown["flags"] = docOf(picture.Flags)
	}
	return shown
}

func pieceDoc(piece engine.Piece) Doc {
	shown := Doc{"glyph": piece.Glyph, "row": piece.Row, "col": piece.Col}
	setIf(shown, "facing", piece.Facing)
	return shown
}
