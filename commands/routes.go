package commands

import (
	"context"

	"leapfrog/internal/chat"
)

type route struct {
	handle   handler
	args     int // how many the control carries
	deferral chat.Deferral
}

func (h *Handlers) commandRoutes() map[string]handler {
	return map[string]handler{
		"grid start":  h.startClassic(gridStart),
		"coins play":  h.startClassic(coinStart),
		"puzzle":      h.pose,
		"race":        h.race,
		"daily":       h.daily,
		"move":        h.move,
		"undo":        h.undo,
		"board":       h.board,
		"hint":        h.hint,
		"solve":       h.solve,
		"stop":        h.stop,
		"review":      h.review,
		"leaderboard": h.leaderboard,
		"stats":       h.stats,
		"settings":    h.settings,
		"profile":     h.profile,
		"help":        h.help,
	}
}

func (h *Handlers) controlRoutes() map[verb]route {
	const quietly, thinking = chat.DeferSilently, chat.DeferPrivately
	return map[verb]route{
		doMove:    {h.tapMove, 4, quietly},
		doHold:    {h.tapHold, 4, quietly},
		doUndo:    {h.tapUndo, 3, quietly},
		doRewind:  {h.tapRewind, 4, quietly},
		doRestart: {h.tapRestart, 3, quietly},
		doRestore: {h.tapRestore, 3, quietly},
		doHint:    {h.tapHint, 3, thinking},

		doConfirmHint: {h.confirmHint, 1, thinking},
		doAskMine:     {h.askMine, 2, thinking},
		doConfirmMine: {h.confirmMine, 2, thinking},
		doReveal:      {h.tapReveal, 2, thinking},
		doAnswer:      {h.tapAnswer, 1, thinking},
		doWatch:       {h.watch, 1, thinking},
		doStep:        {h.step, 3, quietly},
		doPractise:    {h.practise, 2, thinking},

		doPlay:    {h.play, 1, thinking},
		doRules:   {h.rules, 1, thinking},
		doSkip:    {h.skip, 1, quietly},
		doResults: {h.results, 2, thinking},
		doFresh:   {h.fresh, 2, thinking},
		doNew:     {h.confirmStart, 3, thinking},
		doDaily:   {h.daily, 0, thinking},
		doShare:   {h.share, 1, thinking},

		doTop:     {h.tapLeaderboard, 1, quietly},
		doStrikes: {h.tapStrikes, 2, quietly},
		doStrike:  {h.strike, 3, quietly},
		doWords:   {h.setWords, 1, quietly},
		doExport:  {h.export, 0, thinking},
		doAskGone: {h.askErase, 0, quietly},
		doErase:   {h.erase, 0, quietly},
		doCancel:  {cancel, 0, quietly},
	}
}

// route finds a request's handler, and a name for it that is safe to count by.
func (h *Handlers) route(req *request) (string, handler) {
	switch req.Kind {
	case chat.Autocomplete:
		return "autocomplete", h.suggest
	case chat.Slash:
		if handle, ok := h.commands[req.Command]; ok {
			return "/" + req.Command, handle
		}
	case chat.Press:
		req.control = parseControl(req.Control)
		if r, ok := h.controls[req.control.verb]; ok && len(req.control.args) == r.args {
			return string(req.control.verb), r.handle
		}
	}
	return "unknown", func(context.Context, request) (chat.Reply, error) { return chat.Reply{}, errUnknown }
}

// Deferral says how to acknowledge a request whose reply is slow.
func (h *Handlers) Deferral(req chat.Request) chat.Deferral {
	if r, ok := h.controls[parseControl(req.Control).verb]; ok {
		return r.deferral
	}
	return chat.DeferPrivately
}

func cancel(context.Context, request) (chat.Reply, error) {
	return replace(chat.Message{Text: "Cancelled. Nothing has changed.", Private: true}), nil
}
