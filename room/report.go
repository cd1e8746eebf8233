package room

import (
	"context"

	"gridroom/room/internal/coursework"
	"gridroom/room/internal/report"
	"gridroom/room/internal/wire"
	"gridroom/room/protocol"
)

// Report returns, for a host, how the room's questions and challenges went. The
// format is "json", the default, or "csv".
func (n *Node) Report(ctx context.Context, code, token, format string) ([]byte, error) {
	r, refusal := n.read(code, token)
	switch {
	case refusal != nil:
		return nil, refusal
	case !r.host:
		return nil, protocol.Errorf(protocol.Forbidden, "only a host can see the report")
	case format != "" && format != "json" && format != "csv":
		return nil, protocol.Errorf(protocol.BadRequest, `"format" must be json or csv`)
	}
	return r.writeReport(ctx, "", func(whole report.Report) []byte {
		if format == "csv" {
			return whole.CSV()
		}
		return wire.JSON(whole.ForHost())
	})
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
	return r.writeReport(ctx, r.member, func(own report.Report) []byte { return wire.JSON(own.ForMember(r.member)) })
}

// writeReport waits for the room's turn but shares nothing, because coursework
// changes while the class's own log stands still.
func (r *reader) writeReport(ctx context.Context, member string, write func(report.Report) []byte) ([]byte, error) {
	var written []byte
	_, refusal := r.share(ctx, new(int), func(ctx context.Context) (string, *Error) {
		made, refusal := r.report(ctx, member)
		if refusal == nil {
			written = write(made)
		}
		return "", refusal
	})
	if refusal != nil {
		return nil, refusal
	}
	return written, nil
}

// report reads everyone's coursework, or with a member only theirs.
func (r *reader) report(ctx context.Context, member string) (report.Report, *Error) {
	env := r.node.env
	found, err := r.node.questions.Scan(ctx, env.Games, r.history, r.head.Head)
	if err != nil {
		return report.Report{}, r.explain(err)
	}
	made := report.Report{Room: r.state, Audience: r.audience, Found: found}
	if taught := r.state.Lesson(); taught != nil && r.state.Class == nil {
		works, err := coursework.Read(ctx, env.Store, r.history.Code, r.state, member)
		if err != nil {
			return made, r.explain(err)
		}
		made.Questions = append(made.Questions, report.Homework(env.Games, taught, works)...)
		made.Challenges = coursework.Challenges(taught, works)
	}
	return made, nil
}
