package commands

import (
	"context"

	"leapfrog/internal/chat"
)

func moderateRoutes() []route {
	return []route{
		button("strikes", listWins).inPlace(),
		button("strike", strike).inPlace(),
		button("bar", func(ctx context.Context, r *request, player string, on bool) (chat.Reply, error) {
			return replace(r.view.Barred(player, on)), r.app.Bar(ctx, r.who, player, on)
		}).inPlace(),
		button("sanctions", func(ctx context.Context, r *request, first int) (chat.Reply, error) {
			s, err := r.app.Sanctions(ctx, r.who)
			return replace(r.view.Sanctions(s, first, r.Channel)), err
		}).inPlace(),
		button("rulings", func(ctx context.Context, r *request, first int) (chat.Reply, error) {
			all, err := r.app.Rulings(ctx, r.who)
			return replace(r.view.Rulings(all, first)), err
		}).inPlace(),
	}
}

func listWins(ctx context.Context, r *request, player string, first int) (chat.Reply, error) {
	wins, err := r.app.Wins(ctx, r.who, player)
	return replace(r.view.Strikes(wins, first)), err
}

func strike(ctx context.Context, r *request, player, table, round string, on bool) (chat.Reply, error) {
	e, err := r.app.Strike(ctx, r.who, player, table, round, on)
	if err != nil {
		return refuse(err)
	}
	return replace(r.view.Struck(player, e)), nil
}
