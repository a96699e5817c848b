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

func (g *Game) newDaily(tx *record.Tx, now time.Time, pool Pool) Round {
	s := loadSettings(tx)
	day := s.Day(now)
	eve := day.add(-1)
	if last, ok := archived(tx, Ref{Table: dailyTable}); ok {
		// A change of hour or zone must neither repeat a date nor, by skipping
		// one, break a streak.
		day = max(day, last.Round.Day.add(1))
		if eve = day.add(-1); !last.Round.Deadline.Before(s.Turn(day)) {
			eve = last.Round.Day
		}
	}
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
		if !jobs.Pending(tx, jobs.ID{Kind: PurgeJob}) {
			channel = loadSettings(tx).Channel
		}
		return nil
	})
	return channel, err
}

// Configure changes a space's settings, and returns them with the time at
// which the day next turns. A live daily then ends at that time.
func (g *Game) Configure(ctx context.Context, c Caller, change func(*Settings)) (s Settings, turn time.Time, err error) {
	err = g.db.Update(ctx, c.Space, func(tx *record.Tx) error {
		old := loadSettings(tx)
		s = old
		change(&s)
		if err := s.Check(); err != nil {
			return err
		}
		var r Round
		live := tx.Load(headName(dailyTable), &r) && !r.Over(c.Time)
		if turn = s.Turn(s.Day(c.Time).add(1)); live {
			turn = s.Turn(max(s.Day(c.Time), r.Day).add(1))
		}
		if s == old {
			return nil
		}
		tx.Put(settingsName, &s)
		if live {
			r.Deadline = turn
			putHead(tx, r, c.Time)
			jobs.Nudge(tx, tableJob(StandingsJob, dailyTable), c.Time)
		}
		if live && s.Channel != old.Channel && s.Channel != "" {
			tx.Delete(cardName(r.ID)) // so that the new channel gets today's
		}
		jobs.Schedule(tx, jobs.ID{Kind: DailyJob}, c.Time)
		return nil
	})
	return s, turn, err
}
