package view

import (
	"slices"

	"leapfrog/internal/app"
	"leapfrog/internal/chat"
	"leapfrog/internal/control"
	"leapfrog/internal/game"
	"leapfrog/render"
	"leapfrog/solver"
)

// More is a board's rules, with all that its own buttons have no room for. It
// is private, and takes the place of a board that is.
func (v *View) More(b app.Board) chat.Message {
	r, look := b.Round, lookOf(b.Round)
	actions := slices.Concat([]chat.Button{v.restartButton(b)}, v.doneButton(b), look.exits(v, b))
	if r.HelpPrice() != game.Loss || b.Seat.Done { // where giving up is Skip
		actions = append(actions, v.button(control.ID("mine", r.ID, solver.Best), "button.showAnswer"))
	}
	ways := []chat.Button{v.button(control.ID("resume"), "button.learn"), v.profileButton()}
	if isOwn(b) {
		ways = slices.Insert(ways, 0, primary(v.button(control.ID("hold", pin(b), render.PutBack), "button.toBoard")))
	}
	d := v.draw(b.Position, render.Marks{}, true)
	return chat.Message{
		Text:    lines(v.heading(b), d.text, v.goalAndRule(b.Position), look.terms(v, b), small(v.say("board.styles"))),
		Files:   d.files,
		Rows:    rows(actions, v.styleButtons(func(style string) string { return control.ID("board-style", r.ID, style) }), ways),
		Private: true,
	}
}
