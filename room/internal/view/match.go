package view

import (
	"gridroom/room/internal/match"
	"gridroom/room/internal/model"
)

func sameMatch(a, b View) bool {
	was, now := a.State.Match, b.State.Match
	return was.Lobby == now.Lobby && was.Current == now.Current && was.Round == now.Round && len(a.State.Removed) == len(b.State.Removed)
}

func renderMatch(v View, doc Doc) {
	state := v.State.Match
	if state.Lobby != nil {
		doc["lobby"] = Doc{"id": state.Lobby.ID}
	}
	m, round := state.Current, state.Round
	if m == nil {
		return
	}
	shown := Doc{
		"id": m.ID, "status": "over", "contestants": v.contestants(), "results": roundResults(m), "scores": docOf(m.Scores(round)),
		"round": round.Number, "rounds": len(m.Contestants), "runner": m.Runner(round), "builds": builds(round),
		"moves": round.Moves, "wasted": round.Wasted, "lives_lost": round.LivesLost,
	}
	setIf(shown, "computer", string(m.Computer))
	setIf(shown, "stopped", m.Stopped)
	if !m.Over {
		renderRound(m, round, shown)
	}
	doc["match"] = shown
}

// renderRound keeps the routes back until the round has ended: the runner could follow one.
func renderRound(m *match.Match, round *match.Round, doc Doc) {
	doc["status"], doc["phase"], doc["worth"] = "playing", string(round.Phase), round.Worth()
	doc["deadline"], doc["seconds"] = round.Deadline, round.Seconds
	setIf(doc, "turn", m.Turn(round))
	if round.Route != "" || round.Phase == match.Between && m.Results[len(m.Results)-1].Outcome == match.Won {
		doc["par"] = len(round.Route)
	}
	switch builder := m.Builder(round); {
	case round.Phase == match.Between:
		doc["trail"], doc["best"], doc["slips"] = [][2]int(round.Trail), [][2]int(round.Best), append([]int{}, round.Slips...)
	case builder != "":
		doc["builder"], doc["moves_left"] = builder, round.MovesBeforeEdit()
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

func roundResults(m *match.Match) []Doc {
	shown := []Doc{}
	for i, result := range m.Results {
		shown = append(shown, Doc{"runner": m.Contestants[i].ID, "outcome": string(result.Outcome), "points": docOf(result.Points)})
	}
	return shown
}

func builds(round *match.Round) []Doc {
	shown := []Doc{}
	for _, built := range round.Builds {
		turn := Doc{"by": built.By, "added": built.Added, "points": match.Points(built.Added)}
		if built.At != nil {
			turn["row"], turn["col"] = built.At[0], built.At[1]
		}
		shown = append(shown, turn)
	}
	return shown
}
