package game

import (
	"context"
	"time"

	"leapfrog/internal/record"
	"leapfrog/internal/store"
)

// The bot's own outage must cost a player nothing. So each replica that can be
// reached keeps promising to be heard from again, and an outage is the time
// from a broken promise to the next one.

// uptime is the bot's record of when it could not be played.
type uptime struct {
	Until   time.Time `json:"until"`             // the latest promise
	Outages []outage  `json:"outages,omitempty"` // the latest, oldest first
}

type outage struct {
	From time.Time `json:"from"`
	To   time.Time `json:"to"`
}

const (
	uptimeName = "uptime"
	maxOutages = 100
	// lostDay is how much of a day the bot may miss before a streak is excused it.
	lostDay = time.Hour
)

func (*uptime) Check() error { return nil }

// outages lists them as they stand now, with one that has not been seen to end.
func (u uptime) outages(now time.Time) []outage {
	if !u.Until.IsZero() && now.After(u.Until) {
		return append(u.Outages, outage{u.Until, now})
	}
	return u.Outages
}

// Online records that the bot can be played now, and will say so again by until.
func (g *Game) Online(ctx context.Context, now, until time.Time) error {
	return g.db.Update(ctx, store.OwnSpace, func(tx *record.Tx) error {
		var u uptime
		tx.Load(uptimeName, &u)
		all := u.outages(now)
		tx.Put(uptimeName, &uptime{later(until, u.Until), all[max(0, len(all)-maxOutages):]})
		return nil
	})
}

// Offline returns how long the bot could not be played between two moments, as far as is known now.
func Offline(in *record.View, from, to, now time.Time) time.Duration {
	var u uptime
	in.Peek(store.Key{Space: store.OwnSpace, Name: uptimeName}, &u)
	var sum time.Duration
	for _, o := range u.outages(now) {
		sum += max(0, min(o.To.Sub(from), to.Sub(from))-max(o.From.Sub(from), 0))
	}
	return sum
}

// cutShort reports whether an outage took the end of a timed round, or a tenth of it.
func cutShort(in *record.View, r Round, now time.Time) bool {
	return Offline(in, r.Deadline.Add(-time.Second), r.Deadline, now) > 0 || Offline(in, r.Opens, r.Deadline, now) > r.Deadline.Sub(r.Opens)/10
}

// Reaches reports whether a streak through one day is alive on the day after eve.
// It is if an outage excuses each day that it has missed.
func Reaches(in *record.View, through, eve Day, now time.Time) bool {
	if through == "" {
		return false
	}
	for d := through.Add(1); d <= eve; d = d.Add(1) {
		s := LoadSettings(in)
		if Offline(in, s.Turn(d), s.Turn(d.Add(1)), now) < lostDay {
			return false
		}
	}
	return true
}
