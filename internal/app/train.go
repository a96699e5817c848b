package app

import (
	"context"
	"errors"
	"slices"

	"leapfrog/internal/game"
	"leapfrog/internal/supply"
	"leapfrog/internal/words"
)

// Train goes on with the player's training in a kind of puzzle: with none, in
// the kind that they trained on last.
func (a *App) Train(ctx context.Context, who Player, kind supply.Kind) (Board, error) {
	kinds := supply.Kinds()
	if slices.Contains(kinds, kind) {
		kinds = []supply.Kind{kind}
	} else if kind != "" {
		return Board{}, Refuse("refuse.unknown")
	}
	var latest game.Board
	kind = kinds[0]
	for _, k := range kinds {
		b, open, err := a.game.OpenTraining(ctx, who.Caller, string(k))
		if err != nil {
			return Board{}, err
		}
		if open && b.Seat.Active.After(latest.Seat.Active) {
			kind, latest = k, b
		}
	}
	if latest.Round.ID != "" && !latest.Seat.Done { // leaving it would be a way round a loss
		return a.Join(ctx, who, latest.Round.ID)
	}
	return a.deal(ctx, who, kind, latest)
}

// NextTraining leaves a training puzzle and deals another. If the one left was
// unsolved, that is a loss, and it asks first.
func (a *App) NextTraining(ctx context.Context, who Player, round string, agreed bool) (Board, error) {
	kind := supply.Kind(game.TrainingKind(round))
	b, open, err := a.game.OpenTraining(ctx, who.Caller, string(kind))
	switch {
	case err != nil:
		return Board{}, err
	case !open || b.Round.ID != round: // a second tap, or an old message
		return a.Train(ctx, who, kind)
	case !b.Seat.Done && !agreed:
		return Board{}, a.askSkip(ctx, who, b.Round)
	}
	return a.deal(ctx, who, kind, b)
}

func (a *App) askSkip(ctx context.Context, who Player, r game.Round) error {
	progress, err := a.Progress(ctx, who)
	if err != nil {
		return err
	}
	skill := progress.Skill(r.Topic)
	return &Refusal{Code: "train.askSkip", Round: r, Asks: true, Args: []words.Arg{
		words.Int("Before", skill.Value()), words.Int("After", skill.After(r.Rating, 0).Value()),
	}}
}

// deal opens the training puzzle that follows a board.
func (a *App) deal(ctx context.Context, who Player, kind supply.Kind, after game.Board) (Board, error) {
	progress, err := a.Progress(ctx, who)
	if err != nil {
		return Board{}, err
	}
	skill := progress.Skill(string(kind))
	if after.Round.ID != "" && !after.Seat.Done { // the commit will count it as lost
		skill = skill.After(after.Round.Rating, 0)
	}
	seen, err := a.game.Seen(ctx, who.User, string(kind))
	if err != nil {
		return Board{}, err
	}
	isClear, err := a.guard.Dealer(ctx, who.Caller, after.Round.ID)
	if err != nil {
		return Board{}, err
	}
	p, err := supply.Training(kind, skill, seen, isClear)
	if err != nil {
		return Board{}, err
	}
	b, err := a.game.Train(ctx, who.Caller, p, after.Round.ID)
	if errors.Is(err, game.ErrOvertaken) { // another tap has just dealt one
		b, _, err = a.game.OpenTraining(ctx, who.Caller, string(kind))
	}
	return who.opened(b, err)
}
