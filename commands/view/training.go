package view

import (
	"fmt"
	"slices"

	"leapfrog/internal/app"
	"leapfrog/internal/chat"
	"leapfrog/internal/control"
	"leapfrog/internal/game"
	"leapfrog/internal/supply"
	"leapfrog/internal/words"
)

func (v *View) nextPuzzle(r game.Round) chat.Button {
	return primary(v.button(control.ID("next", r.ID), "button.next"))
}

func (v *View) trainingTerms(app.Board) string { return small(v.say("train.stakes")) }

func (v *View) afterTraining(b app.Board) []chat.Button {
	return []chat.Button{v.nextPuzzle(b.Round), v.reviewButton(b.Round)}
}

func (v *View) trainingExits(b app.Board) []chat.Button {
	if b.Seat.Done {
		return []chat.Button{v.nextPuzzle(b.Round)}
	}
	return []chat.Button{v.button(control.ID("next", b.Round.ID), "button.skip")}
}

// AskSkip says what skipping a training puzzle would cost.
func (v *View) AskSkip(q *app.Refusal) chat.Message {
	goOn := v.button(control.ID("play", q.Round.ID), "button.playOn")
	return private(v.refusal(q), danger(v.button(control.ID("next-yes", q.Round.ID), "button.confirm")), primary(goOn))
}

// ratingChange says what a training puzzle did to the player's rating, once it has.
func (v *View) ratingChange(change game.RatingChange) string {
	if change == (game.RatingChange{}) {
		return ""
	}
	text := v.say("train.change", words.Int("Rating", change.After), words.Text("Change", fmt.Sprintf("%+d", change.After-change.Before)))
	if change.After == change.Before {
		text = v.say("train.same", words.Int("Rating", change.After))
	}
	if change.Provisional {
		return joined(" ", text, v.say("train.provisional"))
	}
	return text
}

// NextTraining deals a training puzzle, with what skipping the one before has cost.
func (v *View) NextTraining(b app.Board) chat.Message {
	m := v.board(b, extras{})
	m.Text = lines(v.Skipped(b.Skipped), m.Text)
	return m
}

// Skipped says what skipping a training puzzle has cost, if one was skipped.
func (v *View) Skipped(change game.RatingChange) string {
	if change == (game.RatingChange{}) {
		return ""
	}
	return joined(" ", v.say("train.skipped"), v.ratingChange(change))
}

func (v *View) skill(kind supply.Kind, s game.Skill) string {
	text := v.say("stats.rating", v.kind(kind), words.Int("Rating", s.Value()), words.Int("Won", s.Won), words.Count(s.Played))
	if s.Rating.Provisional() {
		text = dotted(text, v.say("stats.provisional"))
	}
	if len(s.Recent) < 2 {
		return text
	}
	return lines(text, "`"+chart(s.Recent)+"`")
}

// chart draws values as bars, from the least to the most.
func chart(values []int) string {
	bars := []rune("▁▂▃▄▅▆▇█")
	least, most := slices.Min(values), slices.Max(values)
	drawn := make([]rune, len(values))
	for i, value := range values {
		drawn[i] = bars[(value-least)*(len(bars)-1)/max(1, most-least)]
	}
	return string(drawn)
}
