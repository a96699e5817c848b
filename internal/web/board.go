package web

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"leapfrog/commands/view"
	"leapfrog/internal/app"
	"leapfrog/internal/game"
	"leapfrog/internal/names"
)

// board answers with a board, or with what stands in the way of it.
func (r *request) board(ctx context.Context, b app.Board, err error) (reply, error) {
	why, refused := app.RefusalOf(err, r.who.Time)
	switch {
	case refused && why.Asks:
		return r.ask(r.view.AskHint(why).Text), nil
	case refused && why.Code == app.Countdown:
		b, err = app.Board{Board: game.Board{Round: why.Round}, Waiting: true}, nil
	case refused && why.Code == app.Ended:
		if last, lookErr := r.app.LookBack(ctx, r.who, why.Round.ID); !errors.Is(lookErr, game.ErrNoResult) {
			b, err = last, lookErr
		}
	}
	if err != nil {
		return reply{}, err
	}

	round, c := b.Round, r.view.Caption(b)
	out := &board{
		Round: round.ID, Revision: b.Seat.Revision, Title: c.Title, Tags: c.Tags, Intro: c.Intro, Rules: c.Rules,
		Line: b.Seat.Line, Frozen: b.Caught(), Ended: round.Closed(), Pace: pace(round).Milliseconds(),
		Note: new(r.note(c.Note)), Exits: r.offers(c.Exits),
	}
	switch {
	case round.Hidden(r.who.Time):
		out.Left = max(0, round.Opens.Sub(r.who.Time).Milliseconds())
		return reply{Board: out}, nil
	case round.Timed() && !round.Closed():
		out.Left = round.Deadline.Sub(r.who.Time).Milliseconds()
	}
	out.Start = round.Start.String()
	if !round.Format().Watched { // a lesson is not about par
		out.Par, out.Proven = round.Par, round.Proven
	}
	if round.Start.FixedLength() && !round.Closed() {
		out.Undone = b.Seat.Played - len(b.Seat.Line)
	}
	return reply{Board: out}, nil
}

// pace is how often the page looks for what has happened elsewhere.
func pace(r game.Round) time.Duration {
	if live := r.Format().EndsWhenDone || r.Format().InChannel(); live && !r.Closed() {
		return 1500 * time.Millisecond
	}
	return 10 * time.Second
}

// look adds the standings. If the board is as the page has it, its note stands,
// as that may hold a hint.
func look(ctx context.Context, r *request) (reply, error) {
	at := game.Target{Round: r.Round}
	b, err := r.app.Look(ctx, r.who, at)
	same := err == nil && b.Seat.Revision == r.Revision
	if err == nil && !same {
		b, err = r.app.Redraw(ctx, r.who, at)
	}
	out, err := r.board(ctx, b, err)
	if err != nil {
		return out, err
	}
	if same {
		out.Board.Note = nil
	}
	out.Board.Standings, err = r.standings(ctx)
	return out, err
}

func (r *request) standings(ctx context.Context) ([]row, error) {
	rows := []row{}
	ref := r.who.Ref(r.Round)
	if r.who.Alone || !game.IsShared(ref.Space) {
		return rows, nil
	}
	card, err := r.app.Card(ctx, ref, r.who.Time)
	if err != nil || card.Round.Format().Private() {
		return rows, err
	}
	top := r.view.Rows(card)
	var users []string
	for _, t := range top {
		users = append(users, t.Users...)
	}
	known, err := r.app.Names(ctx, r.who.Space, users)
	for _, t := range top {
		var called []string
		for _, user := range t.Users {
			called = append(called, names.Clean(known[user]))
		}
		name := cmp.Or(r.view.Voice().And(called), r.view.Voice().Say("common.formerPlayer"))
		rows = append(rows, row{t.Rank, name, t.Result, slices.Contains(t.Users, r.who.User)})
	}
	return rows, err
}

// filmOf answers with a line to watch, or with what stands in the way of it.
func filmOf[T any](ctx context.Context, r *request, shoot func(T) view.Film, subject T, err error) (reply, error) {
	if err != nil {
		return r.board(ctx, app.Board{}, err)
	}
	f := shoot(subject)
	out := &film{Round: r.Round, Title: f.Title, Text: f.Text, Start: f.Start.String()}
	for _, m := range f.Moments {
		out.Moments = append(out.Moments, moment{r.note(m.Note), m.Line, m.At})
	}
	return reply{Film: out}, nil
}

func (r *request) note(n view.Note) note {
	return note{n.Text, marks{n.Marks.Pointed, n.Marks.Cut, n.Hinted}, r.offers(n.Buttons)}
}
