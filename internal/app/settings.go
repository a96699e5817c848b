package app

import (
	"context"
	"slices"

	"leapfrog/internal/game"
	"leapfrog/internal/game/contest"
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
	Post                          bool // the daily is to be posted: here, unless it has a channel
}

// Configure changes a server's settings.
func (a *App) Configure(ctx context.Context, who Player, c Change) (game.Setup, error) {
	events, err := a.Events(ctx, who)
	if err != nil {
		return game.Setup{}, err
	}
	if c.Role != nil && *c.Role != "" && slices.ContainsFunc(events, func(e contest.Event) bool { return e.Role == *c.Role }) {
		return game.Setup{}, Refuse("refuse.roleInUse")
	}
	return a.game.Configure(ctx, who.Caller, a.supply.DailyPool(), func(s *game.Setup) {
		set(&s.Hour, c.Hour)
		set(&s.Zone, c.Zone)
		set(&s.Language.Chosen, c.Language)
		set(&s.Channel, c.Channel)
		set(&s.Role, c.Role)
		if s.Role == "" {
			s.RoleBy = ""
		} else if c.Role != nil {
			s.RoleBy = who.User
		}
		if c.Post && s.Channel == "" {
			s.Channel = who.Channel
		}
	})
}

func set[T any](field, value *T) {
	if value != nil {
		*field = *value
	}
}
