package view

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"leapfrog/internal/app"
	"leapfrog/internal/chat"
	"leapfrog/internal/control"
	"leapfrog/internal/game"
	"leapfrog/internal/record"
	"leapfrog/internal/words"
	"leapfrog/puzzle"
)

// Refusal words an error for the player, unless it is a fault.
func (v *View) Refusal(err error) (chat.Message, bool) {
	r, refused := app.RefusalOf(err, v.Now)
	switch {
	case !refused:
		return chat.Message{}, false
	case r.Code == app.Ended:
		return v.ended(r.Round), true
	case r.Code == app.InUse:
		return v.inUse(r), true
	case r.Code == app.IllegalMove:
		return v.badMove(r.Move, r.Round), true
	case r.Code == app.Countdown:
		return private(v.refusal(r), v.playButton(r.Round)), true
	case r.Code == app.NoRound && v.Pressed:
		return private(v.say("refuse.boardClosed")), true
	}
	return private(v.refusal(r)), true
}

func (v *View) refusal(r *app.Refusal) string {
	if r == nil {
		return ""
	}
	args := append([]words.Arg{when(r.When), words.Text("Players", v.mentions(r.Players))}, r.Args...)
	if r.Round.ID != "" {
		args = append(args, words.Text("Round", v.name(r.Round)))
	}
	cause := v.plain(r.Reason)
	if cause == "" && !r.Clause.IsZero() {
		cause = v.sentence(r.Clause)
	}
	return joined(" ", v.say(r.Code, args...), v.say(r.More, args...), v.refusal(r.Then), cause)
}

// badMove refuses a typed line, on the board that it was meant for.
func (v *View) badMove(e *puzzle.MoveError, r game.Round) chat.Message {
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
		return private(v.say("refuse.dailyEnded"), primary(v.button(control.ID("daily"), "button.playToday")), v.answerButton(r))
	case v.Pressed:
		return private(v.say("refuse.endedPressed"), v.endedButtons(r)...)
	}
	return private(v.say("refuse.ended"), v.endedButtons(r)...)
}

func (v *View) inUse(r *app.Refusal) chat.Message {
	who, join := v.say(app.InUse), v.say("refuse.joinIn")
	if others := slices.DeleteFunc(slices.Clone(r.Players), func(u string) bool { return u == v.User }); len(others) > 0 {
		who = v.say("refuse.inUseBy", words.Text("Players", v.mentions(others)))
	}
	if slices.Contains(r.Players, v.User) {
		join = v.say("refuse.playOn")
	}
	return private(lines(who, v.say(r.More, when(r.When)), join), v.playButton(r.Round))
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
