package app

import (
	"errors"
	"time"

	"leapfrog/internal/game"
	"leapfrog/internal/game/contest"
	"leapfrog/internal/record"
	"leapfrog/internal/role"
	"leapfrog/internal/spoiler"
	"leapfrog/internal/supply"
	"leapfrog/internal/teach"
	"leapfrog/internal/words"
	"leapfrog/puzzle"
	"leapfrog/solver"
)

// A Refusal says why nothing was done. Its code is also the entry of the
// catalogue that words it, where {{.When}}, {{.Round}} and {{.Players}} stand
// for the fields of those names.
type Refusal struct {
	Code words.ID
	Args []words.Arg // never what a player typed
	More words.ID    // a second sentence, if there is one
	Then *Refusal    // the cause, if that is a refusal too
	// These follow as plain text: a whole sentence, or else a clause of the
	// library's, which may quote what the player typed.
	Reason, Clause words.Phrase

	When    time.Time
	Round   game.Round
	Players []string
	Move    *puzzle.MoveError // with [IllegalMove]

	// Asks says that this is a question: the same use case goes ahead once the
	// player agrees.
	Asks bool
}

// The codes on which a front end may want to act.
const (
	NoRound     words.ID = "refuse.noRound"
	Ended       words.ID = "refuse.ended"     // with Round
	Countdown   words.ID = "refuse.countdown" // with Round
	InUse       words.ID = "refuse.inUse"     // with Round and its Players
	IllegalMove words.ID = "refuse.move"      // with Round and Move
	Solved      words.ID = "hint.solved"      // with Round
)

func (r *Refusal) Error() string { return "refused: " + string(r.Code) }

// Refuse returns a [*Refusal] that is only its entry.
func Refuse(code words.ID, args ...words.Arg) error { return &Refusal{Code: code, Args: args} }

// Question returns the refusal in err, if it asks for the player's consent.
func Question(err error) (*Refusal, bool) {
	r, ok := errors.AsType[*Refusal](err)
	return r, ok && r.Asks
}

// RefusalOf reads a use case's error at a time. One that is no refusal is a fault.
func RefusalOf(err error, now time.Time) (*Refusal, bool) {
	if err == nil || errors.Is(err, record.ErrStore) || errors.Is(err, record.ErrDamaged) {
		return nil, false
	}
	r := refusalOf(err)
	if r != nil && r.Round.ID != "" {
		r.Round = forPlayers(r.Round, now)
	}
	return r, r != nil
}

func refusalOf(err error) *Refusal {
	if why := role.Refused(err); why != "" {
		return &Refusal{Code: words.ID(why)}
	}
	for ; err != nil; err = errors.Unwrap(err) {
		switch e := err.(type) { //nolint:errorlint // the loop unwraps
		case *Refusal:
			return e
		case *words.Error:
			return &Refusal{Clause: e.Phrase}
		case *game.EndedError:
			return &Refusal{Code: Ended, Round: e.Round}
		case *game.CountdownError:
			return &Refusal{Code: Countdown, Round: e.Round, When: e.Round.Opens}
		case *game.InUseError:
			return inUse(e.Standings)
		case *contest.TooSoonError:
			return &Refusal{Code: "refuse.tooSoon", When: e.Until}
		case *spoiler.Error:
			return givesAway(e)
		case *spoiler.WaitError:
			return notYet(e)
		case *supply.UnwinnableError:
			return unwinnable(e)
		case *teach.NoAnswerError:
			if e.Result.Status == solver.Impossible {
				return &Refusal{Code: "refuse.noAnswer", Args: []words.Arg{words.Inner("Reason", e.Result.Why)}}
			}
			return &Refusal{Code: "refuse.noAnswerInTime"}
		}
		if p := plainRefusal(err); !p.IsZero() {
			return &Refusal{Code: p.ID, Args: p.Args}
		}
	}
	return nil
}

func plainRefusal(err error) words.Phrase {
	for known, phrase := range map[error]words.Phrase{
		game.ErrNoRound:          words.New(NoRound),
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
		contest.ErrInDuel:        words.New("refuse.inDuel"),
		contest.ErrEventBegun:    words.New("refuse.eventBegun"),
		contest.ErrEndsInPast:    words.New("refuse.endsInPast"),
		contest.ErrNoEvent:       words.New("refuse.noEvent"),
		contest.ErrTooManyEvents: words.New("refuse.tooManyEvents", words.Count(contest.MaxEvents)),
		spoiler.ErrNoGame:        words.New("refuse.noGame"),
		solver.ErrBusy:           words.New("refuse.busy"),
	} {
		if errors.Is(err, known) {
			return phrase
		}
	}
	return words.Phrase{}
}

// inUse says who may end a round, and from when.
func inUse(s game.Standings) *Refusal {
	r, quiet := s.Round, s.Active().Add(game.Quiet)
	switch {
	case !r.Format().InChannel():
		return &Refusal{Code: "refuse.endsByItself", When: r.Deadline}
	case s.Guarded() || r.Timed() && r.Deadline.Before(quiet):
		return &Refusal{Code: InUse, More: "refuse.onlyModerator", When: r.Deadline, Round: r, Players: s.Users()}
	}
	return &Refusal{Code: InUse, More: "refuse.whoMayEnd", When: quiet, Round: r, Players: s.Users()}
}

func givesAway(e *spoiler.Error) *Refusal {
	if e.Round.HelpPrice() == game.Loss {
		return &Refusal{Code: "refuse.inTraining"}
	}
	r := &Refusal{Code: "refuse.givesAway", More: "refuse.untilQuiet", When: e.Round.Deadline}
	if e.Posing {
		r.Code = "refuse.livePosition"
	}
	if e.Round.Timed() {
		r.More = "refuse.untilDeadline"
	}
	return r
}

func notYet(e *spoiler.WaitError) *Refusal {
	codes := [...]words.ID{
		spoiler.Deadline: "review.waitDeadline", spoiler.Solved: "review.waitSolved",
		spoiler.Quiet: "review.waitQuiet", spoiler.Settled: "review.waitSettled",
	}
	e.Round.Answer = nil
	return &Refusal{Code: codes[e.Until], Round: e.Round, When: e.Round.Deadline}
}

func unwinnable(e *supply.UnwinnableError) *Refusal {
	r := &Refusal{Code: "refuse.unwinnable", Reason: e.Reason.Phrase, Clause: e.Why}
	if r.Reason.IsZero() && r.Clause.IsZero() {
		r.More = "hint.alwaysStuck"
	}
	return r
}
