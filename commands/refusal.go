package commands

import (
	"crypto/rand"
	"errors"
	"fmt"
	"strings"

	"leapfrog/internal/chat"
	"leapfrog/internal/game"
	"leapfrog/internal/record"
	"leapfrog/puzzle"
	"leapfrog/solver"
)

// A refusal is an error that is ready for the player to read.
type refusal string

func (r refusal) Error() string { return string(r) }

const errUnknown = refusal("I do not know that command or button. It may be from another version of me; `/board` gives you fresh ones.")

// refusal words an error for the player, unless it is a fault.
func (req request) refusal(err error) (chat.Message, bool) {
	if e, ok := errors.AsType[*game.EndedError](err); ok {
		return req.ended(e.Round), true
	}
	if e, ok := errors.AsType[*game.InUseError](err); ok {
		return req.inUse(e.View), true
	}
	if e, ok := errors.AsType[*game.CountdownError](err); ok {
		return chat.Message{
			Text: fmt.Sprintf("The race starts %s. Tap **Play** then, here or on the card.", when(e.Round.Opens)),
			Rows: row(primary(button("Play", doPlay, e.Round.ID))),
		}, true
	}
	text := req.refusalText(err)
	return chat.Message{Text: text}, text != ""
}

func (req request) refusalText(err error) string {
	if r, ok := errors.AsType[refusal](err); ok {
		return string(r)
	}
	switch {
	case errors.Is(err, game.ErrNoRound):
		return "There is no puzzle open here. " + req.waysToStart()
	case errors.Is(err, game.ErrOvertaken):
		return "A new round began just then, so I changed nothing. " + req.command("board") + " shows it."
	case errors.Is(err, game.ErrOutOfTurn):
		return "The board changed just after you sent that, so I left it alone. " + req.command("board") + " shows it."
	case errors.Is(err, game.ErrNotStarter):
		return "Only the race's starter or a moderator can skip the countdown. Tap **Join** to take part."
	case errors.Is(err, game.ErrNoMoves):
		return "I see no move in that. Type one, or pick it from the list that " + req.command("move") + " offers."
	case errors.Is(err, game.ErrNothingToUndo):
		return "There is no move to take back: the board is at its start."
	case errors.Is(err, game.ErrTooLong):
		return "A board holds at most 1,000 moves, so I played none of these. Undo some, or tap **Restart**."
	case errors.Is(err, game.ErrNoResult):
		return "That result is not there any more."
	case errors.Is(err, game.ErrShared):
		return "You have shared this result already. Beat it, and you can share again."
	case errors.Is(err, solver.ErrBusy):
		return "The solver is busy just now. Nothing has changed, so please try again in a moment."
	case errors.Is(err, solver.ErrMethod):
		return sentence(err.Error())
	}
	return ""
}

// badMove words the refusal of a typed line, on the board that it was meant for.
func badMove(e *puzzle.MoveError, r game.Round) refusal {
	what, why := "that", e.Err.Error()
	if text := strings.TrimSpace(escape(e.Text)); text != "" {
		what = bold(text)
	}
	if e.Number > 1 {
		what += fmt.Sprintf(", move %d of your line", e.Number)
	}
	if rest, ok := strings.CutPrefix(why, e.Text+" "); ok {
		why = "it " + rest
	}
	footer := dotted(name(r), "your board has not changed")
	if !r.InChannel() {
		footer = dotted(footer, "for the channel's round, tap Play on its card")
	}
	return refusal(lines(fmt.Sprintf("I cannot play %s: %s.", what, escape(why)), small(footer)))
}

func (req request) waysToStart() string {
	return fmt.Sprintf("Start one with %s or %s, or play the %s.", req.command("grid start"), req.command("coins play"), req.command("daily"))
}

func (req request) ended(r game.Round) chat.Message {
	switch r.Origin {
	case game.Daily:
		return chat.Message{
			Text: "That daily has ended, and a new one is ready.",
			Rows: row(primary(button("Play today's", doDaily)), button("Show answer", doAnswer, r.ID)),
		}
	case game.Practice:
		return chat.Message{Text: "That practice board is closed. " + req.command("review") + " can open another."}
	}
	next := req.waysToStart()
	if req.Kind == chat.Press {
		next = "If a new one has begun, " + req.command("board") + " shows it."
	}
	return chat.Message{Text: "That round has ended. " + next, Rows: endedButtons(r)}
}

func (req request) inUse(v game.View) chat.Message {
	r := v.Round
	if r.Origin == game.Daily {
		return chat.Message{Text: "Nobody can end or reveal the daily. It ends by itself " + when(r.Deadline) + "."}
	}
	who := "A round is open here."
	if users := v.Users(); len(users) > 0 {
		who = "A round is open here, with " + mentions(users) + " in it."
	}
	rule := fmt.Sprintf("Its starter or a moderator can end it. So can anyone, %s, if nobody plays until then.", when(v.Active().Add(game.Quiet)))
	if v.Guarded() {
		rule = fmt.Sprintf("It ends %s, and only a moderator can end it sooner.", when(r.Deadline))
	}
	return chat.Message{
		Text: lines(who, rule, "Join in, or open a thread: it can hold a second round."),
		Rows: row(primary(button("Play", doPlay, r.ID))),
	}
}

// apologise logs a fault under an id that the player can quote.
func (h *Handlers) apologise(route string, err error) chat.Message {
	id := rand.Text()[:8]
	h.log.Error("a request failed", "fault", id, "route", route, "err", err)
	text := "Sorry, something went wrong on my side. Please try again."
	switch {
	case errors.Is(err, record.ErrStore):
		text = "Sorry, I cannot reach my storage just now. If that was a move, it may not have been saved: check with `/board` in a moment."
	case errors.Is(err, record.ErrDamaged):
		text = "Sorry, a saved record that this needs is damaged. I have left it as it is, for the bot's owner to look at."
	case errors.Is(err, record.ErrNewer):
		text = "Sorry, this was saved by a newer version of me, so I have left it as it is. If I am being upgraded, try again in a minute."
	}
	return chat.Message{Text: lines(text, small("Fault "+id))}
}
