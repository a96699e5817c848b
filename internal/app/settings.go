package app

import (
	"cmp"
	"context"

	"leapfrog/internal/game"
	"leapfrog/internal/record"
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
	OwnRole                       string // if set, the daily pings the bot's own role, which is made under this name if need be
	Post                          bool   // the daily is to be posted: here, unless it has a channel
	WinsOf                        string // if set, a user whose wins are to be listed as well
}

// A Setup is a server's settings, with what a manager should know of them.
type Setup struct {
	game.Setup
	Troubles []game.Trouble
	Wins     Wins
}

// Configure changes a server's settings.
func (a *App) Configure(ctx context.Context, who Player, c Change) (now Setup, err error) {
	if err := who.MayManage(); err != nil {
		return now, err
	}
	var own *string
	if c.OwnRole != "" {
		old, err := a.Settings(ctx, who.Space)
		if err == nil {
			old.OwnRole, err = a.ownRole(ctx, who, old.OwnRole, c.OwnRole, true)
		}
		if err != nil {
			return now, err
		}
		own = &old.OwnRole
	}
	now.Setup, now.Troubles, err = a.game.Configure(ctx, who.Caller, a.supply.DailyPool(), func(s *game.Setup) {
		set(&s.Hour, c.Hour)
		set(&s.Zone, c.Zone)
		set(&s.Language.Chosen, c.Language)
		set(&s.Channel, c.Channel)
		set(&s.Role, cmp.Or(own, c.Role))
		set(&s.OwnRole, own)
		if c.Post && s.Channel == "" {
			s.Channel = who.Channel
		}
	})
	if err == nil && c.WinsOf != "" {
		now.Wins, err = a.Wins(ctx, who, c.WinsOf)
	}
	return now, err
}

// Troubles lists what a manager should mend. Those that were not marked as told now are.
func (a *App) Troubles(ctx context.Context, who Player) ([]game.Trouble, error) {
	if err := who.MayManage(); err != nil {
		return nil, err
	}
	return a.game.TellTroubles(ctx, who.Caller)
}

// NoteTrouble keeps a manager's list of troubles true. One with no cause has ended.
func (a *App) NoteTrouble(ctx context.Context, space string, t game.Trouble) {
	t.At = a.Now().UTC()
	err := a.DB.Update(ctx, space, func(tx *record.Tx) error {
		if t.Cause == "" {
			game.EndTrouble(tx, t)
		} else {
			game.NoteTrouble(tx, t)
		}
		return nil
	})
	if err != nil && t.Cause != "" {
		a.Log.Warn("could not leave word for a manager", "space", space, "err", err)
	}
}

func set[T any](field, value *T) {
	if value != nil {
		*field = *value
	}
}
