package view

import (
	"leapfrog/internal/chat"
	"leapfrog/internal/coach"
	"leapfrog/internal/control"
	"leapfrog/internal/game"
	"leapfrog/internal/words"
	"leapfrog/solver"
)

// AskHint names the price of a hint.
func (v *View) AskHint(b game.Board) chat.Message {
	price := v.say("hint.price")
	if b.Round.Format().Points {
		price = v.say("hint.priceWithPoints")
	}
	return v.askForHelp(b, price, &control.ConfirmHint{Round: b.Round.ID})
}

func (v *View) askForHelp(b game.Board, price string, confirm control.Control) chat.Message {
	if b.Seat.Finished() {
		price = joined(" ", price, v.say("hint.winStays"))
	}
	return private(lines(bold(v.name(b.Round)), price), primary(v.button(confirm, "button.confirm")), v.cancel())
}

// Hint puts a hint under the player's own board, so that they can play on from
// the same message.
func (v *View) Hint(b game.Board, a coach.Advice) chat.Message {
	text := "💡 " + v.advice(b.Seat.Line, a)
	m := private(lines(bold(v.name(b.Round)), text))
	if b.Round.Mode == game.Race {
		m = v.board(b, text)
	}
	if back := len(b.Seat.Line) - a.Safe; back > 0 {
		if len(m.Rows) == 0 {
			m.Rows = [][]chat.Button{nil}
		}
		last := len(m.Rows) - 1
		m.Rows[last] = append(m.Rows[last], primary(v.button(&control.Rewind{Board: pin(b), Count: back}, "button.rewind")))
	}
	return m
}

func (v *View) advice(line game.Line, a coach.Advice) string {
	back := v.say("hint.rewindTo", words.Int("Number", a.Safe))
	if a.Safe == 0 {
		back = v.say("hint.rewindToStart")
	}
	switch {
	case a.Status == solver.Solved:
		return lines(v.finish(len(line), a), v.say("hint.nextMove", words.Text("Move", "||"+string(a.Moves[0])+"||")))
	case a.Status == solver.Unknown && len(line) == 0:
		return v.say("hint.unknownStart")
	case a.Status == solver.Unknown:
		return joined(" ", v.say("hint.unknown"), back)
	case len(line) == 0:
		return v.say("hint.lostStart", words.Text("Reason", v.plain(a.Why)))
	case a.Exact:
		return v.say("hint.lostAt", words.Int("Number", a.Safe+1), words.Text("Move", string(line[a.Safe])))
	}
	return joined(" ", v.say("hint.lost"), back)
}

func (v *View) finish(played int, a coach.Advice) string {
	left, total := words.Count(len(a.Moves)), words.Int("Total", played+len(a.Moves))
	switch {
	case played == 0 && a.Optimal:
		return v.say("hint.best", left)
	case played == 0:
		return v.say("hint.found", left)
	case a.Optimal:
		return v.say("hint.bestMore", left, total)
	}
	return v.say("hint.foundMore", left, total)
}

// NothingToHint refuses a hint on a board that shows a win.
func (v *View) NothingToHint(b game.Board) chat.Message {
	return private(v.say("hint.solved", words.Text("Round", v.name(b.Round))))
}
