package app

import (
	"context"

	"leapfrog/internal/game"
	"leapfrog/internal/game/privacy"
	"leapfrog/internal/game/score"
)

// Prefs returns how the player wants things shown. A [Board] carries them too.
func (a *App) Prefs(ctx context.Context, who Player) (game.Prefs, error) {
	return a.game.Prefs(ctx, who.Caller)
}

// SetPrefs chooses how the player's boards are drawn, and their language. What
// is nil stays as it is, and the empty language follows their locale.
func (a *App) SetPrefs(ctx context.Context, who Player, style, language *string) error {
	return a.game.SetPrefs(ctx, who.User, style, language)
}

// Restyle chooses how the player's boards are drawn, and goes back to one of them.
func (a *App) Restyle(ctx context.Context, who Player, round, style string) (Board, error) {
	if err := a.SetPrefs(ctx, who, &style, nil); err != nil {
		return Board{}, err
	}
	return a.Open(ctx, who, game.Target{Round: round})
}

// Names returns what some users are called in a space.
func (a *App) Names(ctx context.Context, space string, users []string) (map[string]string, error) {
	return a.game.Names(ctx, space, users)
}

// Leaderboard returns a page of points, with the player's own place.
func (a *App) Leaderboard(ctx context.Context, who Player, period score.Period, first int) (score.Leaderboard, error) {
	return a.scores.Leaderboard(ctx, who.Caller, period, first)
}

// Stats returns one user's record here, and their lessons and ratings.
func (a *App) Stats(ctx context.Context, who Player, user string) (score.Member, game.Progress, error) {
	m, err := a.scores.Stats(ctx, who.Caller, user)
	if err != nil {
		return m, game.Progress{}, err
	}
	progress, err := a.game.Progress(ctx, m.Player)
	return m, progress, err
}

// Export returns all that is stored about the player.
func (a *App) Export(ctx context.Context, who Player) (privacy.Export, error) {
	return a.privacy.Export(ctx, who.User, who.Time)
}

// Erase removes it. forget first removes what the front end holds of them in some spaces.
func (a *App) Erase(ctx context.Context, who Player, forget func(ctx context.Context, spaces []string, user string) error) error {
	spaces, err := a.privacy.SpacesOf(ctx, who.User, who.Time)
	if err == nil {
		err = forget(ctx, spaces, who.User)
	}
	if err != nil {
		return err
	}
	return a.privacy.Erase(ctx, who.User, spaces, who.Time)
}
