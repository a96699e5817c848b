package view

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"leapfrog/internal/chat"
	"leapfrog/internal/control"
	"leapfrog/internal/game"
	"leapfrog/internal/game/contest"
	"leapfrog/internal/record"
	"leapfrog/internal/spoiler"
	"leapfrog/internal/supply"
	"leapfrog/internal/teach/coach"
	"leapfrog/internal/words"
	"leapfrog/puzzle"
	"leapfrog/solver"
)

// A refusal is a handler's own reason to do nothing.
type refusal struct{ words.Phrase }

func (r *refusal) Error() string { return words.English().Phrase(r.Phrase) }

// Refuse returns an error that a player reads as an entry of the catalogue. Its
// arguments must not hold what they typed.
func Refuse(id words.ID, args ...words.Arg) error { return &refusal{words.New(id, args...)} }

// Refusal words an error for the player, unless it is a fault.
func (v *View) Refusal(err error) (chat.Message, bool) {
	if errors.Is(err, record.ErrStore) || errors.Is(err, record.ErrDamaged) {
		return chat.Message{}, false
	}
	if e, ok := errors.AsType[*game.EndedError](err); ok {
		return v.ended(e.Round), true
	}
	if e, ok := errors.AsType[*game.InUseError](err); ok {
		return v.inUse(e.Standings), true
	}
	if e, ok := errors.AsType[*game.CountdownError](err); ok {
		return private(v.say("refuse.countdown", when(e.Round.Opens)), v.playButton(e.Round)), true
	}
	if errors.Is(err, game.ErrNoRound) && v.Pressed {
		return private(v.say("refuse.boardClosed")), true
	}
	text := v.refusalText(err)
	return private(text), text != ""
}

func (v *View) refusalText(err error) string {
	if e, ok := errors.AsType[*refusal](err); ok {
		return v.say(e.ID, e.Args...)
	}
	if e, ok := errors.AsType[*contest.TooSoonError](err); ok {
		return v.say("refuse.tooSoon", when(e.Until))
	}
	if id := roleRefusal(err); id != "" {
		return v.say(id)
	}
	if e, ok := errors.AsType[*words.Error](err); ok {
		return v.sentence(e.Phrase)
	}
	if e, ok := errors.AsType[*spoiler.Error](err); ok {
		return v.spoiler(e)
	}
	if e, ok := errors.AsType[*spoiler.WaitError](err); ok {
		return v.notYet(e)
	}
	if e, ok := errors.AsType[*supply.UnwinnableError](err); ok {
		return joined(" ", v.say("refuse.unwinnable"), v.why(e.Reason, e.Why))
	}
	if e, ok := errors.AsType[*coach.NoAnswerError](err); ok {
		if e.Result.Status == solver.Impossible {
			return v.say("refuse.noAnswer", words.Text("Reason", v.plain(e.Result.Why)))
		}
		return v.say("refuse.noAnswerInTime")
	}
	for known, phrase := range map[error]words.Phrase{
		game.ErrNoRound:          words.New("refuse.noRound"),
		game.ErrOvertaken:        words.New("refuse.overtaken"),
		game.ErrOutOfTurn:        words.New("refuse.outOfTurn"),
		game.ErrNotStarter:       words.New("refuse.notStarter"),
		game.ErrNoMoves:          words.New("refuse.noMoves"),
		game.ErrNothingToUndo:    words.New("refuse.nothingToUndo"),
		game.ErrTooLong:          words.New("refuse.lineTooLong", words.Grouped("Most", game.MaxLine)),
		game.ErrNoResult:         words.New("refuse.noResult"),
		game.ErrShared:           words.New("refuse.shared"),
		game.ErrNotInvited:       words.New("refuse.notInvited"),
		game.ErrSealed:           words.New("refuse.sealed"),
		contest.ErrNoInvitation:  words.New("refuse.noInvitation"),
		contest.ErrInviting:      words.New("refuse.inviting"),
		contest.ErrNoEvent:       words.New("refuse.noEvent"),
		contest.ErrTooManyEvents: words.New("refuse.tooManyEvents", words.Count(contest.MaxEvents)),
		spoiler.ErrNoGame:        words.New("refuse.noGame"),
		solver.ErrBusy:           words.New("refuse.busy"),
	} {
		if errors.Is(err, known) {
			return v.say(phrase.ID, phrase.Args...)
		}
	}
	return ""
}

func (v *View) spoiler(e *spoiler.Error) string {
	what, until := v.say("refuse.givesAway"), v.say("refuse.untilQuiet")
	if e.Posing {
		what = v.say("refuse.livePosition")
	}
	if e.Round.HelpPrice() == game.Loss {
		return v.say("refuse.inTraining")
	}
	if e.Round.Timed() {
		until = v.say("refuse.untilDeadline", when(e.Round.Deadline))
	}
	return joined(" ", what, until)
}

// BadMove refuses a typed line, on the board that it was meant for.
func (v *View) BadMove(e *puzzle.MoveError, r game.Round) chat.Message {
	why := escape(e.Err.Error())
	if rule, ok := errors.AsType[*words.Error](e.Err); ok {
		// The library speaks of compass points, which the bot's boards do not show.
		plainer := map[words.ID]words.ID{"rule.xBackwards": "refuse.xBackwards", "rule.oBackwards": "refuse.oBackwards"}
		why = v.plain(words.New(cmp.Or(plainer[rule.ID], rule.ID), rule.Args...))
	}
	typed := strings.TrimSpace(escape(e.Text))
	move, reason := words.Text("Move", typed), words.Text("Reason", why)
	text := v.say("refuse.move", move, reason)
	switch {
	case typed == "":
		text = v.say("refuse.blankMove", reason)
	case e.Number > 1:
		text = v.say("refuse.moveInLine", move, reason, words.Int("Number", e.Number))
	}
	footer := dotted(v.name(r), v.say("refuse.unchanged"))
	if seating := r.Format().Seating; seating != game.AtChannel && seating != game.WithPlayer && !v.Alone {
		footer = dotted(footer, v.say("refuse.channelRound"))
	}
	return private(lines(text, small(footer)))
}

func (v *View) ended(r game.Round) chat.Message {
	switch {
	case r.Format().Streak:
		return private(v.say("refuse.dailyEnded"), primary(v.button(&control.Daily{}, "button.playToday")), v.answerButton(r))
	case v.Pressed:
		return private(v.say("refuse.endedPressed"), v.endedButtons(r)...)
	}
	return private(v.say("refuse.ended"), v.endedButtons(r)...)
}

func (v *View) inUse(s game.Standings) chat.Message {
	r := s.Round
	if !r.Format().InChannel() {
		return private(v.say("refuse.endsByItself", when(r.Deadline)))
	}
	who := v.say("refuse.inUse")
	users := s.Users()
	if others := slices.DeleteFunc(slices.Clone(users), func(u string) bool { return u == v.User }); len(others) > 0 {
		who = v.say("refuse.inUseBy", words.Text("Players", v.mentions(others)))
	}
	join := v.say("refuse.joinIn")
	if slices.Contains(users, v.User) {
		join = v.say("refuse.playOn")
	}
	rule := v.say("refuse.whoMayEnd", when(s.Active().Add(game.Quiet)))
	if s.Guarded() || r.Timed() && r.Deadline.Before(s.Active().Add(game.Quiet)) {
		rule = v.say("refuse.onlyModerator", when(r.Deadline))
	}
	return private(lines(who, rule, join), v.playButton(r))
}

// Apology owns up to a fault, with the id that it was logged under.
func (v *View) Apology(id string, err error) chat.Message {
	text := v.say("fault.unknown")
	switch {
	case errors.Is(err, record.ErrStore):
		text = v.say("fault.store")
	case errors.Is(err, record.ErrDamaged):
		text = v.say("fault.damaged")
	case errors.Is(err, record.ErrNewer):
		text = v.say("fault.newer")
	}
	return private(lines(text, small(v.say("fault.code", words.Text("Code", id)))))
}
