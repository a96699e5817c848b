package commands

import (
	"cmp"
	"context"
	"strings"
	"time"

	"leapfrog/commands/view"
	"leapfrog/internal/app"
	"leapfrog/internal/chat"
	"leapfrog/internal/game"
	"leapfrog/internal/game/contest"
	"leapfrog/internal/supply"
	"leapfrog/internal/when"
	"leapfrog/internal/words"
)

const (
	eventLegs     = 3
	maxEventHours = int(contest.MaxEventTime / time.Hour)
	maxEventTitle = 40
)

func eventRoutes() []route {
	return []route{
		command("event create", createEvent),
		command("event edit", editEvent),
		command("event list", listEvents),
		command("event cancel", findAndCancelEvent),
		button("ask-cancel", func(_ context.Context, r *request, id string) (chat.Reply, error) {
			return replace(r.view.AskCancelEvent(id)), nil
		}).inPlace(),
		button("cancel-event", cancelEvent),
		button("match", showMatch),
		button("event-sheet", func(ctx context.Context, r *request, round string) (chat.Reply, error) {
			return r.sheet(r.app.EventSheet(ctx, r.who, round))
		}),
	}
}

func createEvent(ctx context.Context, r *request) (chat.Reply, error) {
	kind, level, kindErr := readKindAndLevel(r.Options["puzzle"], r.Options["level"], supply.Kinds()[0])
	legs, legsErr := r.number("puzzles", eventLegs, 1, game.MaxLegs)
	form, err := readEventForm(r)
	if err = cmp.Or(r.who.MayManage(), kindErr, legsErr, err); err != nil {
		return refuse(err)
	}
	e := contest.Event{Level: string(level), Legs: legs, Weekly: r.Options["weekly"] == "true"}
	if r.Options["puzzle"] != "" {
		e.Kind = string(kind)
	}
	e, err = r.app.CreateEvent(ctx, r.who, e, form)
	return say(r.view.EventSet(e, r.CannotPost)), err
}

func editEvent(ctx context.Context, r *request) (chat.Reply, error) {
	form, err := readEventForm(r)
	if err = cmp.Or(r.who.MayManage(), err); err != nil {
		return refuse(err)
	}
	e, err := r.app.EditEvent(ctx, r.who, readEventName(r), form)
	return say(r.view.EventSet(e, false)), err
}

// clock reads times in the caller's language.
func (r *request) clock() when.Reader {
	return when.Reader{Voice: r.view.Voice(), Locale: cmp.Or(r.Locale, r.view.Locale)}
}

// readEventForm reads the options that making and changing an event share.
func readEventForm(r *request) (app.EventForm, error) {
	hours, err := r.number("hours", 0, 1, maxEventHours)
	f := app.EventForm{
		Title: strings.TrimSpace(r.Options["name"]), Channel: r.Options["channel"], Lasts: time.Duration(hours) * time.Hour,
		Start: strings.TrimSpace(r.Options["start"]), Clock: r.clock(), Role: r.Options["role"], Prize: r.Options["prize"],
	}
	switch {
	case err != nil:
	case max(len([]rune(f.Title)), len([]rune(f.Prize))) > maxEventTitle:
		err = app.Refuse("refuse.tooLong", words.Grouped("Most", maxEventTitle))
	case r.Closed[f.Channel]:
		err = app.Refuse("refuse.cannotPost")
	}
	return f, err
}

func readEventName(r *request) app.EventName {
	labelled, _ := view.Value(r.Options["event"])
	return app.EventName{Typed: strings.TrimSpace(r.Options["event"]), ID: labelled}
}

func listEvents(ctx context.Context, r *request) (chat.Reply, error) {
	events, err := r.app.Events(ctx, r.who)
	return say(r.view.Events(events)), err
}

// findAndCancelEvent, given no event, shows the list, which has a button for each.
func findAndCancelEvent(ctx context.Context, r *request) (chat.Reply, error) {
	name := readEventName(r)
	if name.Typed == "" {
		return listEvents(ctx, r)
	}
	e, live, err := r.app.CancelUnlessLive(ctx, r.who, name)
	if live {
		return say(r.view.AskCancelEvent(e.ID)), nil
	}
	return say(r.view.EventCancelled(e)), err
}

func cancelEvent(ctx context.Context, r *request, id string) (chat.Reply, error) {
	e, err := r.app.CancelEvent(ctx, r.who, id)
	return say(r.view.EventCancelled(e)), err
}

func showMatch(ctx context.Context, r *request, round string, first int) (chat.Reply, error) {
	m, err := r.app.Match(ctx, r.who, round, first)
	return say(r.view.MatchPage(m, r.Manager)), err
}
