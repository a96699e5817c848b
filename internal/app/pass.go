package app

import (
	"context"

	"leapfrog/internal/game"
	"leapfrog/internal/game/pass"
)

// More returns a board for its menu, and if asked a link: a secret that lets the
// player into the page, once, to play where they are now.
func (a *App) More(ctx context.Context, who Player, round string, withLink bool) (b Board, link string, err error) {
	if b, err = a.Look(ctx, who, game.Target{Round: round}); err != nil || !withLink {
		return b, "", err
	}
	at := pass.Place{Channel: who.Channel, Name: who.Name, Alone: who.Alone, Guest: who.Guest}
	if server, ok := game.Server(who.Space); ok {
		at.Server = server
	}
	link, err = pass.Link(ctx, a.DB, who.User, at, who.Time)
	return b, link, err
}

// Enter spends a link, and returns the secret of a session.
func (a *App) Enter(ctx context.Context, link string) (string, error) {
	return pass.Trade(ctx, a.DB, link, a.Now().UTC())
}

// Holder returns who holds a session, and where. They manage nothing, whoever they are in chat.
func (a *App) Holder(ctx context.Context, session string) (Player, error) {
	user, at, err := pass.Check(ctx, a.DB, session, a.Now())
	return Player{Alone: at.Alone, Caller: game.Caller{
		Space: game.Space(at.Server, at.Channel), Channel: at.Channel, User: user, Name: at.Name, Guest: at.Guest,
	}}, err
}
