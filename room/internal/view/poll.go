package view

import (
	"gridroom/engine"
	"gridroom/room/internal/model"
	"gridroom/room/internal/question"
	"gridroom/room/internal/results"
)

func renderPoll(v View, doc Doc) {
	if v.State.Poll != nil {
		doc["poll"] = Poll(v.State.Poll, v.State.Asked())
	}
}

// Poll is a poll on a question as the protocol shows one. An open one shows nothing that
// hints at its answer, the first round's tally included.
func Poll(poll *model.Poll, asked *results.Question) Doc {
	shown := questionDoc(asked)
	shown["id"], shown["open"] = poll.ID, poll.Open
	setIf(shown, "step", poll.Step)
	setIf(shown, "seconds", poll.Seconds)
	setIf(shown, "repeat", poll.Repeat)
	if poll.SecondVote {
		shown["round"] = 2
	}
	if poll.Open {
		setIf(shown, "deadline", poll.Deadline)
		return shown
	}
	renderAnswer(asked, shown)
	shown["tally"] = tally(asked, poll.Tally)
	if poll.SecondVote {
		shown["first_tally"] = tally(asked, poll.FirstTally)
	}
	setIf(shown, "played", poll.Played)
	setIf(shown, "unplayed", whyUnplayed(poll, asked))
	setIf(shown, "reason", poll.Reason)
	setIf(shown, "deserted", poll.Deserted())
	setIf(shown, "stale", poll.Stale)
	return shown
}

// questionDoc is what may be shown of one before its reveal.
func questionDoc(asked *results.Question) Doc {
	shown := Doc{"kind": asked.Kind, "choices": append([]string{}, asked.Choices...)}
	setIf(shown, "question", asked.Text)
	setIf(shown, "command", asked.Command)
	if len(asked.Labels) > 0 {
		shown["labels"] = docOf(asked.Labels)
	}
	if len(asked.LabelsHTML) > 0 {
		shown["labels_html"] = docOf(asked.LabelsHTML)
	}
	if len(asked.Pictures) > 0 {
		pictures := Doc{}
		for choice, picture := range asked.Pictures {
			pictures[choice] = Picture(picture)
		}
		shown["pictures"] = pictures
	}
	if asked.Mark != nil {
		mark := pieceDoc(asked.Mark.Piece)
		mark["id"] = asked.Mark.ID
		shown["mark"] = mark
	}
	return shown
}

func renderAnswer(asked *results.Question, shown Doc) {
	setIf(shown, "answer", asked.Answer)
	setIf(shown, "rule", asked.Rule)
	setIf(shown, "explanation", asked.Explanation)
	if len(asked.Mistakes) > 0 {
		mistakes := Doc{}
		for choice, broken := range asked.Mistakes {
			mistakes[choice] = Doc{"rule": broken.Rule, "explanation": broken.Explanation}
		}
		shown["mistakes"] = mistakes
	}
	if len(asked.ReasonsHTML) > 0 {
		shown["reasons_html"] = docOf(asked.ReasonsHTML)
	}
}

// tally lists every choice, also those that nobody made.
func tally(asked *results.Question, votes map[string]int) Doc {
	shown := docOf(votes)
	for _, choice := range asked.Choices {
		shown[choice] = votes[choice]
	}
	return shown
}

func whyUnplayed(poll *model.Poll, asked *results.Question) string {
	switch {
	case poll.Played != "" || asked.Kind == results.Choice:
		return ""
	case asked.Kind != results.Move || poll.Winner() != "":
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
	if picture.Cells != nil {
		cells := make([][]string, len(picture.Cells))
		for row := range cells {
			cells[row] = engine.Screen{Cells: picture.Cells}.Row(row)
		}
		shown["cells"] = cells
	}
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
