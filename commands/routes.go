package commands

import (
	"context"

	"leapfrog/commands/internal/view"
	"leapfrog/internal/chat"
	"leapfrog/internal/control"
)

type handler func(context.Context, *request) (chat.Reply, error)

type route struct {
	name     string // safe to count by
	handle   handler
	deferral chat.Deferral
	prefs    prefsRead
}

// prefsRead says how a route comes by the player's preferences.
type prefsRead int

const (
	required  prefsRead = iota // read first
	optional                   // read first, but the route works with the store down
	withBoard                  // they come with the board, which spares a move a round trip
)

func (h *Handlers) commandRoutes() map[string]route {
	routes := map[string]route{
		"grid start":   {handle: h.startGrid},
		"coins play":   {handle: h.startCoins},
		"puzzle":       {handle: h.pose},
		"race":         {handle: h.race},
		"daily":        {handle: h.daily},
		"move":         {handle: h.move, prefs: withBoard},
		"undo":         {handle: h.undo, prefs: withBoard},
		"board":        {handle: h.board},
		"hint":         {handle: h.hint},
		"solve":        {handle: h.solve},
		"stop":         {handle: h.stop},
		"review":       {handle: h.review},
		"leaderboard":  {handle: h.leaderboard},
		"stats":        {handle: h.stats},
		"settings":     {handle: h.settings},
		"profile":      {handle: h.profile},
		"help":         {handle: help, prefs: optional},
		"learn":        {handle: h.learn},
		"train":        {handle: h.train},
		"duel":         {handle: h.duel},
		"event create": {handle: h.createEvent},
		"event list":   {handle: h.listEvents},
		"event cancel": {handle: h.cancelEvent},
	}
	for command, r := range routes {
		r.name = "/" + command
		routes[command] = r
	}
	return routes
}

func (h *Handlers) controlRoutes() map[string]route {
	const quietly, thinking = chat.DeferSilently, chat.DeferPrivately
	routes := map[string]route{}
	for _, r := range []route{
		onBoard(h.tapMove), onBoard(h.tapHold), onBoard(h.tapUndo), onBoard(h.tapRewind), onBoard(h.tapRestart), onBoard(h.tapRestore),
		onBoard(h.tapDone), onBoard(h.playHint), onBoard(h.keepHints),

		on(h.tapHint, quietly), on(h.confirmHint, quietly), on(h.showJam, thinking),
		on(h.askMine, thinking), on(h.confirmMine, thinking), on(h.tapReveal, thinking), on(h.tapAnswer, thinking),
		on(h.tapReview, thinking), on(h.practise, thinking),
		on(h.watch, thinking), on(h.watchFrom, thinking), on(h.step, quietly), on(h.compare, quietly),

		on(tapHelp, quietly), as[control.Resume](h.resume, thinking), as[control.Lessons](h.lessons, thinking), on(h.tapLesson, quietly),
		on(h.tapTrain, thinking), on(h.next, quietly), on(h.solo, thinking), on(h.confirmSolo, quietly),

		on(h.play, thinking), on(h.rules, thinking), on(h.skip, quietly), on(h.results, thinking),
		on(h.tapRace, thinking), on(h.confirmStart, thinking), as[control.Daily](h.daily, thinking), on(h.share, thinking),
		on(h.accept, quietly), on(h.decline, quietly), on(h.rematch, thinking), on(h.match, thinking),
		on(askCancelEvent, quietly), on(h.tapCancelEvent, thinking),

		on(h.tapLeaderboard, quietly), on(h.pageLeaderboard, quietly), on(h.pingMe, thinking),
		on(managed(h.strikeList), quietly), on(managed(h.strike), quietly), on(managed(h.unstrike), quietly),
		on(managed(h.bar), quietly), on(managed(h.rulings), quietly),

		as[control.Profile](h.profile, thinking), on(h.tapStyle, quietly), on(h.tapWords, quietly), on(chooseStyle, thinking), on(h.tapBoardStyle, quietly),
		as[control.Export](h.export, thinking), as[control.AskErase](askErase, quietly), as[control.Erase](h.erase, quietly),
		as[control.Cancel](cancel, quietly),
	} {
		routes[r.name] = r
	}
	return routes
}

// A pointer is a [control.Control] for the arguments C.
type pointer[C comparable] interface {
	*C
	control.Control
}

// on routes the button whose arguments handle takes.
func on[C comparable, P pointer[C]](handle func(context.Context, *request, C) (chat.Reply, error), deferral chat.Deferral) route {
	return route{name: control.VerbOf(P(new(C))), deferral: deferral, handle: func(ctx context.Context, req *request) (chat.Reply, error) {
		var press C
		if !control.Parse(req.Control, P(&press)) {
			return unknown(ctx, req)
		}
		return handle(ctx, req, press)
	}}
}

// onBoard routes a button that changes its own board.
func onBoard[C comparable, P pointer[C]](handle func(context.Context, *request, C) (chat.Reply, error)) route {
	r := on[C, P](handle, chat.DeferSilently)
	r.prefs = withBoard
	return r
}

// as routes a button that has no arguments.
func as[C comparable, P pointer[C]](handle handler, deferral chat.Deferral) route {
	return on[C, P](func(ctx context.Context, req *request, _ C) (chat.Reply, error) { return handle(ctx, req) }, deferral)
}

func (h *Handlers) route(req chat.Request) route {
	r, ok := h.commands[req.Command]
	switch req.Kind {
	case chat.Autocomplete:
		return route{name: "autocomplete", handle: h.suggest, prefs: withBoard}
	case chat.Press:
		r, ok = h.controls[control.Verb(req.Control)]
	}
	if !ok {
		return route{name: "unknown", handle: unknown, prefs: optional}
	}
	return r
}

// Deferral says how to acknowledge a request whose reply is slow.
func (h *Handlers) Deferral(req chat.Request) chat.Deferral {
	if req.Kind == chat.Press && req.CannotPost && !req.MessagePrivate {
		return chat.DeferSilently // or nothing could reach the card that was pressed
	}
	return h.route(req).deferral
}

func unknown(context.Context, *request) (chat.Reply, error) {
	return chat.Reply{}, view.Refuse("refuse.unknown")
}

func cancel(_ context.Context, req *request) (chat.Reply, error) {
	return replace(req.view.Cancelled()), nil
}
