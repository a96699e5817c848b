package view

import (
	"strings"

	"leapfrog/internal/chat"
	"leapfrog/internal/supply"
	"leapfrog/internal/words"
	"leapfrog/puzzle"
)

const (
	maxChoices = 25
	maxChoice  = 100
)

// A client may send a suggestion's label in place of its value. So a label is
// either its value, or ends in its value in brackets, and [Value] reads both.
func labelled(name, value string) chat.Choice {
	return chat.Choice{Name: name + " (" + value + ")", Value: value}
}

// Value returns the value in a suggestion's label, if text looks like one.
func Value(text string) (string, bool) {
	text, closed := strings.CutSuffix(strings.TrimSpace(text), ")")
	open := strings.LastIndex(text, " (")
	if !closed || open < 0 {
		return "", false
	}
	return text[open+len(" ("):], true
}

// Suggestions keeps those of the choices that Discord takes.
func Suggestions(all []chat.Choice) []chat.Choice {
	var kept []chat.Choice
	for _, c := range all {
		if width(c.Name) <= maxChoice && width(c.Value) <= maxChoice && len(kept) < maxChoices {
			kept = append(kept, c)
		}
	}
	return kept
}

// Plain offers values as they are.
func Plain(values []string) []chat.Choice {
	choices := make([]chat.Choice, len(values))
	for i, value := range values {
		choices[i] = chat.Choice{Name: value, Value: value}
	}
	return choices
}

// Puzzles offers the named puzzles that match what has been typed, or else the position that it is.
func (v *View) Puzzles(typed string) []chat.Choice {
	var offers []chat.Choice
	want := strings.ToLower(strings.TrimSpace(typed))
	for _, n := range puzzle.Shelf() {
		offer := labelled(v.Title(n.Start), n.Name)
		if strings.Contains(strings.ToLower(offer.Name), want) || strings.Contains(strings.ToLower(n.Title), want) {
			offers = append(offers, offer)
		}
	}
	if p, err := supply.ReadPosition(typed); err == nil && len(offers) == 0 {
		offer := labelled(v.say("start.thisPosition", words.Text("Puzzle", v.Title(p))), puzzle.Code(p))
		if width(offer.Name) > maxChoice {
			offer.Name = offer.Value
		}
		offers = append(offers, offer)
	}
	return offers
}
