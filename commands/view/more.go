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
// is private, and takes the place of a board that is. link opens the board in a browser, if it is set.
func (v *View) More(b app.Board, link string) chat.Message {
	r, look := b.Round, lookOf(b.Round)
	actions := append([]chat.Button{v.restartButton(b)}, v.waysOut(b)...)
	ways := []chat.Button{v.button(control.ID("resume"), "button.learn"), v.profileButton()}
	if isOwn(b) {
		ways = slices.Insert(ways, 0, primary(v.button(control.ID("hold", pin(b), render.PutBack), "button.toBoard")))
	}
	if link != "" {
		open := v.button("", "button.browser")
		open.URL = link
		ways = append(ways, open)
	}
	d := v.draw(b.Position, render.Marks{}, true)
	return chat.Message{
		Text:    lines(v.heading(b), d.text, v.goalAndRule(b.Position), look.terms(v, b), small(v.say("board.styles"))),
		Files:   d.files,
		Rows:    rows(actions, v.styleButtons(func(style string) string { return control.ID("board-style", r.ID, style) }), ways),
		Private: true,
	}
}

// waysOut are the ways to leave a board without winning it.
func (v *View) waysOut(b app.Board) []chat.Button {
	ways := append(v.doneButton(b), lookOf(b.Round).exits(v, b)...)
	if b.Round.HelpPrice() != game.Loss || b.Seat.Done { // where giving up is Skip
		ways = append(ways, v.button(control.ID("mine", b.Round.ID, solver.Best), "button.showAnswer"))
	}
	return ways
}
