package commands

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"
	"time"

	"leapfrog/commands/internal/view"
	"leapfrog/internal/chat"
	"leapfrog/internal/control"
	"leapfrog/internal/game"
	"leapfrog/internal/game/contest"
	"leapfrog/internal/supply/generator"
	"leapfrog/internal/words"
)

const (
	eventLegs     = 3
	eventHours    = 24
	maxEventHours = int(contest.MaxEventTime / time.Hour)
	maxEventTitle = 40
)

func (h *Handlers) createEvent(ctx context.Context, req *request) (chat.Reply, error) {
	if err := req.mayManage(); err != nil {
		return chat.Reply{}, err
	}
	settings, err := h.game.Settings(ctx, req.caller.Space)
	if err != nil {
		return chat.Reply{}, err
	}
	e, err := req.readEvent(settings.Location())
	if err == nil && e.Role != "" {
		err = h.checkRole(ctx, req, e.Role)
	}
	if err != nil {
		return chat.Reply{}, err
	}
	if e.Role != "" && e.Role == settings.Role {
		return chat.Reply{}, view.Refuse("refuse.roleInUse")
	}
	e, err = h.contests.CreateEvent(ctx, req.caller, e)
	if err != nil {
		return chat.Reply{}, err
	}
	return say(req.view.EventCreated(e, req.CannotPost)), nil
}

func (req *request) readEvent(place *time.Location) (contest.Event, error) {
	kind, level, kindErr := readKindAndLevel(req.Options["puzzle"], req.Options["level"], generator.Grid)
	legs, legsErr := req.number("puzzles", eventLegs, 1, game.MaxLegs)
	hours, hoursErr := req.number("hours", eventHours, 1, maxEventHours)
	starts, startErr := readStart(req.Options["start"], req.caller.Time, place)
	e := contest.Event{
		Title: strings.TrimSpace(req.Options["name"]), Level: string(level), Legs: legs, Starts: starts, Lasts: time.Duration(hours) * time.Hour,
		Weekly: req.Options["weekly"] == "true", Role: req.Options["role"],
	}
	if req.Options["puzzle"] != "" {
		e.Kind = string(kind)
	}
	if len([]rune(e.Title)) > maxEventTitle {
		return e, view.Refuse("refuse.tooLong", words.Grouped("Most", maxEventTitle))
	}
	return e, cmp.Or(kindErr, legsErr, hoursErr, startErr)
}

func (h *Handlers) events(ctx context.Context, req *request) ([]contest.Event, error) {
	if err := req.mayManage(); err != nil {
		return nil, err
	}
	return h.contests.Events(ctx, req.caller.Space)
}

func (h *Handlers) listEvents(ctx context.Context, req *request) (chat.Reply, error) {
	events, err := h.events(ctx, req)
	return say(req.view.Events(events)), err
}

// cancelEvent takes an event's id, label, number in the list or name. Given
// none of them, it shows the list, which has a button for each.
func (h *Handlers) cancelEvent(ctx context.Context, req *request) (chat.Reply, error) {
	events, err := h.events(ctx, req)
	typed := strings.TrimSpace(req.Options["event"])
	if err != nil || typed == "" {
		return say(req.view.Events(events)), err
	}
	labelled, _ := view.Value(typed)
	var matches []contest.Event
	for i, e := range events {
		if slices.Contains([]string{e.ID, strconv.Itoa(i + 1)}, typed) || e.ID == labelled || strings.EqualFold(e.Title, typed) {
			matches = append(matches, e)
		}
	}
	if len(matches) != 1 {
		return chat.Reply{}, contest.ErrNoEvent
	}
	if matches[0].Live {
		return say(req.view.AskCancelEvent(matches[0].ID)), nil
	}
	return h.tapCancelEvent(ctx, req, control.CancelEvent{Event: matches[0].ID})
}

func askCancelEvent(_ context.Context, req *request, press control.AskCancelEvent) (chat.Reply, error) {
	return replace(req.view.AskCancelEvent(press.Event)), nil
}

func (h *Handlers) tapCancelEvent(ctx context.Context, req *request, press control.CancelEvent) (chat.Reply, error) {
	if err := req.mayManage(); err != nil {
		return chat.Reply{}, err
	}
	e, err := h.contests.CancelEvent(ctx, req.caller, press.Event)
	if err != nil {
		return chat.Reply{}, err
	}
	return say(req.view.EventCancelled(e)), nil
}

func (h *Handlers) match(ctx context.Context, req *request, press control.Match) (chat.Reply, error) {
	m, err := h.scores.Match(ctx, req.caller.Ref(press.Round), req.caller.Time)
	switch {
	case err != nil && !errors.Is(err, game.ErrNoRound):
		return chat.Reply{}, err
	case m.Round.Legs == 0:
		return chat.Reply{}, game.ErrNoResult
	case m.Counting:
		return chat.Reply{}, view.Refuse("result.counting")
	}
	return say(req.view.MatchPage(m, press.First)), nil
}
