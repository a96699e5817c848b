package game

import (
	"context"
	"fmt"
	"path"
	"slices"

	"leapfrog/internal/record"
	"leapfrog/internal/store"
)

// An Entry is one player's game in one round. It names nobody else.
type Entry struct {
	Round Round `json:"round"`
	Seat  Seat  `json:"seat"`
}

func newEntry(user string, r Round, s Seat) Entry {
	r.Starter, r.Answer = "", nil
	s.Player, s.Crew, s.Last, s.Before, s.Promise, s.Recent = user, nil, Change{}, nil, nil, nil
	return Entry{r, s}
}

// A storedEntry is a game in an ended round. Its name ends in the round's id,
// and the archive has the rest of the round.
type storedEntry struct {
	Row       PackedRow `json:"s,omitzero"`
	BestLine  Line      `json:"b,omitempty"`
	Line      Line      `json:"l,omitempty"` // unless it is the best line
	Tries     []Line    `json:"t,omitempty"`
	Played    int       `json:"n,omitempty"` // after the best win
	PointsDay Day       `json:"d,omitempty"`
}

func (e *storedEntry) Check() error {
	return new(e.seat("player", Round{ID: "id"})).Check()
}

func (e *storedEntry) seat(user string, r Round) Seat {
	s := Seat{Round: r.ID, Standing: e.Row.Unpack(r), Line: e.Line, BestLine: e.BestLine, Tries: e.Tries, PointsDay: e.PointsDay}
	s.Player, s.Played = user, s.Best.Played+e.Played
	if len(e.Line) == 0 && s.Length > 0 {
		s.Line = e.BestLine
	}
	return s
}

// farFuture turns a time in milliseconds into a number that sorts the latest first.
const farFuture = 99_999_999_999_999

// entryName sorts a player's games by their ends, latest first.
func entryName(user string, r Round) string {
	return fmt.Sprintf("%s%014d/%s", entryPrefix(user), farFuture-r.Ended.At.UnixMilli(), r.ID)
}

// PutEntry files a player's game in an ended round.
func PutEntry(tx *record.Tx, user string, e Entry) {
	s := e.Seat
	stored := storedEntry{Row: packRow(e.Round, s.Standing), BestLine: s.BestLine, Tries: s.Tries, Played: s.Played - s.Best.Played, PointsDay: s.PointsDay}
	stored.Row.Player, stored.Row.Crew = "", nil
	if !slices.Equal(s.Line, s.BestLine) {
		stored.Line = s.Line
	}
	tx.Put(entryName(user, e.Round), &stored)
}

// loadEntry returns a player's game in an ended round.
func loadEntry(in *record.View, user string, r Round) (Entry, bool) {
	var stored storedEntry
	if !in.Load(entryName(user, r), &stored) {
		return Entry{}, false
	}
	return newEntry(user, r, stored.seat(user, r)), true
}

// endedEntries returns a player's latest games in ended rounds: all, if limit is 0.
func endedEntries(in *record.View, user string, limit int) []Entry {
	page, _ := record.Page[storedEntry](in, store.Range{Prefix: entryPrefix(user), Limit: limit})
	var entries []Entry
	for chunk := range slices.Chunk(page, batch) {
		var keys []store.Key
		for _, named := range chunk {
			keys = append(keys, in.Key(archiveName(path.Base(named.Name))))
		}
		in.Fetch(keys...)
		for _, named := range chunk {
			if r, ok := endedRound(in, Ref{ID: path.Base(named.Name)}); ok {
				entries = append(entries, newEntry(user, r, named.Value.seat(user, r)))
			}
		}
	}
	return entries
}

// A heldSeat is a player's seat in a round that has not been filed.
type heldSeat struct {
	round Round
	seat  Seat
	name  string
}

func heldSeats(in *record.View, user string, rounds ...Round) []heldSeat {
	var keys []store.Key
	for _, r := range rounds {
		keys = append(keys, in.Key(seatName(r.Table, r.owner(user))), in.Key(parkedName(r.ID, r.owner(user))))
	}
	in.Fetch(keys...)
	var held []heldSeat
	for i, k := range keys {
		var s Seat
		if r := rounds[i/2]; in.Peek(k, &s) && s.Round == r.ID && slices.Contains(s.Users(), user) {
			held = append(held, heldSeat{r, s, k.Name})
		}
	}
	return held
}

// LoadHistory is [Game.History], unsorted.
func LoadHistory(in *record.View, user string, ended int) []Entry {
	var entries []Entry
	for _, h := range heldSeats(in, user, joinedRounds(in, user)...) {
		entries = append(entries, newEntry(user, h.round, h.seat))
	}
	return append(entries, endedEntries(in, user, ended)...)
}

// History returns a player's games in a space's open rounds and in the latest
// ended ones (all, if ended is 0), the most recently played first.
func (g *Game) History(ctx context.Context, space, user string, ended int) ([]Entry, error) {
	entries, err := record.Read(ctx, g.db, space, func(in *record.View) ([]Entry, error) { return LoadHistory(in, user, ended), nil })
	sortEntries(entries)
	return entries, err
}

// RecentGames is the caller's latest history here, with their own private boards.
func (g *Game) RecentGames(ctx context.Context, c Caller) ([]Entry, error) {
	const latest = 10
	here, err := g.History(ctx, c.Space, c.User, latest)
	if err != nil {
		return nil, err
	}
	own, err := g.History(ctx, OwnSpace(c.User), c.User, latest)
	entries := slices.Concat(here, own)
	sortEntries(entries)
	return entries, err
}

func sortEntries(entries []Entry) {
	slices.SortStableFunc(entries, func(a, b Entry) int { return b.Seat.Active.Compare(a.Seat.Active) })
}

// Entry returns a player's game in one round, open or ended.
func (g *Game) Entry(ctx context.Context, ref Ref, user string) (Entry, error) {
	return record.Read(ctx, g.db, ref.Space, func(in *record.View) (Entry, error) {
		r, ok := Find(in, ref)
		if !ok {
			return Entry{}, ErrNoResult
		}
		if held := heldSeats(in, user, r); len(held) > 0 {
			return newEntry(user, r, held[0].seat), nil
		}
		if e, ok := loadEntry(in, user, r); ok {
			return e, nil
		}
		return Entry{Round: r}, ErrNoResult
	})
}

// Lines returns, by player, the games that the given users played in an ended round.
func (g *Game) Lines(ctx context.Context, space string, r Round, users []string) (map[string]Line, error) {
	return record.Read(ctx, g.db, space, func(in *record.View) (map[string]Line, error) {
		keys := make([]store.Key, len(users))
		for i, user := range users {
			keys[i] = in.Key(entryName(user, r))
		}
		in.Fetch(keys...)
		lines := map[string]Line{}
		for _, user := range users {
			if e, ok := loadEntry(in, user, r); ok {
				lines[user] = e.Seat.Game()
			}
		}
		return lines, nil
	})
}

// CalledOff lists a player's seats in rounds that were called off, and that [Scorer.Refund] has yet to see.
func CalledOff(in *record.View, user string) (seats []Seat) {
	for _, h := range heldSeats(in, user, joinedRounds(in, user)...) {
		var c closing // loaded, as this very commit may be the one that calls it off
		if in.Load(closingName(h.round.ID), &c) && c.Round.Hidden(c.Round.Ended.At) {
			seats = append(seats, h.seat)
		}
	}
	return seats
}
