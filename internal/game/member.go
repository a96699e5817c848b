package game

import (
	"context"
	"errors"

	"leapfrog/internal/record"
	"leapfrog/internal/store"
)

// A Member is one player's record in one server.
type Member struct {
	Player string           `json:"player"`
	Scores map[Period]Score `json:"scores,omitempty"`
	Bests  map[string]Best  `json:"bests,omitempty"` // by the text of a classic start
	Streak Streak           `json:"streak,omitzero"`
	Medals [3]int           `json:"medals,omitzero"` // first, second and third places

	RaceDay Day `json:"raceDay,omitempty"`
	Races   int `json:"races,omitempty"` // joined on RaceDay

	Earlier map[Period]Score `json:"earlier,omitempty"` // the week and month with points before those in Scores
	Duels   map[string]Tally `json:"duels,omitempty"`   // by opponent
	Barred  bool             `json:"barred,omitempty"`
}

// A Best is a player's best unassisted win on a classic start.
type Best struct {
	Start  Position `json:"start"`
	Par    int      `json:"par"`
	Proven bool     `json:"proven,omitempty"`
	Finish Finish   `json:"finish"`
	Round  string   `json:"round"`
	// Beaten is the best that this one replaced. It returns if this one is
	// struck, even when its round has been dropped.
	Beaten *Best `json:"beaten,omitempty"`
}

// A Streak counts dailies won on days in a row.
type Streak struct {
	Days    int `json:"days"`
	Through Day `json:"through"`
	Longest int `json:"longest"`
}

// Check implements [record.Value].
func (m *Member) Check() error {
	for _, b := range m.Bests {
		if b.Start.Position == nil || b.Beaten != nil && b.Beaten.Start.Position == nil {
			return errors.New("a best needs a start")
		}
	}
	if m.Player == "" {
		return errors.New("a member needs a player")
	}
	return nil
}

func loadMember(in *record.View, user string) Member {
	var m Member
	if !in.Load(memberName(user), &m) {
		m = Member{Player: user}
	}
	if m.Scores == nil {
		m.Scores = map[Period]Score{}
	}
	if m.Earlier == nil {
		m.Earlier = map[Period]Score{}
	}
	if m.Duels == nil {
		m.Duels = map[string]Tally{}
	}
	if m.Bests == nil {
		m.Bests = map[string]Best{}
	}
	return m
}

func (m *Member) save(tx *record.Tx) { tx.Put(memberName(m.Player), m) }

func hasMembers(in *record.View) bool {
	first, _ := in.Records(store.Range{Prefix: memberName(""), Limit: 1})
	return len(first) > 0
}

// enter makes the caller a member of the space. Whatever stores a user's id
// there calls it, as erasure looks for that record.
func (g *Game) enter(ctx context.Context, tx *record.Tx, c Caller, table string) Member {
	tx.Fail(g.enrol(ctx, c.User, Place{c.Space, table}))
	tx.Fetch(tx.Key(memberName(c.User)), tx.Key(settingsName), tx.Key(secretName), tx.Key(languageName), tx.Key(nameName(c.User)))
	m := loadMember(tx.View, c.User)
	if _, known := tx.Watch(memberName(c.User)); !known {
		m.Barred = isBarred(tx.View, c.User)
	}
	m.save(tx)
	noteName(tx, c)
	noteSpace(tx, c)
	return m
}

// credit rewards a seat's best finish. The seat remembers what it has earned,
// so only the difference is added.
func credit(tx *record.Tx, b *Board) {
	r, s := b.Round, &b.Seat
	m := loadMember(tx.View, s.Player)
	if points := r.points(s.Best); s.PointsDay != "" && points > s.Points && !s.Void() {
		m.addPoints(tx, s.PointsDay, points-s.Points)
		s.Points = points
	}
	m.offerBest(r, *s)
	if r.Format().Streak && s.Best.Help != Unranked {
		m.Streak.extend(r)
		b.Streak = m.Streak.Days
	}
	m.save(tx)
}

func (m *Member) offerBest(r Round, s Seat) {
	if !r.Format().Bests || !r.Ranked() || s.tier() > 0 || s.Best.Help != Unassisted {
		return
	}
	best := Best{Start: r.Start, Par: r.Par, Proven: r.Proven, Finish: s.Best, Round: r.ID}
	old, had := m.Bests[r.Start.String()]
	switch {
	case had && s.Best.compare(old.Finish) >= 0:
		return
	case had && old.Round == r.ID:
		best.Beaten = old.Beaten
	case had:
		old.Beaten, best.Beaten = nil, &old
	}
	m.Bests[r.Start.String()] = best
}

func (s *Streak) extend(daily Round) {
	switch {
	case s.Through >= daily.Day:
		return
	case s.Through == daily.Eve:
		s.Days++
	default:
		s.Days = 1
	}
	s.Through, s.Longest = daily.Day, max(s.Longest, s.Days)
}

// Stats returns a player's record as it stands now: a lapsed streak is zero,
// and so are the points of a week or month gone by.
func (g *Game) Stats(ctx context.Context, c Caller, user string) (Member, error) {
	return record.Read(ctx, g.db, c.Space, func(in *record.View) (Member, error) {
		in.Fetch(in.Key(settingsName), in.Key(memberName(user)), in.Key(headName(dailyTable)), in.Key(lastName(dailyTable)))
		m, settings := loadMember(in, user), loadSettings(in)
		for period := range m.Scores {
			m.Scores[period] = m.score(period, period.span(settings.Day(c.Time)))
		}
		var daily Round
		if !in.Load(headName(dailyTable), &daily) {
			daily = lastDaily(in)
		}
		eve := daily.Eve
		if daily.ID == "" || daily.EndedBy(c.Time) {
			_, eve = nextDay(daily, settings, c.Time)
		}
		if m.Streak.Through < eve {
			m.Streak.Days = 0
		}
		return m, nil
	})
}
