package app

import (
	"context"
	"slices"
	"time"

	"leapfrog/internal/game"
	"leapfrog/internal/supply"
	"leapfrog/puzzle"
)

// Every board and round leaves this package through this file.

// A Board is a seat as its player may see it.
type Board struct {
	game.Board
	Waiting  bool      // for a countdown to end; the puzzle is covered until then
	Coaching *Coaching // if a hint was asked for, or comes with every move
}

// visible takes the solver's lines off a board, and covers it during a countdown.
func visible(b game.Board, now time.Time) Board {
	waiting := b.Round.Hidden(now)
	b.Round, b.Seat.Promise = forPlayers(b.Round, now), nil
	if waiting {
		b.Position, b.Seat.Remaining = b.Round.Start.Position, 0
	}
	return Board{Board: b, Waiting: waiting}
}

// shown is a board with the coach's word, if it is a lesson or its hints are on.
func (a *App) shown(ctx context.Context, who Player, b game.Board) Board {
	seen := visible(b, who.Time)
	seen.Coaching = a.watchOver(ctx, who, b)
	return seen
}

// forPlayers is a round as those who have joined it may see it.
func forPlayers(r game.Round, now time.Time) game.Round {
	r.Answer = nil
	if r.Hidden(now) {
		r.Start, r.Par, r.Direct = cover(r.Start), 0, 0
	}
	return r
}

// forAnyone is a round as those who have not joined it may see it.
func forAnyone(r game.Round, now time.Time) game.Round {
	if r.Format().Sealed && !r.Closed() {
		r.Start = cover(r.Start)
	}
	return forPlayers(r, now)
}

func public(s game.Standings, now time.Time) game.Standings {
	s.Round = forAnyone(s.Round, now)
	return withoutBarred(s, "")
}

// withoutBarred drops the rows of the barred, which come last, unless they are
// the reader's. Only a player and the managers may know of a bar.
func withoutBarred(s game.Standings, reader string) game.Standings {
	s.Rows = slices.DeleteFunc(slices.Clone(s.Rows), func(row game.Standing) bool { return row.Barred && (reader == "" || row.Player != reader) })
	return s
}

// Card returns the card of a round that has just been started, with this one board in it.
func (b Board) Card() Card {
	return Card{Standings: withoutBarred(game.Standings{Round: b.Round, Rows: []game.Standing{b.Seat.Standing}}, "")}
}

// cover stands in for a secret start, and tells only its kind.
func cover(secret game.Position) game.Position {
	for _, classic := range puzzle.Shelf() {
		if supply.KindOf(classic.Start) == supply.KindOf(secret.Position) {
			return game.Position{Position: classic.Start}
		}
	}
	return game.Position{}
}
