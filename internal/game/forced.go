package game

import "leapfrog/puzzle"

// These tell nothing but which moves are legal, so they are free in every round.

// Forced returns the moves that come next with no choice among them.
func (b Board) Forced() (run Line) {
	for p := b.Position; len(b.Seat.Line)+len(run) < MaxLine; {
		moves := p.Moves()
		if len(moves) != 1 {
			break
		}
		run = append(run, moves[0])
		p, _ = p.Play(moves[0])
	}
	return run
}

// PlayForced plays [Board.Forced], and counts it as if each move had been tapped.
func PlayForced(b *Board, c Caller) error {
	run := b.Forced()
	after, err := puzzle.Replay(b.Position, run)
	if err != nil {
		return err
	}
	return b.play(run, after, c)
}

// SinceChoice returns, for a board that is stuck, how many moves ago it last had two to choose from.
func (b Board) SinceChoice() (back int) {
	if b.Position.Won() || len(b.Position.Moves()) > 0 {
		return 0
	}
	p := b.Round.Start.Position
	for i, m := range b.Seat.Line {
		if len(p.Moves()) > 1 {
			back = len(b.Seat.Line) - i
		}
		p, _ = p.Play(m) // the line was checked when it was read
	}
	return back
}
