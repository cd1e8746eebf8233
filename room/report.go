package room

import (
	"cmp"
	"context"
	"slices"

	"gridroom/room/internal/coursework"
	"gridroom/room/internal/identity"
	"gridroom/room/internal/model"
	"gridroom/room/internal/report"
	"gridroom/room/internal/rules/people"
	"gridroom/room/internal/view"
	"gridroom/room/internal/wire"
	"gridroom/room/protocol"
)

// Report returns, for a host, how the room's questions and challenges went. The
// format is "json", the default, "csv" or "gradebook".
func (n *Node) Report(ctx context.Context, code, token, format string) ([]byte, error) {
	write := map[string]func(*report.Report) []byte{
		"json":      func(whole *report.Report) []byte { return wire.JSON(whole.ForHost()) },
		"csv":       (*report.Report).CSV,
		"gradebook": (*report.Report).Gradebook,
	}[cmp.Or(format, "json")]
	r, refusal := n.read(code, token)
	switch {
	case refusal != nil:
		return nil, refusal
	case !r.host:
		return nil, protocol.Errorf(protocol.Forbidden, "only a host can see the report")
	case write == nil:
		return nil, protocol.Errorf(protocol.BadRequest, `"format" must be json, csv or gradebook`)
	case format == "gradebook" && !r.state.ReportsNames():
		return nil, protocol.Errorf(protocol.Refused, "a gradebook needs names, and this room was made without them in its report")
	}
	return r.writeReport(ctx, "", write)
}

// Answers returns, as JSON, the questions that the token's member has been shown
// the answer to, each with their own choice.
func (n *Node) Answers(ctx context.Context, code, token string) ([]byte, error) {
	r, refusal := n.read(code, token)
	if refusal != nil {
		return nil, refusal
	}
	if r.member == "" {
		return nil, protocol.Errorf(protocol.Forbidden, "give the token that you answered with")
	}
	return r.writeReport(ctx, r.member, func(own *report.Report) []byte { return wire.JSON(own.ForMember(r.member)) })
}

// Resume returns, as JSON, a token for the student whose personal code is in a JSON body.
func (n *Node) Resume(code string, body []byte) ([]byte, error) {
	var asked struct {
		PersonalCode string `json:"personal_code"`
	}
	if refusal := wire.Parse(body, &asked); refusal != nil {
		return nil, refusal
	}
	parsed, _ := identity.ParseCode(code)
	class, refusal := n.current(parsed.Room)
	if refusal != nil {
		return nil, refusal
	}
	person, refusal := people.Resume(class.State, asked.PersonalCode)
	if refusal != nil {
		return nil, refusal
	}
	member := view.AudienceOf(class.State, "").Person(person)
	return wire.JSON(view.Doc{"token": people.Token(class.State, person, class.State.Students[person.ID].JoinedAt), "member": member}), nil
}

// Me returns, as JSON, who holds a token. A page asks before it joins with one that may be someone else's.
func (n *Node) Me(code, token string) ([]byte, error) {
	parsed, _ := identity.ParseCode(code)
	class, refusal := n.current(parsed.Room)
	if refusal != nil {
		return nil, refusal
	}
	if token == "" {
		return nil, protocol.Errorf(protocol.Forbidden, "give the token that you are asking about")
	}
	state := class.State
	person, refusal := people.Identify(state, token)
	if refusal != nil {
		return nil, refusal
	}
	doc := view.Doc{"member": view.AudienceOf(state, "").Person(person.Person), "host": state.RoleOf(person.ID) == model.Host}
	if student, enrolled := state.Students[person.ID]; enrolled && state.IsStudent(person.ID) {
		doc["personal_code"] = identity.PersonalCode(state.Identity.Key, person.ID)
		if state.ReportsNames() {
			doc["student_name"] = student.Name
		}
	}
	return wire.JSON(doc), nil
}

// writeReport waits for the room's turn but shares nothing, because coursework
// changes while the class's own log stands still.
func (r *reader) writeReport(ctx context.Context, member string, write func(*report.Report) []byte) ([]byte, error) {
	var written []byte
	_, refusal := r.share(ctx, new(int), func(ctx context.Context) (string, *Error) {
		sources, err := r.reportSources(ctx, member)
		if err == nil {
			written = write(report.New(sources))
		}
		return "", r.explain(err)
	})
	if refusal != nil {
		return nil, refusal
	}
	return written, nil
}

// reportSources reads everyone's coursework, or with a member only theirs.
func (r *reader) reportSources(ctx context.Context, member string) (sources report.Sources, err error) {
	record := r.state.Results
	sources = report.Sources{Room: r.state, Reveals: slices.Clip(record.Reveals), Incomplete: record.Overflowed}
	if r.state.Class == nil {
		sources.Rooms, err = coursework.Read(ctx, r.history.Store, r.history.Code, r.state, member)
		if err != nil {
			return sources, err
		}
	}
	for _, room := range sources.Rooms {
		if room.Unreadable != nil {
			_ = r.node.env.Failures.Explain(room.Code.String(), room.Unreadable) // The admin's log names it too.
		}
		for _, reveal := range room.Record.Reveals {
			if reveal.Step != 0 { // What a visiting host asked one group is not the class's.
				sources.Reveals = append(sources.Reveals, reveal)
			}
		}
	}
	return sources, r.node.olderResults.AddTo(ctx, &sources, r.history.Code)
}
