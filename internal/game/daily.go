package game

import (
	"context"
	"time"

	"leapfrog/internal/jobs"
	"leapfrog/internal/record"
)

// Today returns the space's daily, drawing it from the pool if the day is new.
func (g *Game) Today(ctx context.Context, space string, now time.Time, pool Pool) (r Round, err error) {
	err = g.db.Update(ctx, space, func(tx *record.Tx) error {
		var live bool
		r, live = liveDaily(tx, now)
		if !live {
			r = g.newDaily(tx, LoadSettings(tx.View), now, pool)
		}
		return nil
	})
	return r, err
}

// liveDaily returns the daily that is open now. It closes one whose day is over.
func liveDaily(tx *record.Tx, now time.Time) (r Round, live bool) {
	tx.Fetch(tx.Key(headName(dailyTable)), tx.Key(settingsName), tx.Key(lastName(dailyTable)))
	found := tx.Load(headName(dailyTable), &r)
	if found && r.EndedBy(now) {
		closeRound(tx, r, r.timeUp(), now)
		return Round{}, false
	}
	return r, found
}

// nextDay returns the date of a daily drawn now, and of the one that it follows.
// A change of hour or zone must neither repeat a date nor, by skipping one,
// break a streak.
func nextDay(last Round, s Settings, now time.Time) (day, eve Day) {
	day = s.Day(now)
	if last.Day == "" {
		return day, day.Add(-1)
	}
	day = max(day, last.Day.Add(1))
	if last.Deadline.Before(s.Turn(day)) {
		return day, day.Add(-1)
	}
	return day, last.Day
}

// lastDaily returns the latest daily that has left the table, or a zero round.
func lastDaily(in *record.View) Round {
	var last lastRound
	if in.Load(lastName(dailyTable), &last) && last.Daily != nil {
		return *last.Daily
	}
	return Round{}
}

func dailyID(day Day) string { return Daily.Format().prefix + string(day) }

func (g *Game) newDaily(tx *record.Tx, s Settings, now time.Time, pool Pool) Round {
	day, eve := nextDay(lastDaily(tx.View), s, now)
	r := Round{ID: dailyID(day), Table: dailyTable, Mode: Race, Day: day, Eve: eve}
	r.Started, r.Opens, r.Deadline = s.Turn(day), s.Turn(day), s.Turn(day.Add(1))
	r.Puzzle = g.draw(tx, pool, r.ID)
	putHead(tx, r, now)
	return r
}

// Yesterday finds the daily before r, which may never have been opened.
func Yesterday(space string, r Round) Ref { return Ref{space, dailyTable, dailyID(r.Eve)} }

// Settings returns a space's settings. While the bot is out of the server they
// name no channel, as nothing can be posted there.
func (g *Game) Settings(ctx context.Context, space string) (Settings, error) {
	return record.Read(ctx, g.db, space, func(in *record.View) (Settings, error) {
		in.Fetch(in.Key(settingsName), in.Key(PurgeID().Name()))
		s := LoadSettings(in)
		if jobs.Pending(in, PurgeID()) {
			s.Channel = ""
		}
		return s, nil
	})
}

// A Setup is a space's settings, with what follows from them.
type Setup struct {
	Settings
	Language Language
	Next     time.Time // when the next daily begins
	Retrying bool      // today's post was refused or deleted, and is being tried again
}

// Configure changes a space's settings. A live daily then ends at the new turn
// of the day. It returns the troubles too, as [Game.TellTroubles] does.
func (g *Game) Configure(ctx context.Context, c Caller, pool Pool, change func(*Setup)) (s Setup, all []Trouble, err error) {
	err = g.db.Update(ctx, c.Space, func(tx *record.Tx) (err error) {
		s, err = g.configure(tx, c, pool, change)
		all = tellTroubles(tx, c.Time)
		return err
	})
	return s, all, err
}

func (g *Game) configure(tx *record.Tx, c Caller, pool Pool, change func(*Setup)) (s Setup, err error) {
	r, live := liveDaily(tx, c.Time)
	old := Setup{Settings: LoadSettings(tx.View), Language: loadLanguage(tx.View)}
	s = old
	change(&s)
	if err := s.Check(); err != nil {
		return s, err
	}
	changed := s != old

	last := lastDaily(tx.View)
	if s.Hour != old.Hour || s.Zone != old.Zone {
		_, eve := nextDay(last, old.Settings, c.Time)
		if !live && last.Day == eve { // a streak may hang on today's, which the new calendar could skip
			r, live = g.newDaily(tx, old.Settings, c.Time, pool), true
		}
		if live || HasMembers(tx.View) {
			s.Floor = old.Day(c.Time)
		}
	}
	today, _ := nextDay(last, s.Settings, c.Time)
	if live {
		today = max(s.Day(c.Time), r.Day)
	}
	s.Next = s.Turn(today.Add(1))
	if s.Retrying = live && s.Channel != "" && cardRefused(tx.View, r.ID); s.Retrying {
		tx.Delete(CardRecord(r.ID))
		Schedule(tx, jobs.ID{Kind: DailyJob}, c.Time)
	}
	if !changed {
		return s, nil
	}

	tx.Put(settingsName, &s.Settings)
	if s.Channel != old.Channel {
		EndTrouble(tx, Trouble{Channel: old.Channel})
	}
	if s.Role != old.Role {
		EndTrouble(tx, Trouble{Role: old.Role})
	}
	tx.Put(languageName, &s.Language)
	g.NoteSpace(tx, c)
	if live {
		r.Deadline = s.Next
		putHead(tx, r, c.Time)
		nudgeCard(tx, dailyTable, c.Time)
	}
	Schedule(tx, jobs.ID{Kind: DailyJob}, c.Time)
	return s, nil
}

// StreakDay returns the date of the daily that a streak must have reached to be alive.
func StreakDay(in *record.View, now time.Time) Day {
	in.Fetch(in.Key(settingsName), in.Key(headName(dailyTable)), in.Key(lastName(dailyTable)))
	var daily Round
	if !in.Load(headName(dailyTable), &daily) {
		daily = lastDaily(in)
	}
	eve := daily.Eve
	if daily.ID == "" || daily.EndedBy(now) {
		_, eve = nextDay(daily, LoadSettings(in), now)
	}
	return eve
}
