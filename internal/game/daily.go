package game

import (
	"context"
	"errors"
	"time"

	"leapfrog/internal/jobs"
	"leapfrog/internal/record"
)

// Today returns the space's daily, drawing it from the pool if the day is new.
func (g *Game) Today(ctx context.Context, space string, now time.Time, pool Pool) (r Round, err error) {
	for {
		err = g.db.Update(ctx, space, func(tx *record.Tx) error {
			r = Round{}
			if !tx.Load(headName(dailyTable), &r) {
				r = g.newDaily(tx, now, pool)
			} else if r.Over(now) {
				return errTaken
			}
			return nil
		})
		if !errors.Is(err, errTaken) {
			return r, err
		}
		if err := g.settle(ctx, space, dailyTable, now); err != nil {
			return Round{}, err
		}
	}
}

// nextDay returns the date of a daily drawn now, and of the one that it follows.
// A change of hour or zone must neither repeat a date nor, by skipping one,
// break a streak.
func nextDay(tx *record.Tx, s Settings, now time.Time) (day, eve Day) {
	day = s.Day(now)
	if last, ok := archived(tx, Ref{Table: dailyTable}); ok {
		if day = max(day, last.Round.Day.add(1)); !last.Round.Deadline.Before(s.Turn(day)) {
			return day, last.Round.Day
		}
	}
	return day, day.add(-1)
}

func (g *Game) newDaily(tx *record.Tx, now time.Time, pool Pool) Round {
	s := loadSettings(tx)
	day, eve := nextDay(tx, s, now)
	r := Round{ID: dailyPrefix + string(day), Table: dailyTable, Mode: Race, Day: day, Eve: eve}
	r.Started, r.Opens, r.Deadline = s.Turn(day), s.Turn(day), s.Turn(day.add(1))
	r.Puzzle = g.draw(tx, pool, r.ID)
	putHead(tx, r, now)
	return r
}

// Yesterday finds the daily before r, which may never have been opened.
func Yesterday(space string, r Round) Ref { return Ref{space, dailyTable, dailyPrefix + string(r.Eve)} }

// Dawn returns the channel that today's daily is to be posted in, if any.
func (g *Game) Dawn(ctx context.Context, space string) (channel string, err error) {
	err = g.db.Update(ctx, space, func(tx *record.Tx) error {
		if !jobs.Pending(tx.View, jobs.ID{Kind: PurgeJob}) {
			channel = loadSettings(tx).Channel
		}
		return nil
	})
	return channel, err
}

// A Setup is a space's settings, with what follows from them.
type Setup struct {
	Settings
	Next     time.Time // when the next daily begins
	Retrying bool      // today's post was refused or deleted, and is being tried again
}

// Configure changes a space's settings. A live daily then ends at the new turn
// of the day.
func (g *Game) Configure(ctx context.Context, c Caller, change func(*Settings)) (s Setup, err error) {
	if err := g.settle(ctx, c.Space, dailyTable, c.Time); err != nil {
		return s, err
	}
	err = g.db.Update(ctx, c.Space, func(tx *record.Tx) error {
		old := loadSettings(tx)
		s = Setup{Settings: old}
		change(&s.Settings)
		if err := s.Check(); err != nil {
			return err
		}
		var r Round
		var card Card
		live := tx.Load(headName(dailyTable), &r) && !r.Over(c.Time)
		today, _ := nextDay(tx, s.Settings, c.Time)
		if live {
			today = max(s.Day(c.Time), r.Day)
			tx.Load(cardName(r.ID), &card)
		}
		s.Next, s.Retrying = s.Turn(today.add(1)), s.Channel != "" && !card.Refused.IsZero()
		if s.Settings == old && !s.Retrying {
			return nil
		}
		tx.Put(settingsName, &s.Settings)
		if live {
			r.Deadline = s.Next
			putHead(tx, r, c.Time)
			jobs.Nudge(tx, tableJob(StandingsJob, dailyTable), c.Time)
		}
		if s.Retrying || live && s.Channel != old.Channel && s.Channel != "" {
			tx.Delete(cardName(r.ID)) // so that the channel gets today's
		}
		jobs.Schedule(tx, jobs.ID{Kind: DailyJob}, c.Time)
		return nil
	})
	return s, err
}
