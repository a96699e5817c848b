package app

import (
	"cmp"
	"context"
	"errors"
	"time"

	"leapfrog/internal/game"
	"leapfrog/internal/supply"
	"leapfrog/puzzle"
)

// A Plan is a round that someone asks for.
type Plan struct {
	Start    puzzle.Position // nil for a race on a fresh puzzle
	Kind     supply.Kind     // a fresh puzzle's
	Level    supply.Level    // likewise
	Together bool
	Minutes  int    // 0 for no deadline
	Replaces string // the round that they have agreed to end
}

// Start begins a round in the player's channel, and seats them in it. It asks
// before it ends one that has unfinished boards.
func (a *App) Start(ctx context.Context, who Player, asked Plan) (Board, error) {
	b, err := a.start(ctx, who, asked)
	if e, ok := errors.AsType[*game.UnfinishedError](err); ok {
		q := &Refusal{Code: "start.askOwn", Round: forPlayers(e.Round, who.Time), Players: who.others(e.Players), Asks: true}
		if len(q.Players) > 0 {
			q.Code = "start.askOthers"
		}
		err = q
	}
	if err != nil {
		return Board{}, err
	}
	a.solver.Prepare(b.Round.Start.Position)
	return visible(b, who.Time), nil
}

func (a *App) start(ctx context.Context, who Player, asked Plan) (b game.Board, err error) {
	if asked.Start != nil {
		err = a.guard.MayPose(ctx, who.Caller, asked.Start, true)
	}
	if err = cmp.Or(err, a.game.MayStart(ctx, who.Caller, asked.Replaces)); err != nil {
		return b, err
	}
	began := a.Now()
	plan := game.Plan{Mode: game.Race, Limit: time.Duration(asked.Minutes) * time.Minute, Replaces: asked.Replaces, Alone: who.Alone}
	if asked.Start == nil {
		plan.Pool, plan.Limit = new(a.supply.RacePool(asked.Kind, asked.Level)), max(plan.Limit, time.Minute)
	} else if plan.Puzzle, err = a.supply.Appraise(ctx, asked.Start); err != nil {
		return b, err
	} else if asked.Together {
		plan.Mode = game.Together
	}
	// The round's clocks do not run while the solver looks for its par.
	who.Time = who.Time.Add(a.Now().Sub(began)).Truncate(time.Millisecond)
	return a.game.Start(ctx, who.Caller, plan)
}

// JoinOrStart is [App.Start], unless somebody else's race is still counting down
// in the player's channel. Then they join that.
func (a *App) JoinOrStart(ctx context.Context, who Player, asked Plan) (b Board, joined bool, err error) {
	r, err := a.game.Head(ctx, who.Ref(""))
	switch joined = r.ID != who.ID && !r.Closed() && r.Hidden(who.Time); {
	case err != nil:
	case joined:
		b, err = a.Join(ctx, who, r.ID)
	default:
		b, err = a.Start(ctx, who, asked)
	}
	return b, joined, err
}

// StartNow cuts a countdown short. Someone who races alone gets their board at once.
func (a *App) StartNow(ctx context.Context, who Player, round string) (Card, *Board, error) {
	s, err := a.game.Skip(ctx, who.Caller, round)
	card := Card{Standings: public(s, who.Time)}
	if err != nil || s.Round.Hidden(who.Time) || !s.Only(who.User) {
		return card, nil, err
	}
	b, err := a.Look(ctx, who, game.Target{Round: round})
	return card, &b, err
}

// Stop ends the channel's round without its answer, and returns how it came out.
func (a *App) Stop(ctx context.Context, who Player) (Outcome, error) {
	s, err := a.game.End(ctx, who.Caller, "", game.Stopped)
	if errors.Is(err, game.ErrNoRound) {
		err = Refuse("refuse.nothingToStop")
	}
	if err != nil {
		return Outcome{}, err
	}
	return a.outcome(ctx, who.Space, s, who.Time)
}

// Solo opens a private board, beside whatever the channel is playing. It asks
// before it ends an unfinished one.
func (a *App) Solo(ctx context.Context, who Player, start puzzle.Position, agreed bool) (Board, error) {
	old, open, err := a.game.OpenSolo(ctx, who.Caller)
	if err != nil {
		return Board{}, err
	}
	if !agreed && open && len(old.Seat.Line) > 0 && !old.Seat.Finished() {
		return Board{}, &Refusal{Code: "start.askSolo", Round: forPlayers(old.Round, who.Time), Asks: true}
	}
	if err := a.guard.MayPose(ctx, who.Caller, start, false); err != nil {
		return Board{}, err
	}
	p, err := a.supply.Appraise(ctx, start)
	if err != nil {
		return Board{}, err
	}
	a.solver.Prepare(start)
	return who.opened(a.game.PlaySolo(ctx, who.Caller, p))
}

// Daily opens today's puzzle, with what the others have done.
func (a *App) Daily(ctx context.Context, who Player) (Board, Card, error) {
	r, err := a.Today(ctx, who.Space, who.Time)
	if err != nil {
		return Board{}, Card{}, err
	}
	b, err := a.Open(ctx, who, game.Target{Round: r.ID})
	if err != nil {
		return b, Card{}, err
	}
	today, err := a.game.Standings(ctx, r.In(who.Space), who.Time)
	if err != nil {
		return b, Card{}, err
	}
	news, err := a.card(ctx, who.Space, today, who.Time)
	return b, news, err
}

// Today returns a space's daily, and draws it if need be.
func (a *App) Today(ctx context.Context, space string, now time.Time) (game.Round, error) {
	r, err := a.game.Today(ctx, space, now, a.supply.DailyPool())
	return forAnyone(r, now), err
}
