package app

import (
	"context"

	"leapfrog/internal/game"
)

// Settings returns a space's choices for its daily.
func (a *App) Settings(ctx context.Context, space string) (game.Settings, error) {
	return a.game.Settings(ctx, space)
}

// Language returns the language of a space's public messages.
func (a *App) Language(ctx context.Context, space string) (string, error) {
	return a.game.Language(ctx, space)
}

// A Change is what a manager sets. What is nil stays as it is, and what is empty is turned off.
type Change struct {
	Hour                          *int
	Zone, Language, Channel, Role *string
	OwnRole                       *string // a role that the bot has just made
	Post                          bool    // the daily is to be posted: here, unless it has a channel
}

// Configure changes a server's settings.
func (a *App) Configure(ctx context.Context, who Player, c Change) (game.Setup, error) {
	if err := who.MayManage(); err != nil {
		return game.Setup{}, err
	}
	return a.game.Configure(ctx, who.Caller, a.supply.DailyPool(), func(s *game.Setup) {
		set(&s.Hour, c.Hour)
		set(&s.Zone, c.Zone)
		set(&s.Language.Chosen, c.Language)
		set(&s.Channel, c.Channel)
		set(&s.Role, c.Role)
		set(&s.OwnRole, c.OwnRole)
		if c.Post && s.Channel == "" {
			s.Channel = who.Channel
		}
	})
}

// Troubles lists what a manager should mend. Those that were not marked as told now are.
func (a *App) Troubles(ctx context.Context, who Player) ([]game.Trouble, error) {
	if err := who.MayManage(); err != nil {
		return nil, err
	}
	return a.game.TellTroubles(ctx, who.Caller)
}

// QueuePing leaves the giving or taking of the daily's role to a job, or says that it has been done.
func (a *App) QueuePing(ctx context.Context, who Player, on, pending bool) error {
	return a.game.QueuePing(ctx, who.Caller, on, pending)
}

func set[T any](field, value *T) {
	if value != nil {
		*field = *value
	}
}
