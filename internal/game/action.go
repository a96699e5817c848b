package game

import (
	"slices"
	"time"

	"leapfrog/puzzle"
)

// An Action changes a board, for [Game.Act]. It may run more than once, each
// time on a fresh copy.
type Action func(*Board, Caller) error

// Open changes nothing but seats the caller, and has the card checked.
func Open(*Board, Caller) error { return nil }

// Move plays a typed line, all of it or none.
func Move(text string) Action {
	return func(b *Board, c Caller) error {
		moves, after, err := puzzle.ReadLine(b.Position, text)
		if err != nil {
			return err
		}
		if len(moves) > 1 {
			b.Seat.Pasted += len(moves)
		}
		return b.play(moves, after, c)
	}
}

func (b *Board) play(moves Line, after puzzle.Position, c Caller) error {
	switch {
	case len(moves) == 0:
		return ErrNoMoves
	case len(b.Seat.Line)+len(moves) > MaxLine:
		return ErrTooLong
	}
	b.Seat.Played += len(moves)
	b.show(slices.Concat(b.Seat.Line, moves), after, c, Moved)
	return nil
}

// Undo takes back up to count moves.
func Undo(count int) Action {
	return func(b *Board, c Caller) error { return b.cut(count, c, Undid) }
}

// Restart takes back every move.
func Restart(b *Board, c Caller) error { return b.cut(MaxLine, c, Restarted) }

// Restore takes back a restart or a long undo.
func Restore(b *Board, c Caller) error {
	if len(b.Seat.Before) == 0 {
		return ErrNothingToUndo
	}
	return b.setLine(b.Seat.Before, c, Restored)
}

// Assist records help that is about to be given, and the win that it promises,
// if any. Finishes already made stay as they are.
func Assist(help Help, promise Line) Action {
	return func(b *Board, _ Caller) error {
		if b.Round.HelpPrice() != Free {
			b.Seat.Help = max(b.Seat.Help, help)
		}
		if promise != nil {
			b.Seat.Promise = promise
		}
		return nil
	}
}

// KeepHints turns hints on every move on or off. They can be on only while
// they cost nothing more.
func KeepHints(on bool) Action {
	return func(b *Board, _ Caller) error {
		b.Seat.Hinting = on && b.HintIsFree()
		return nil
	}
}

// Retire says that the player is done, until their next move.
func Retire(b *Board, c Caller) error {
	if b.Round.Format().EndsWhenDone && !b.Seat.Done {
		b.Seat.Done, b.Seat.Active = true, c.Time
	}
	return nil
}

// HelpPrice returns what help costs in the round. On a shared board it is free.
func (r Round) HelpPrice() Price {
	if r.Mode == Together {
		return Free
	}
	return r.Format().Help
}

// HintIsFree reports whether a hint would cost the player nothing more.
func (b Board) HintIsFree() bool {
	price := b.Round.HelpPrice()
	return price == Free || b.Seat.Help != Unassisted || price == Loss && b.Seat.Done
}

// Share notes that the best finish is being posted, which it may be once.
func Share(b *Board, _ Caller) error {
	switch {
	case !b.Seat.Finished() || b.Seat.Void():
		return ErrNoResult
	case b.Seat.Shared:
		return ErrShared
	}
	b.Seat.Shared = true
	return nil
}

func (b *Board) cut(count int, c Caller, verb Verb) error {
	line := b.Seat.Line
	count = min(count, len(line))
	if count < 1 {
		return ErrNothingToUndo
	}
	if b.Position.FixedLength() {
		b.Seat.giveUp()
	}
	err := b.setLine(line[:len(line)-count], c, verb)
	if count > 1 || verb == Restarted {
		b.Seat.Before = line
	}
	return err
}

func (b *Board) setLine(line Line, c Caller, verb Verb) error {
	p, err := puzzle.Replay(b.Round.Start.Position, line)
	if err != nil {
		return err
	}
	b.show(line, p, c, verb)
	return nil
}

// show puts a line on the board, given the position that it leads to.
func (b *Board) show(line Line, p puzzle.Position, c Caller, verb Verb) {
	s := &b.Seat
	grown := len(line) - len(s.Line)
	s.Last = Change{Verb: verb, Count: max(grown, -grown), By: c.User, At: c.Time}
	s.Line, s.Before, s.Active = line, nil, c.Time
	s.Length, s.Remaining, s.Won = len(line), p.Remaining(), p.Won()
	s.Revision++
	b.Position = p

	finish := Finish{Moves: len(line), Played: s.Played, Help: s.Help, At: c.Time, Pasted: s.Pasted}
	if !s.Joined.IsZero() {
		finish.Took = max(c.Time.Sub(s.Joined), time.Millisecond)
	}
	if s.Won && (!s.Finished() || !s.Struck && finish.Compare(s.Best) < 0) {
		s.Best, s.BestLine, s.Shared, b.Improved = finish, line, false, true
	}
	if b.Round.Format().EndsWhenDone {
		s.Done = s.Finished() && s.Best.Moves <= b.Round.Par
	}
}
