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
	kind, level, kindErr := readKindAndLevel(r.Options["puzzle"], r.Options["level"], supply.Grid)
	legs, err := r.number("puzzles", eventLegs, 1, game.MaxLegs)
	if err = cmp.Or(r.who.MayManage(), kindErr, err); err != nil {
		return refuse(err)
	}
	asked, err := readEdit(ctx, r)
	if err != nil {
		return refuse(err)
	}
	e := contest.Event{
		Title: asked.Title, Level: string(level), Legs: legs, Lasts: cmp.Or(asked.Lasts, eventHours*time.Hour),
		Weekly: r.Options["weekly"] == "true", Role: asked.Role,
	}
	if e.StartAt(asked.Start); e.Starts.IsZero() {
		e.Starts = r.who.Time
	}
	if r.Options["puzzle"] != "" {
		e.Kind = string(kind)
	}
	e, err = r.app.CreateEvent(ctx, r.who, e)
	return say(r.view.EventSet(e, r.CannotPost)), err
}

func editEvent(ctx context.Context, r *request) (chat.Reply, error) {
	e, err := findEvent(ctx, r)
	if err != nil {
		return refuse(err)
	}
	edit, err := readEdit(ctx, r)
	switch {
	case err != nil:
		return refuse(err)
	case edit == contest.Edit{}:
		return refuse(app.Refuse("refuse.nothingToEdit"))
	}
	e, err = r.app.EditEvent(ctx, r.who, e.ID, edit)
	return say(r.view.EventSet(e, false)), err
}

// clock reads times in the caller's language, by the server's clocks.
func (r *request) clock(ctx context.Context) (when.Reader, error) {
	s, err := r.app.Settings(ctx, r.who.Space)
	return when.Reader{Voice: r.view.Voice(), Locale: cmp.Or(r.Locale, r.view.Locale), Zone: s.Zone, Now: r.who.Time}, err
}

func readStart(ctx context.Context, r *request) (contest.Start, error) {
	clock, err := r.clock(ctx)
	if err != nil || strings.TrimSpace(r.Options["start"]) == "" {
		return contest.Start{}, err
	}
	start, err := clock.Read(r.Options["start"])
	if e, ok := errors.AsType[*words.Error](err); ok { // a whole sentence, with none of the typing in it
		err = app.Refuse(e.ID, e.Args...)
	}
	return contest.Start(start), err
}

// readEdit reads the options that making and changing an event share. The role
// comes last, so that none is made for an event that is then refused.
func readEdit(ctx context.Context, r *request) (e contest.Edit, err error) {
	hours, hoursErr := r.number("hours", 0, 1, maxEventHours)
	start, err := readStart(ctx, r)
	e = contest.Edit{Title: strings.TrimSpace(r.Options["name"]), Channel: r.Options["channel"], Start: start, Lasts: time.Duration(hours) * time.Hour}
	switch err = cmp.Or(hoursErr, err); {
	case err != nil:
	case max(len([]rune(e.Title)), len([]rune(r.Options["prize"]))) > maxEventTitle:
		err = app.Refuse("refuse.tooLong", words.Grouped("Most", maxEventTitle))
	case r.Closed[e.Channel]:
		err = app.Refuse("refuse.cannotPost")
	default:
		e.Role, err = readPrize(ctx, r)
	}
	return e, err
}

func listEvents(ctx context.Context, r *request) (chat.Reply, error) {
	events, err := r.app.Events(ctx, r.who)
	return say(r.view.Events(events)), err
}

// findEvent takes an event's id, label, number in the list or name. If there is
// only one event, it needs none of them.
func findEvent(ctx context.Context, r *request) (contest.Event, error) {
	events, err := r.app.Events(ctx, r.who)
	typed := strings.TrimSpace(r.Options["event"])
	labelled, _ := view.Value(typed)
	var matches []contest.Event
	for i, e := range events {
		if slices.Contains([]string{"", e.ID, strconv.Itoa(i + 1)}, typed) || e.ID == labelled || strings.EqualFold(e.Title, typed) {
			matches = append(matches, e)
		}
	}
	if len(matches) != 1 {
		return contest.Event{}, cmp.Or(err, contest.ErrNoEvent)
	}
	return matches[0], nil
}

// findAndCancelEvent, given no event, shows the list, which has a button for each.
func findAndCancelEvent(ctx context.Context, r *request) (chat.Reply, error) {
	if strings.TrimSpace(r.Options["event"]) == "" {
		return listEvents(ctx, r)
	}
	e, err := findEvent(ctx, r)
	if err != nil || e.Live {
		return say(r.view.AskCancelEvent(e.ID)), err
	}
	return cancelEvent(ctx, r, e.ID)
}

func cancelEvent(ctx context.Context, r *request, id string) (chat.Reply, error) {
	e, err := r.app.CancelEvent(ctx, r.who, id)
	return say(r.view.EventCancelled(e)), err
}

func showMatch(ctx context.Context, r *request, round string, first int) (chat.Reply, error) {
	m, err := r.app.Match(ctx, r.who, round, first)
	return say(r.view.MatchPage(m, r.Manager)), err
}
