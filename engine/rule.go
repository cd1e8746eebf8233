package engine

import "errors"

// Rule is one rule of a game, small enough to be got wrong on its own.
type Rule struct {
	// ID names the rule within its game, such as "remove-under-frog". It never
	// changes, so that reports can count by it and courses can skip by it.
	ID string `json:"id"`
	// Statement is the rule in one sentence.
	Statement string `json:"statement"`
	// Stage is the part of the assignment that asks for the rule, from 1. It is 0
	// for a rule that only rooms have.
	Stage int `json:"stage"`
	// Open is set if the assignment does not say, so that the rule is our choice.
	Open bool `json:"open,omitempty"`
}

// Rule finds one of the game's rules by its id.
func (i Info) Rule(id string) (Rule, bool) {
	for _, rule := range i.Rulebook {
		if rule.ID == id {
			return rule, true
		}
	}
	return Rule{}, false
}

// Refusal is the error of a command that a rule does not allow.
type Refusal struct {
	// Rule is the rule's id.
	Rule string
	Text string
}

func (r *Refusal) Error() string { return r.Text }

// RuleOf is the id of the rule behind a refusal, and empty for any other error.
func RuleOf(err error) string {
	var refusal *Refusal
	if errors.As(err, &refusal) {
		return refusal.Rule
	}
	return ""
}
