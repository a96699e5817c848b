package game

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"leapfrog/internal/record"
	"leapfrog/internal/store"
)

// An Entry is one player's game in one round. It names nobody else.
type Entry struct {
	Round Round `json:"round"`
	Seat  Seat  `json:"seat"`
}

// Check implements [record.Value].
func (e *Entry) Check() error { return errors.Join(e.Round.Check(), e.Seat.Check()) }

func entryPrefix(user string) string { return "game/" + user + "/" }

// entryName sorts a player's games by their ends, latest first.
func entryName(user string, r Round) string {
	return fmt.Sprintf("%s%014d/%s", entryPrefix(user), 99_999_999_999_999-r.Ended.At.UnixMilli(), r.ID)
}

func newEntry(user string, r Round, s Seat) Entry {
	r.Starter, r.Answer = "", nil
	s.Player, s.Crew, s.Last, s.Before, s.Promise, s.Recent = user, nil, Change{}, nil, nil, nil
	return Entry{r, s}
}

// file adds an ended round to the history of everyone at a seat.
func file(tx *record.Tx, r Round, s Seat) {
	for _, user := range s.Users() {
		e := newEntry(user, r, s)
		tx.Put(entryName(user, r), &e)
	}
}

// listHeads returns the round at each table of the transaction's space.
func listHeads(tx *record.Tx) []Round {
	return record.List[Round](tx.View, store.Range{Prefix: headName("")})
}

// openEntries returns a player's games in the given heads.
func openEntries(tx *record.Tx, rounds []Round, user string) []Entry {
	var keys []store.Key
	for _, r := range rounds {
		keys = append(keys, tx.Key(seatName(r.Table, r.owner(user))))
	}
	tx.Fetch(keys...)
	var entries []Entry
	for i, r := range rounds {
		var s Seat
		if tx.Peek(keys[i], &s) && s.Round == r.ID && slices.Contains(s.Users(), user) {
			entries = append(entries, newEntry(user, r, s))
		}
	}
	return entries
}

// history is [Game.History], unsorted.
func history(tx *record.Tx, user string, ended int) []Entry {
	return append(openEntries(tx, listHeads(tx), user), record.List[Entry](tx.View, store.Range{Prefix: entryPrefix(user), Limit: ended})...)
}

// History returns a player's games in open rounds and in the latest ended
// ones (all, if ended is 0), the most recently played first.
func (g *Game) History(ctx context.Context, space, user string, ended int) (entries []Entry, err error) {
	err = g.db.Update(ctx, space, func(tx *record.Tx) error {
		entries = history(tx, user, ended)
		return nil
	})
	slices.SortStableFunc(entries, func(a, b Entry) int { return b.Seat.Active.Compare(a.Seat.Active) })
	return entries, err
}

// Lines returns, by player, the games that the given users played in an ended round.
func (g *Game) Lines(ctx context.Context, space string, r Round, users []string) (map[string]Line, error) {
	lines := map[string]Line{}
	return lines, g.db.Update(ctx, space, func(tx *record.Tx) error {
		keys := make([]store.Key, len(users))
		for i, user := range users {
			keys[i] = tx.Key(entryName(user, r))
		}
		tx.Fetch(keys...)
		for i, user := range users {
			if e := new(Entry); tx.Peek(keys[i], e) {
				lines[user] = e.Seat.Game()
			}
		}
		return nil
	})
}
