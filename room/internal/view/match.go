package view

import (
	"maps"
	"slices"

	"gridroom/room/internal/match"
	"gridroom/room/internal/model"
)

func sameMatch(a, b View) bool {
	was, now := a.State.Match, b.State.Match
	return was.Lobby == now.Lobby && was.Lineup == now.Lineup && was.Current == now.Current && was.Round == now.Round &&
		len(a.State.Removed) == len(b.State.Removed)
}

func renderMatch(v View, doc Doc) {
	state := v.State.Match
	if state.Lobby != nil {
		doc["lobby"] = Doc{"id": state.Lobby.ID}
	}
	if lineup := state.Lineup; lineup != nil {
		plays := docOf(lineup.Plays)
		maps.DeleteFunc(plays, func(member string, _ any) bool { return v.State.Removed[member] })
		doc["lineup"] = Doc{"plays": plays, "same_board": lineup.SameBoard}
	}
	m, round := state.Current, state.Round
	if m == nil {
		return
	}
	shown := Doc{
		"id": m.ID, "status": "over", "contestants": v.contestants(), "results": roundResults(m), "scores": docOf(m.Scores(round)),
		"round": round.Number, "rounds": m.Rounds(), "runner": m.Runner(round.Number), "builds": builds(round),
		"moves": round.Moves, "wasted": round.Wasted, "lives_lost": round.LivesLost, "lives_spent": round.LivesSpent,
	}
	setIf(shown, "computer", string(m.Computer))
	setIf(shown, "fresh", m.Fresh)
	setIf(shown, "tie_break", m.TieBreak)
	setIf(shown, "stopped", m.Stopped)
	if !m.Over {
		renderRound(m, round, shown)
	}
	if owed := v.owedReruns(); len(owed) > 0 && !m.Over && round.Phase == match.Between {
		shown["owed"] = owed
	}
	doc["match"] = shown
}

// renderRound keeps the routes back until the round has ended: the runner could follow one.
func renderRound(m *match.Match, round *match.Round, doc Doc) {
	doc["status"], doc["phase"], doc["worth"] = "playing", string(round.Phase), round.Worth()
	doc["turn_id"] = round.TurnID
	setIf(doc, "deadline", round.Deadline)
	setIf(doc, "seconds", round.Seconds)
	setIf(doc, "away", round.Away)
	setIf(doc, "turn", m.Turn(round))
	if round.Route != "" || round.Phase == match.Between && m.Results[len(m.Results)-1].Outcome == match.Won {
		doc["par"] = len(round.Route)
	}
	switch {
	case round.Phase == match.Between:
		doc["trail"], doc["best"], doc["slips"] = [][2]int(round.Trail), [][2]int(round.Best), append([]int{}, round.Slips...)
	case round.WaveAt != 0:
		renderWave(m, round, doc)
	}
}

// renderWave says who has chosen an edit, and never which.
func renderWave(m *match.Match, round *match.Round, doc Doc) {
	builders := m.Builders(round)
	doc["builder"], doc["moves_left"] = builders[0], round.WaveAt-round.Moves
	if round.Phase == match.Build {
		doc["builder"], doc["waiting"] = round.Waiting[0], round.Waiting
	}
	doc["ready"] = slices.DeleteFunc(builders, func(id string) bool { return round.Builders[id].Plan == nil })
	setIf(doc, "barren", round.Barren)
	if round.Door != nil {
		doc["door"] = Doc{"row": round.Door[0], "col": round.Door[1], "move": round.DoorMove}
	}
}

func (v View) contestants() (people []Doc) {
	for _, contestant := range v.State.Match.Current.Contestants {
		if v.State.Removed[contestant.ID] {
			contestant.Name = "" // The name may be why they were removed.
		}
		people = append(people, v.Person(model.Person(contestant)))
	}
	return people
}

func (v View) owedReruns() (ids []string) {
	m := v.State.Match.Current
	for _, contestant := range m.Contestants {
		if m.OwesRerun(contestant.ID) && !v.State.Removed[contestant.ID] {
			ids = append(ids, contestant.ID)
		}
	}
	return ids
}

func roundResults(m *match.Match) []Doc {
	shown := []Doc{}
	for i, result := range m.Results {
		round := Doc{"runner": m.Runner(i + 1), "outcome": string(result.Outcome), "points": docOf(result.Points)}
		setIf(round, "seq", result.Began)
		setIf(round, "away", result.Away)
		shown = append(shown, round)
	}
	return shown
}

func builds(round *match.Round) []Doc {
	shown := []Doc{}
	for _, built := range round.Builds {
		turn := Doc{"by": built.By, "added": built.Added, "points": match.Points(built.Added)}
		setIf(turn, "move", built.Move)
		setIf(turn, "missed", built.Missed)
		if built.At != nil {
			turn["row"], turn["col"] = built.At[0], built.At[1]
		}
		shown = append(shown, turn)
	}
	return shown
}
