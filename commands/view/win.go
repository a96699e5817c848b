package view

import (
	"leapfrog/internal/app"
	"leapfrog/internal/chat"
	"leapfrog/internal/control"
	"leapfrog/internal/game"
	"leapfrog/internal/game/score"
	"leapfrog/internal/supply"
	"leapfrog/internal/words"
	"leapfrog/puzzle"
)

// privateWon speaks of the win on the board, as no earlier one is kept.
func (v *View) privateWon(b app.Board) string {
	return lines(v.solved(b.Round.Puzzle, game.Finish{Moves: len(b.Seat.Line), Played: b.Seat.Played}), v.ratingChange(b.Seat.Rated))
}

func (v *View) contestWon(b app.Board) string {
	r, s := b.Round, b.Seat
	if s.Struck {
		return v.say("win.struck")
	}
	text := lines(v.solved(r.Puzzle, s.Best), v.points(s.Points))
	if s.Best.Played != s.Played {
		text = v.say("win.earlierStands", words.Text("Result", dotted(v.result(r.Puzzle, s.Best), v.points(s.Points))))
	}
	var streak, next string
	if b.Streak > 0 {
		streak = v.say("win.streak", words.Count(b.Streak))
	}
	switch {
	case s.Barred:
		next = v.say("win.barred")
	case r.Format().Points && s.PointsDay == "":
		next = v.say("win.noPoints", words.Count(score.RacesPerDay))
	case s.Done && !r.Alone:
		next = v.say("win.waiting")
	case r.Format().EndsWhenDone && !s.Done:
		next = v.say("win.tryFewerOrDone")
	case s.Best.Moves > r.Par && r.Par > 0 && !r.Start.FixedLength():
		next = v.say("win.tryFewer")
	}
	return lines(text, streak, next)
}

func (v *View) solved(p game.Puzzle, f game.Finish) string {
	moves, over := words.Count(p.Count(f)), p.Count(f)-p.Par
	switch {
	case p.Par == 0:
		return v.say("win.solved", moves)
	case over < 0:
		return v.say("win.record", moves)
	case over == 0 && p.Proven:
		return v.say("win.atPar", moves)
	case over == 0:
		return v.say("win.atBestKnown", moves)
	case p.Start.FixedLength():
		return v.say("win.overParUndone", moves, words.Int("Over", over))
	case p.Proven:
		return v.say("win.overPar", moves, words.Int("Over", over))
	}
	return v.say("win.overBestKnown", moves, words.Int("Over", over))
}

func (v *View) plainNext(b app.Board) []chat.Button {
	return []chat.Button{v.reviewButton(b.Round), primary(v.anotherButton(b.Round))}
}

func (v *View) reviewButton(r game.Round) chat.Button {
	return v.button(control.ID("review", r.ID), "button.review")
}

func (v *View) standingsButton(r game.Round) chat.Button {
	return v.button(control.ID(lookOf(r).standings, r.ID, 0), "button.standings")
}

// anotherButton offers the next size or classic, or else a puzzle of the same
// kind. Both are private, so neither ends the channel's round.
func (v *View) anotherButton(r game.Round) chat.Button {
	if next, ok := supply.After(r.Start.Position); ok {
		return v.tryButton(next)
	}
	return v.button(control.ID("train", supply.KindOf(r.Start.Position)), "button.another")
}

func (v *View) tryButton(start puzzle.Position) chat.Button {
	b := v.button(control.ID("solo", puzzle.Code(start)), "button.try", words.Text("Puzzle", v.Title(start)))
	if b.English != "" {
		english := v.maker.For(Audience{})
		b.English = english.say("button.try", words.Text("Puzzle", english.Title(start)))
	}
	return b
}
