package view

import (
	"leapfrog/internal/chat"
	"leapfrog/internal/control"
	"leapfrog/internal/game"
	"leapfrog/internal/teach/coach"
	"leapfrog/internal/teach/reason"
	"leapfrog/internal/words"
	"leapfrog/solver"
)

// Coaching is what the coach has to say of a board.
type Coaching struct {
	coach.Hint
	Asked bool // for the next move, and not only to be stopped at a losing one
	// With either of these, the coach says nothing of the board.
	Racing  []game.Contest // help would mark these seats
	Blocked error          // a refusal
}

// caught reports whether a lesson's player must go back before going on.
func (c Coaching) caught(b game.Board) bool {
	return b.Round.Format().Watched && (c.Lost() || c.TooLong)
}

// AskHint names the price of a hint. racing lists other seats that it would mark.
func (v *View) AskHint(b game.Board, racing []game.Contest) chat.Message {
	price := v.say("hint.price")
	if b.Round.Format().Points {
		price = v.say("hint.priceWithPoints")
	}
	return v.askForHelp(b, racing, price, &control.ConfirmHint{Round: b.Round.ID})
}

func (v *View) askForHelp(b game.Board, racing []game.Contest, price string, confirm control.Control) chat.Message {
	switch {
	case len(racing) > 0:
		price = v.say("hint.priceRacing")
	case b.Round.HelpPrice() == game.Loss:
		price = v.say("hint.priceLoss")
	case b.Round.HelpPrice() == game.Free:
		price = v.say("solve.sure")
	case b.Round.Legs > 0 && !b.Seat.Finished():
		price = v.say("hint.priceEvent")
	case b.Seat.Finished():
		price = joined(" ", price, v.say("hint.winStays"))
	}
	return private(lines(bold(v.name(b.Round)), price), primary(v.button(confirm, "button.confirm")), v.cancel())
}

// Coached draws a board with what the coach says, so that the player can go on
// from the same message.
func (v *View) Coached(b game.Board, c *Coaching) []chat.Message {
	return v.boards(b, extras{coaching: c})
}

// Hint answers a request for one. On a board that others share, it is for the caller alone.
func (v *View) Hint(b game.Board, c *Coaching) chat.Message {
	if isOwn(b) || v.Alone {
		return v.board(b, extras{coaching: c})
	}
	var d drawing
	if len(c.Reason.Pointed) > 0 {
		d = v.drawBoard(b, extras{coaching: c})
	}
	keep := v.button(&control.KeepHints{Board: pin(b), On: true}, "button.hintsOn")
	m := private(lines(bold(v.name(b.Round)), d.text, v.coaching(b, *c)), append(v.coachButtons(b, *c), keep)...)
	m.Files = d.files
	return m
}

func (v *View) coaching(b game.Board, c Coaching) string {
	line := b.Seat.Line
	switch {
	case len(c.Racing) > 0:
		return v.say("hint.pausedRacing")
	case c.Blocked != nil:
		return joined(" ", v.say("hint.paused"), v.refusalText(c.Blocked))
	case c.TooLong:
		return v.say("learn.tooLong", words.Count(b.Round.Within))
	case c.Lost():
		return lines("💡 "+v.lostAt(line, c), v.why(c.Reason, c.Why))
	case !c.Asked:
		return ""
	case c.Status == solver.Unknown && len(line) == 0:
		return "💡 " + v.say("hint.unknownStart")
	case c.Status == solver.Unknown:
		return "💡 " + joined(" ", v.say("hint.unknown"), v.rewindTo(c.Safe))
	}
	move := "||" + string(c.Moves[0]) + "||"
	if b.Seat.Hinting {
		move = bold(string(c.Moves[0]))
	}
	return lines("💡 "+v.finish(len(line), c.Hint), v.say("hint.nextMove", words.Text("Move", move)))
}

func (v *View) lostAt(line game.Line, c Coaching) string {
	switch {
	case len(line) == 0:
		return v.say("hint.lostStart")
	case c.Exact && c.Safe == len(line)-1:
		return v.say("hint.lostJustNow", words.Text("Move", string(line[c.Safe])))
	case c.Exact:
		return v.say("hint.lostAt", words.Int("Number", c.Safe+1), words.Text("Move", string(line[c.Safe])))
	}
	return joined(" ", v.say("hint.lost"), v.rewindTo(c.Safe))
}

// why gives a reason that points at the board, or else the solver's own.
func (v *View) why(r reason.Reason, searched words.Phrase) string {
	switch {
	case !r.Phrase.IsZero():
		return v.plain(r.Phrase)
	case !searched.IsZero():
		return v.sentence(searched)
	}
	return v.say("hint.alwaysStuck")
}

func (v *View) rewindTo(safe int) string {
	if safe == 0 {
		return v.say("hint.rewindToStart")
	}
	return v.say("hint.rewindTo", words.Int("Number", safe))
}

func (v *View) finish(played int, h coach.Hint) string {
	left, total := words.Count(len(h.Moves)), words.Int("Total", played+len(h.Moves))
	switch {
	case !h.Rule.IsZero():
		return v.plain(h.Rule)
	case played == 0 && h.Optimal:
		return v.say("hint.best", left)
	case played == 0:
		return v.say("hint.found", left)
	case h.Optimal:
		return v.say("hint.bestMore", left, total)
	}
	return v.say("hint.foundMore", left, total)
}

func (v *View) coachButtons(b game.Board, c Coaching) []chat.Button {
	if len(c.Racing) > 0 || c.Blocked != nil {
		return nil
	}
	var buttons []chat.Button
	back := len(b.Seat.Line) - c.Safe
	switch {
	case c.TooLong:
		buttons = append(buttons, primary(v.button(&control.Rewind{Board: pin(b), Count: 1}, "button.rewind")))
	case back > 0 && (c.Asked || c.Lost()):
		buttons = append(buttons, primary(v.button(&control.Rewind{Board: pin(b), Count: back}, "button.rewind")))
	case c.Asked && len(c.Moves) > 0:
		buttons = append(buttons, primary(v.button(&control.PlayHint{Board: pin(b), Move: c.Moves[0]}, "button.playIt")))
	}
	if c.Lost() {
		buttons = append(buttons, v.button(&control.ShowJam{Board: pin(b)}, "button.showMe"))
	}
	return buttons
}

// NothingToHint refuses a hint on a board that shows a win.
func (v *View) NothingToHint(b game.Board) chat.Message {
	return private(v.say("hint.solved", words.Text("Round", v.name(b.Round))))
}
