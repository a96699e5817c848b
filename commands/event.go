package commands

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strconv"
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
	eventHours    = 24
	maxEventHours = int(contest.MaxEventTime / time.Hour)
	maxEventTitle = 40
)

func eventRoutes() []route {
	return []route{
		command("event create", createEvent),
		command("event list", listEvents),
		command("event cancel", findAndCancelEvent),
		button("ask-cancel", func(_ context.Context, r *request, id string) (chat.Reply, error) {
			return replace(r.view.AskCancelEvent(id)), nil
		}).inPlace(),
		button("cancel-event", cancelEvent),
		button("match", showMatch),
	}
}

func createEvent(ctx context.Context, r *request) (chat.Reply, error) {
	if err := r.who.MayManage(); err != nil {
		return refuse(err)
	}
	settings, err := r.app.Settings(ctx, r.who.Space)
	if err != nil {
		return refuse(err)
	}
	e, err := r.readEvent(r.clock(settings))
	if err == nil && e.Role != "" {
		err = checkRole(ctx, r, e.Role)
	}
	if err != nil {
		return refuse(err)
	}
	e, err = r.app.CreateEvent(ctx, r.who, e)
	if err != nil {
		return refuse(err)
	}
	return say(r.view.EventCreated(e, r.CannotPost)), nil
}

// clock reads times in the caller's language, by the server's clocks.
func (r *request) clock(s game.Settings) when.Reader {
	return when.Reader{Voice: r.view.Voice(), Locale: r.view.Locale, Zone: s.Zone, Now: r.who.Time}
}

func readStart(clock when.Reader, typed string) (contest.Start, error) {
	start, err := clock.Read(typed)
	if e, ok := errors.AsType[*words.Error](err); ok { // a whole sentence, with none of the typing in it
		err = app.Refuse(e.ID, e.Args...)
	}
	return contest.Start(start), err
}

func (r *request) readEvent(clock when.Reader) (contest.Event, error) {
	kind, level, kindErr := readKindAndLevel(r.Options["puzzle"], r.Options["level"], supply.Grid)
	legs, legsErr := r.number("puzzles", eventLegs, 1, game.MaxLegs)
	hours, hoursErr := r.number("hours", eventHours, 1, maxEventHours)
	start, startErr := readStart(clock, r.Options["start"])
	e := contest.Event{
		Title: strings.TrimSpace(r.Options["name"]), Level: string(level), Legs: legs, Lasts: time.Duration(hours) * time.Hour,
		Weekly: r.Options["weekly"] == "true", Role: r.Options["role"],
	}
	e.StartAt(start)
	if r.Options["puzzle"] != "" {
		e.Kind = string(kind)
	}
	if len([]rune(e.Title)) > maxEventTitle {
		return e, app.Refuse("refuse.tooLong", words.Grouped("Most", maxEventTitle))
	}
	return e, cmp.Or(kindErr, legsErr, hoursErr, startErr)
}

func listEvents(ctx context.Context, r *request) (chat.Reply, error) {
	events, err := r.app.Events(ctx, r.who)
	return say(r.view.Events(events)), err
}

// findAndCancelEvent takes an event's id, label, number in the list or name. Given
// none of them, it shows the list, which has a button for each.
func findAndCancelEvent(ctx context.Context, r *request) (chat.Reply, error) {
	events, err := r.app.Events(ctx, r.who)
	typed := strings.TrimSpace(r.Options["event"])
	if err != nil || typed == "" {
		return say(r.view.Events(events)), err
	}
	labelled, _ := view.Value(typed)
	var matches []contest.Event
	for i, e := range events {
		if slices.Contains([]string{e.ID, strconv.Itoa(i + 1)}, typed) || e.ID == labelled || strings.EqualFold(e.Title, typed) {
			matches = append(matches, e)
		}
	}
	if len(matches) != 1 {
		return refuse(contest.ErrNoEvent)
	}
	if matches[0].Live {
		return say(r.view.AskCancelEvent(matches[0].ID)), nil
	}
	return cancelEvent(ctx, r, matches[0].ID)
}

func cancelEvent(ctx context.Context, r *request, id string) (chat.Reply, error) {
	e, err := r.app.CancelEvent(ctx, r.who, id)
	return say(r.view.EventCancelled(e)), err
}

func showMatch(ctx context.Context, r *request, round string, first int) (chat.Reply, error) {
	m, err := r.app.Match(ctx, r.who, round)
	return say(r.view.MatchPage(m, first)), err
}
