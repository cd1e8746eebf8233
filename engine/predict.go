package engine

// Predictor is a Game that can ask a class what a command will do.
type Predictor interface {
	// Predict offers the outcomes that a class can choose among for a command.
	Predict(State, Command) (Prediction, error)
}

// Predict asks a game's Predictor, or says that it has none.
func Predict(game Game, s State, command Command) (Prediction, error) {
	predictor, ok := game.(Predictor)
	if !ok {
		return Prediction{}, Require(game, Predicting)
	}
	return predictor.Predict(s, command)
}

// Prediction is a multiple-choice question about a command. Only Answer and
// Rule may depend on what is hidden.
type Prediction struct {
	Question string
	Choices  []Choice
	// Answer is the ID of the one right choice.
	Answer string
	// Rule is the id of the rule that decides the answer.
	Rule string
}

// Choice is one outcome on offer.
type Choice struct {
	ID    string
	Label string
}
