package view

import (
	"slices"

	"leapfrog/internal/app"
	"leapfrog/internal/chat"
	"leapfrog/internal/control"
	"leapfrog/render"
)

// pin ties a button to the board as it is now.
func pin(b app.Board) control.Pin {
	return control.Pin{Round: b.Round.ID, Owner: b.Seat.Player, Revision: b.Seat.Revision}
}

// boardButtons lays out the moves, the coach's offers, the controls and any others.
func (v *View) boardButtons(b app.Board, x extras) [][]chat.Button {
	var keys [][]chat.Button
	var offers []chat.Button
	switch c := b.Coaching; {
	case b.Position.Won():
		offers = lookOf(b.Round).next(v, b)
	case b.Caught(): // a lesson goes no further down a dead end
		offers = v.coachButtons(b)
	case c != nil:
		keys, offers = v.keys(b, x.held), v.coachButtons(b)
	default:
		keys = v.keys(b, x.held)
	}
	groups := [][]chat.Button{offers, v.controls(b), v.otherButtons(b)}
	if len(keys)+len(rows(groups...)) > maxRows && isStuck(b) {
		keys = nil
	}
	if len(keys)+len(rows(groups...)) > maxRows {
		groups = [][]chat.Button{squeeze(slices.Concat(groups...), perRow*(maxRows-len(keys)), b)}
	}
	return rows(append(keys, groups...)...)
}

// squeeze makes buttons fit the one or two rows that a long row of coins
// leaves. Restart goes before any that has no stand-in.
func squeeze(buttons []chat.Button, room int, b app.Board) []chat.Button {
	buttons = slices.DeleteFunc(buttons, func(button chat.Button) bool { return button.Disabled })
	if len(buttons) > room {
		restart := control.ID("restart", pin(b))
		buttons = slices.DeleteFunc(buttons, func(button chat.Button) bool { return button.ID == restart })
	}
	return buttons
}

func (v *View) controls(b app.Board) []chat.Button {
	atStart := len(b.Seat.Line) == 0
	controls := []chat.Button{
		disabledIf(atStart, v.button(control.ID("undo", pin(b)), "button.undo")),
		disabledIf(atStart, v.button(control.ID("restart", pin(b)), "button.restart")),
	}
	switch {
	case b.Position.Won():
	case b.Seat.Hinting:
		controls = append(controls, v.button(control.ID("hints", pin(b), false), "button.hintsOff"))
	case b.Coaching != nil && b.Coaching.Asked && b.Coaching.Paused == nil && b.HintIsFree():
		controls = append(controls, v.button(control.ID("hints", pin(b), true), "button.hintsOn"))
	default:
		controls = append(controls, v.button(control.ID("hint", pin(b)), "button.hint"))
	}
	if b.Round.Format().EndsWhenDone && !b.Seat.Done {
		controls = append(controls, v.button(control.ID("done", pin(b)), "button.done"))
	}
	if len(b.Seat.Before) > 0 {
		controls = append(controls, v.button(control.ID("restore", pin(b)), "button.restore"))
	}
	return controls
}

func (v *View) otherButtons(b app.Board) []chat.Button {
	var buttons []chat.Button
	if !b.Position.Won() {
		buttons = lookOf(b.Round).exits(v, b)
	}
	if v.offersLessons(b) && (isStuck(b) || b.Coaching != nil && b.Coaching.Lost()) {
		buttons = append(buttons, v.learnButton())
	}
	if b.Seat.First && b.Prefs.Style == "" {
		buttons = append(buttons, v.button(control.ID("styles", b.Round.ID), "button.style"))
	}
	return buttons
}

// keys colours every legal move alike, so that none looks better.
func (v *View) keys(b app.Board, held string) [][]chat.Button {
	style, colour := v.style(b.Position), chat.Primary
	if style == render.Emoji || style == render.Picture {
		colour = chat.Plain // their signs would be faint on blue
	}
	var all [][]chat.Button
	for i, keys := range v.painter(style).Keys(b.Position, held) {
		buttons := make([]chat.Button, len(keys))
		for j, k := range keys {
			buttons[j] = chat.Button{Label: k.Label, English: k.English, Style: colour}
			switch {
			case k.Move != "":
				buttons[j].ID = control.ID("move", pin(b), k.Move)
			case k.Hold != "":
				buttons[j].ID = control.ID("hold", pin(b), k.Hold)
			default:
				buttons[j] = chat.Button{Label: k.Label, ID: control.ID("off", 10*i+j), Disabled: true}
			}
		}
		all = append(all, buttons)
	}
	return all
}
