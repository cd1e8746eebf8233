package engine

// Tutor is a Game that knows what learners get wrong. Its answers may depend on
// all of the position, so callers must not show them while it has secrets.
type Tutor interface {
	Predictor
	// Mistakes lists what a command does in programs that get one rule wrong, the
	// most instructive first. Results may repeat, or be the true one.
	Mistakes(State, Command) []Mistake
	// Fates lists every piece, the one that is hardest to follow through the
	// command first. Unlike Mistakes, it never depends on what is hidden.
	Fates(State, Command) []Fate
}

// Mistake is a wrong result, which may be a position that the rules rule out.
type Mistake struct {
	// Rule is the id of the rule that was broken.
	Rule   string
	Result State
}

// Fate names the rule that decides where a piece ends up.
type Fate struct {
	Piece, Rule string
}
