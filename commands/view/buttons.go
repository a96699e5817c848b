package view

import (
	"slices"

	"leapfrog/internal/app"
	"leapfrog/internal/chat"
	"leapfrog/internal/control"
	"leapfrog/internal/words"
	"leapfrog/render"
)

// pin ties a button to the board as it is now.
func pin(b app.Board) control.Pin {
	return control.Pin{Round: b.Round.ID, Owner: b.Seat.Player, Revision: b.Seat.Revision}
}

// isPlayable reports whether a board gets buttons for its moves. A lesson goes no further down a dead end.
func isPlayable(b app.Board) bool { return !b.Position.Won() && !b.Caught() }

// addButtons puts under a board its moves, its controls, and as many offers as there is room for.
func (v *View) addButtons(m *chat.Message, b app.Board, window render.Window, held string) {
	controls, offers := v.controls(b), v.offers(b)
	switch {
	case b.Position.Won():
		m.Rows = rows(lookOf(b.Round).next(v, b), controls)
	case !isPlayable(b):
		m.Rows = rows(offers, controls)
	case v.usesTiles():
		var twoWay []chat.Button
		m.Board, twoWay = tiles(b, window, held)
		room := chat.MaxParts - chat.Parts(m.Board) - len(m.Files) - len(controls) - 3 // the text and two rows
		offers = offers[:min(len(offers), room)]
		if len(offers)+len(twoWay) <= min(room, perRow) {
			offers = append(offers, twoWay...)
		}
		m.Rows = distinct(slices.Concat(m.Board, rows(controls, offers)))[len(m.Board):]
	default:
		keys := v.keys(b, held)
		if len(keys) == maxRows-1 { // a long row of coins leaves one row
			controls, offers = slices.Concat(controls, offers), nil
		}
		m.Rows = rows(append(keys, controls, offers)...)
	}
}

// controls keep their places, so that a quick tap finds the one that it means.
func (v *View) controls(b app.Board) []chat.Button {
	on := pin(b)
	undo := disabledIf(len(b.Seat.Line) == 0, v.button(control.ID("undo", on), "button.undo"))
	more := v.button(control.ID("more", b.Round.ID), "button.menu")
	if b.Position.Won() {
		return slices.Concat([]chat.Button{undo, v.restartButton(b)}, v.doneButton(b), []chat.Button{more})
	}
	hint := v.button(control.ID("hint", on), "button.hint")
	switch {
	case b.Seat.Hinting:
		hint = v.button(control.ID("hints", on, false), "button.hintsOff")
	case b.Coaching != nil && b.Coaching.Asked && b.Coaching.Paused == nil && b.HintIsFree():
		hint = v.button(control.ID("hints", on, true), "button.hintsOn")
	}
	controls := []chat.Button{undo, hint, more}
	if b.Caught() {
		return controls
	}
	if run := len(b.Forced()); run > 1 {
		return append(controls, v.button(control.ID("run", on), "button.forced", words.Int("Number", run)))
	}
	if back := b.SinceChoice(); back > 0 {
		return append(controls, v.button(control.ID("rewind", on, back), "button.lastChoice"))
	}
	return controls
}

// offers are what a board calls for just now, the most pressing first.
func (v *View) offers(b app.Board) (buttons []chat.Button) {
	if b.Coaching != nil {
		buttons = v.coachButtons(b)
	}
	if len(b.Seat.Before) > 0 {
		buttons = append(buttons, v.button(control.ID("restore", pin(b)), "button.restore"))
	}
	if b.Seat.Done {
		buttons = append(buttons, lookOf(b.Round).exits(v, b)...)
	}
	if v.offersLessons(b) && (isStuck(b) || b.Coaching != nil && b.Coaching.Lost()) {
		buttons = append(buttons, v.learnButton())
	}
	return buttons
}

func (v *View) restartButton(b app.Board) chat.Button {
	return disabledIf(len(b.Seat.Line) == 0, v.button(control.ID("restart", pin(b)), "button.restart"))
}

func (v *View) doneButton(b app.Board) []chat.Button {
	if !b.Round.Format().EndsWhenDone || b.Seat.Done {
		return nil
	}
	return []chat.Button{v.button(control.ID("done", pin(b)), "button.done")}
}
