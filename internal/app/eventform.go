package app

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"
	"time"

	"leapfrog/internal/game/contest"
	"leapfrog/internal/when"
	"leapfrog/internal/words"
)

// An EventForm is what a manager fills in to make an event, or to change one.
type EventForm struct {
	Title, Channel string
	Lasts          time.Duration
	Start          string      // as it was typed
	Clock          when.Reader // reads that, and is given the server's zone
	Role, Prize    string      // the winner's role: its id, or a name to make it under
}

// Clock has a reader of times go by the server's clocks.
func (a *App) Clock(ctx context.Context, who Player, r when.Reader) (when.Reader, error) {
	s, err := a.Settings(ctx, who.Space)
	r.Zone, r.Now = s.Zone, who.Time
	return r, err
}

// readForm deals with the role last, so that none is made for an event that is then refused.
func (a *App) readForm(ctx context.Context, who Player, f EventForm) (e contest.Edit, err error) {
	e = contest.Edit{Title: f.Title, Channel: f.Channel, Lasts: f.Lasts}
	if f.Start != "" {
		clock, err := a.Clock(ctx, who, f.Clock)
		if err != nil {
			return e, err
		}
		start, err := clock.Read(f.Start)
		if why, ok := errors.AsType[*words.Error](err); ok { // a whole sentence, with none of the typing in it
			err = Refuse(why.ID, why.Args...)
		}
		if err != nil {
			return e, err
		}
		e.Start = contest.Start(start)
	}
	e.Role, err = a.prize(ctx, who, f.Role, f.Prize)
	return e, err
}

// An EventName is what a manager calls an event by.
type EventName struct {
	Typed string // its id, title or number in the list; it may be empty if there is only one
	ID    string // the id in it, if it is a suggestion's label
}

func (a *App) findEvent(ctx context.Context, who Player, name EventName) (contest.Event, error) {
	events, err := a.Events(ctx, who)
	var matches []contest.Event
	for i, e := range events {
		if slices.Contains([]string{"", e.ID, strconv.Itoa(i + 1)}, name.Typed) || e.ID == name.ID || strings.EqualFold(e.Title, name.Typed) {
			matches = append(matches, e)
		}
	}
	if len(matches) != 1 {
		return contest.Event{}, cmp.Or(err, contest.ErrNoEvent)
	}
	return matches[0], nil
}
