package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"

	"leapfrog/bot"
	"leapfrog/internal/config"
	"leapfrog/internal/store"
	"leapfrog/internal/wait"
)

// bindStore returns once the store is known to be this application's. Another's
// would have its games deleted as those of servers that the bot had left. It
// waits out an outage.
func bindStore(ctx context.Context, cfg config.Config, s store.Store, b *bot.Bot, log *slog.Logger) error {
	isFinal := func(err error) bool { return failureStatus(err) == exitSettings }
	err := wait.Persist(ctx, log, "check that the store is this application's", isFinal, func() error { return bindOnce(ctx, cfg, s, b, log) })
	return cmp.Or(context.Cause(ctx), err)
}

func bindOnce(ctx context.Context, cfg config.Config, s store.Store, b *bot.Bot, log *slog.Logger) error {
	c, err := checkBinding(ctx, cfg, s, b)
	if err != nil || c.grounds == "" {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, connectTimeout)
	defer cancel()
	switch err := store.Bind(ctx, s, c.old, c.application); {
	case errors.Is(err, store.ErrConflict):
		return bindOnce(ctx, cfg, s, b, log)
	case err != nil: // a full store can still be read, and cleared out
		log.Error("the store is this application's, but that could not be saved; the next start tries again", "error", err)
	default:
		log.Info("bound the store", "application", c.application, "because", c.grounds)
	}
	return nil
}

// A storeClaim is an application's right to a store.
type storeClaim struct {
	application string
	old         store.Binding
	grounds     string // why it may be bound; empty if it already is
}

// checkBinding changes nothing. It returns a [settingsError] for a store that is
// not plainly this application's.
func checkBinding(ctx context.Context, cfg config.Config, s store.Store, b *bot.Bot) (c storeClaim, err error) {
	c.application, err = b.Application(ctx)
	if err != nil {
		return c, err
	}
	c.old, err = store.ReadBinding(ctx, s)
	if err != nil {
		return c, err
	}
	owner := cmp.Or(c.old.Application, config.Unbound)
	switch owner {
	case c.application:
		return c, nil
	case cfg.AdoptStore:
		c.grounds = "LEAPFROG_ADOPT_STORE is " + owner
		return c, nil
	case config.Unbound:
		return c.prove(ctx, s, b)
	}
	if owner == store.UnreadableApplication {
		return c, settingsError{fmt.Errorf(
			"the record of which application the store belongs to is damaged, or from a newer Leapfrog. Upgrade Leapfrog, or, if the store is this bot's, start it once with LEAPFROG_ADOPT_STORE=%s", owner)}
	}
	return c, settingsError{fmt.Errorf(
		"the store belongs to application %s, but DISCORD_TOKEN is that of application %s. Use the right token, or %s. To move the games to this bot on purpose, stop the other one and start this one once with LEAPFROG_ADOPT_STORE=%[1]s",
		owner, c.application, ownStoreCure)}
}

const ownStoreCure = "give this bot a store of its own (another REDIS_URL or LEAPFROG_DATA_DIR)"

// prove finds grounds for binding a store that names no application.
func (c storeClaim) prove(ctx context.Context, s store.Store, b *bot.Bot) (storeClaim, error) {
	e, err := gatherEvidence(ctx, s, b)
	switch {
	case err != nil:
	case e.empty:
		c.grounds = "it holds no games"
	case e.plain():
		c.grounds = "its games are in this bot's servers or DMs"
	default:
		err = settingsError{fmt.Errorf(
			"the store does not name its application, and Discord cannot confirm that its games are those of application %s (%v). If they are, as they may be where servers added only the commands, start the bot once with LEAPFROG_ADOPT_STORE=%s. If not, use the right token, or %s",
			c.application, e, config.Unbound, ownStoreCure)}
	}
	return c, err
}
