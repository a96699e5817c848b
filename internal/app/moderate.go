package app

import (
	"context"

	"leapfrog/internal/game"
	"leapfrog/internal/game/score"
)

// Wins are the results of a user that a manager may strike or give back, latest first.
type Wins struct {
	User    string
	Barred  bool
	Entries []game.Entry
}

// Wins returns a user's.
func (a *App) Wins(ctx context.Context, who Player, user string) (w Wins, err error) {
	if err := who.MayManage(); err != nil {
		return w, err
	}
	all, err := a.game.History(ctx, who.Space, user, 0)
	if err != nil {
		return w, err
	}
	for _, e := range all {
		if e.Round.Ranked() && (e.Seat.Finished() || e.Seat.Struck) {
			w.Entries = append(w.Entries, withoutMoves(e))
		}
	}
	w.User = user
	w.Barred, err = a.scores.IsBarred(ctx, who.Space, user)
	return w, err
}

// withoutMoves is a result for a manager, who may be playing the same round.
func withoutMoves(e game.Entry) game.Entry {
	e.Round.Answer, e.Seat = nil, game.Seat{Round: e.Seat.Round, Standing: e.Seat.Standing}
	return e
}

// Strike voids a user's result in a round, or gives it back.
func (a *App) Strike(ctx context.Context, who Player, user, table, round string, struck bool) (game.Entry, error) {
	if err := who.MayManage(); err != nil {
		return game.Entry{}, err
	}
	e, err := a.scores.Strike(ctx, who.Caller, game.Ref{Space: who.Space, Table: table, ID: round}, user, struck)
	return withoutMoves(e), err
}

// Bar keeps a user out of the standings, or lets them back.
func (a *App) Bar(ctx context.Context, who Player, user string, barred bool) error {
	if err := who.MayManage(); err != nil {
		return err
	}
	return a.scores.Bar(ctx, who.Caller, user, barred)
}

// Rulings lists what managers have done.
func (a *App) Rulings(ctx context.Context, who Player) ([]score.Ruling, error) {
	if err := who.MayManage(); err != nil {
		return nil, err
	}
	return a.scores.Rulings(ctx, who.Space)
}

// Sanctions lists the strikes and bars that are in force.
func (a *App) Sanctions(ctx context.Context, who Player) (score.Sanctions, error) {
	if err := who.MayManage(); err != nil {
		return score.Sanctions{}, err
	}
	return a.scores.Sanctions(ctx, who.Space)
}
