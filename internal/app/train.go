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
	return a.deal(ctx, who, kind, latest.Round.ID)
}

// NextTraining leaves a training puzzle and deals another. If the one left was
// unsolved, that is a loss: it asks first, and skipped is what it did to the rating.
func (a *App) NextTraining(ctx context.Context, who Player, round string, agreed bool) (next Board, skipped game.RatingChange, err error) {
	kind := supply.Kind(game.TrainingKind(round))
	b, open, err := a.game.OpenTraining(ctx, who.Caller, string(kind))
	switch {
	case err != nil:
		return next, skipped, err
	case !open || b.Round.ID != round: // a second tap, or an old message
		next, err = a.Train(ctx, who, kind)
		return next, skipped, err
	case !b.Seat.Done && !agreed:
		return next, skipped, a.askSkip(ctx, who, b.Round)
	case !b.Seat.Done:
		b, err = a.game.Act(ctx, who.Caller, game.Target{Round: round}, game.Assist(game.Unranked, nil))
		if err != nil {
			return next, skipped, err
		}
		skipped = b.Seat.Rated
	}
	next, err = a.deal(ctx, who, kind, round)
	return next, skipped, err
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

// deal opens the training puzzle that follows a round.
func (a *App) deal(ctx context.Context, who Player, kind supply.Kind, after string) (Board, error) {
	progress, err := a.Progress(ctx, who)
	if err != nil {
		return Board{}, err
	}
	seen, err := a.game.Seen(ctx, who.User, string(kind))
	if err != nil {
		return Board{}, err
	}
	isClear, err := a.guard.Dealer(ctx, who.Caller)
	if err != nil {
		return Board{}, err
	}
	p, err := supply.Training(kind, progress.Skill(string(kind)), seen, isClear)
	if err != nil {
		return Board{}, err
	}
	b, err := a.game.Train(ctx, who.Caller, p, after)
	if errors.Is(err, game.ErrOvertaken) { // another tap has just dealt one
		b, _, err = a.game.OpenTraining(ctx, who.Caller, string(kind))
	}
	return who.opened(b, err)
}
