package commands

import (
	"context"
	"net/url"
	"slices"

	"leapfrog/internal/app"
	"leapfrog/internal/chat"
	"leapfrog/internal/control"
	"leapfrog/internal/game"
)

func playRoutes() []route {
	return []route{
		command("move", typeMove).onBoard(),
		command("undo", typeUndo).onBoard(),
		command("board", showBoard),
		button("move", tapMove).inPlace().onBoard(),
		button("hold", hold).inPlace().onBoard(),
		button("rewind", rewind).inPlace().onBoard(),
		button("undo", func(ctx context.Context, r *request, on control.Pin) (chat.Reply, error) {
			return rewind(ctx, r, on, 1)
		}).inPlace().onBoard(),
		button("more", more).inPlace(),
		boardButton("run", (*app.App).PlayForced),
		boardButton("restart", (*app.App).Restart),
		boardButton("restore", (*app.App).Restore),
		boardButton("done", (*app.App).Retire),
	}
}

// boardButton declares a button that does one thing to its own board.
func boardButton(verb string, do func(*app.App, context.Context, app.Player, game.Target) (app.Board, error)) route {
	return button(verb, func(ctx context.Context, r *request, on control.Pin) (chat.Reply, error) {
		return r.redraw(do(r.app, ctx, r.who, at(on)))
	}).inPlace().onBoard()
}

// at returns the board that a button was drawn for.
func at(on control.Pin) game.Target {
	return game.Target{Round: on.Round, Pinned: true, Revision: on.Revision}
}

func tapMove(ctx context.Context, r *request, on control.Pin, move string) (chat.Reply, error) {
	return r.redraw(r.app.Move(ctx, r.who, at(on), move))
}

func rewind(ctx context.Context, r *request, on control.Pin, count int) (chat.Reply, error) {
	return r.redraw(r.app.Undo(ctx, r.who, at(on), count))
}

// hold is the first tap of a move that takes two. Only the buttons change.
func hold(ctx context.Context, r *request, on control.Pin, piece string) (chat.Reply, error) {
	b, err := r.app.Redraw(ctx, r.who, at(on))
	if err != nil {
		return refuse(err)
	}
	r.adopt(b.Prefs)
	return replace(r.view.Holding(b, piece)), nil
}

func more(ctx context.Context, r *request, round string) (chat.Reply, error) {
	b, secret, err := r.app.More(ctx, r.who, round, r.pageURL != "")
	if err != nil {
		return refuse(err)
	}
	var link string
	if secret != "" { // a browser sends no server what follows the #
		hash := url.Values{"as": {r.User + "-" + r.Channel}, "round": {round}, "link": {secret}}
		link = r.pageURL + "?lang=" + r.view.Voice().Language() + "#" + hash.Encode()
	}
	return r.inPlace(r.view.More(b, link)), nil
}

func typeMove(ctx context.Context, r *request) (chat.Reply, error) {
	line, err := r.typed("moves")
	if err != nil {
		return refuse(err)
	}
	return r.redraw(r.app.Move(ctx, r.who, game.Target{}, line))
}

func typeUndo(ctx context.Context, r *request) (chat.Reply, error) {
	count, err := r.number("count", 1, 1, game.MaxLine)
	if err != nil {
		return refuse(err)
	}
	return r.redraw(r.app.Undo(ctx, r.who, game.Target{}, count))
}

func showBoard(ctx context.Context, r *request) (chat.Reply, error) {
	b, card, err := r.app.Show(ctx, r.who)
	reply, err := r.deal(b, err)
	if err == nil && card != nil {
		reply.Messages, reply.Sent = slices.Insert(reply.Messages, 0, r.view.Card(*card)), r.cards.Sent(b.Round.In(r.who.Space))
	}
	return reply, err
}
