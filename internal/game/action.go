package game

import (
	"slices"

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
		moves, _, err := puzzle.ReadLine(b.Position, text)
		switch {
		case err != nil:
			return err
		case len(moves) == 0:
			return ErrNoMoves
		case len(b.Seat.Line)+len(moves) > MaxLine:
			return ErrTooLong
		}
		b.Seat.Played += len(moves)
		return b.setLine(slices.Concat(b.Seat.Line, Line(moves)), c, Moved)
	}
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
		if b.Round.Ranked() {
			b.Seat.Help = max(b.Seat.Help, help)
		}
		if promise != nil {
			b.Seat.Promise = promise
		}
		return nil
	}
}

// Share notes that the best finish is being posted, which it may be once.
func Share(b *Board, _ Caller) error {
	switch {
	case !b.Seat.Finished() || b.Seat.Struck:
		return ErrNoResult
	case b.Seat.Shared:
		return ErrShared
	}
	b.Seat.Shared = true
	return nil
}

func (b *Board) cut(count int, c Caller, verb Verb) error {
	line := b.Seat.Line
	if count = min(count, len(line)); count < 1 {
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
	s := &b.Seat
	grown := len(line) - len(s.Line)
	s.Last = Change{Verb: verb, Count: max(grown, -grown), By: c.User, At: c.Time}
	s.Line, s.Before, s.Active = line, nil, c.Time
	s.Length, s.Remaining, s.Won = len(line), p.Remaining(), p.Won()
	s.Revision++
	b.Position = p

	finish := Finish{Moves: len(line), Played: s.Played, Help: s.Help, At: c.Time}
	if s.Won && !s.Struck && (!s.Finished() || finish.compare(s.Best) < 0) {
		s.Best, s.BestLine, s.Shared, b.Improved = finish, line, false, true
	}
	return nil
}
