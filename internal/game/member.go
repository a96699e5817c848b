package game

import (
	"context"
	"errors"
	"time"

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
}

// A Best is a player's best unassisted win on a classic start.
type Best struct {
	Start  Position `json:"start"`
	Par    int      `json:"par"`
	Proven bool     `json:"proven,omitempty"`
	Finish Finish   `json:"finish"`
	Round  string   `json:"round"`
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
		if b.Start.Position == nil {
			return errors.New("a best needs a start")
		}
	}
	if m.Player == "" {
		return errors.New("a member needs a player")
	}
	return nil
}

func loadMember(tx *record.Tx, user string) Member {
	var m Member
	if !tx.Load(memberName(user), &m) {
		m = Member{Player: user}
	}
	if m.Scores == nil {
		m.Scores = map[Period]Score{}
	}
	if m.Bests == nil {
		m.Bests = map[string]Best{}
	}
	return m
}

// enterRace counts a race, and returns the day that its points go to, if any.
func (m *Member) enterRace(today Day) Day {
	if today > m.RaceDay {
		m.RaceDay, m.Races = today, 0
	}
	if m.Races >= RacesPerDay {
		return ""
	}
	m.Races++
	return m.RaceDay
}

// refundRace gives back the day's race that a seat took, if it took one.
func refundRace(tx *record.Tx, s Seat) {
	if m := loadMember(tx, s.Player); s.Counts != "" && s.Counts == m.RaceDay {
		m.Races--
		tx.Put(memberName(m.Player), &m)
	}
}

// credit rewards a new best finish in the commit that makes it. The seat
// remembers what it has earned, so only the difference is added.
func credit(tx *record.Tx, b *Board) {
	r, s := b.Round, &b.Seat
	m := loadMember(tx, s.Player)
	if points := r.points(s.Best); s.Counts != "" && points > s.Points {
		m.addPoints(tx, s.Counts, points-s.Points)
		s.Points = points
	}
	m.offerBest(r, *s)
	if r.Origin == Daily && s.Best.Help != Unranked {
		m.Streak.extend(r)
		b.Streak = m.Streak.Days
	}
	tx.Put(memberName(m.Player), &m)
}

func (m *Member) offerBest(r Round, s Seat) {
	if r.Origin != Classic || !r.Ranked() || s.tier() > 0 || s.Best.Help != Unassisted {
		return
	}
	if old, ok := m.Bests[r.Start.String()]; !ok || s.Best.compare(old.Finish) < 0 {
		m.Bests[r.Start.String()] = Best{r.Start, r.Par, r.Proven, s.Best, r.ID}
	}
}

func (s *Streak) extend(daily Round) {
	switch s.Through {
	case daily.Day:
	case daily.Eve:
		s.Days++
	default:
		s.Days = 1
	}
	s.Through, s.Longest = daily.Day, max(s.Longest, s.Days)
}

// moveMedals takes back one round's medals, by player, and hands out others.
func moveMedals(tx *record.Tx, from, to map[string]int) {
	var keys []store.Key
	for player := range to {
		keys = append(keys, tx.Key(memberName(player)))
	}
	tx.Fetch(keys...)
	add := func(medals map[string]int, n int) {
		for player, place := range medals {
			m := loadMember(tx, player)
			m.Medals[place-1] += n
			tx.Put(memberName(player), &m)
		}
	}
	add(from, -1)
	add(to, +1)
}

// Stats returns a player's record as it stands now: a lapsed streak is zero,
// and so are the points of a week or month gone by.
func (g *Game) Stats(ctx context.Context, space, user string, now time.Time) (m Member, err error) {
	err = g.db.Update(ctx, space, func(tx *record.Tx) error {
		tx.Fetch(tx.Key(settingsName), tx.Key(memberName(user)), tx.Key(headName(dailyTable)))
		m = loadMember(tx, user)
		today := loadSettings(tx).Day(now)
		for period, score := range m.Scores {
			if score.Span < period.span(today) {
				delete(m.Scores, period)
			}
		}
		eve := today.add(-1)
		if r := new(Round); tx.Load(headName(dailyTable), r) && !r.Over(now) {
			eve = r.Eve
		}
		if m.Streak.Through < eve {
			m.Streak.Days = 0
		}
		return nil
	})
	return m, err
}
