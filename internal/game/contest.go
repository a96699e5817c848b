package game

import (
	"context"
	"slices"

	"leapfrog/internal/record"
	"leapfrog/internal/store"
)

// A Contest is an open round in which players compete.
type Contest struct {
	Space  string
	Round  Round
	Seated bool // the caller has joined it
	Done   bool // and has finished trying
	Help   Help // what the caller has had there
}

// Contests lists the open ranked rounds of the caller's space, those at the
// tables that they have joined elsewhere, and the events of the servers where
// they last played.
func (g *Game) Contests(ctx context.Context, c Caller, events func(in *record.View, spaces []string) []Ref) ([]Contest, error) {
	return record.Read(ctx, g.db, c.Space, func(in *record.View) ([]Contest, error) {
		var contests []Contest
		for _, r := range listHeads(in) {
			contests = append(contests, Contest{Space: c.Space, Round: r})
		}
		if c.User == "" {
			return stillRanked(contests, c), nil
		}
		keys := headsElsewhere(in, c, events)
		in.Fetch(keys...)
		for _, k := range keys {
			var r Round
			if in.Peek(k, &r) {
				contests = append(contests, Contest{Space: k.Space, Round: r})
			}
		}
		contests = stillRanked(contests, c)

		seats := make([]store.Key, len(contests))
		for i, contest := range contests {
			seats[i] = store.Key{Space: contest.Space, Name: seatName(contest.Round.Table, c.User)}
		}
		in.Fetch(seats...)
		for i, k := range seats {
			var s Seat
			if in.Peek(k, &s) && s.Round == contests[i].Round.ID {
				contests[i].Seated, contests[i].Done, contests[i].Help = true, s.Done, s.Help
			}
		}
		return contests, nil
	})
}

func stillRanked(contests []Contest, c Caller) []Contest {
	return slices.DeleteFunc(contests, func(contest Contest) bool { return !contest.Round.Ranked() || contest.Round.EndedBy(c.Time) })
}

func headsElsewhere(in *record.View, c Caller, events func(*record.View, []string) []Ref) []store.Key {
	var p Profile
	in.Peek(profileKey(c.User), &p)
	var heads []store.Key
	var spaces []string
	add := func(keys *[]store.Key, space, name string) {
		if k := (store.Key{Space: space, Name: name}); space != c.Space && !slices.Contains(*keys, k) {
			*keys = append(*keys, k)
		}
	}
	for _, at := range p.Places {
		add(&heads, at.Space, headName(at.Table))
		if !slices.Contains(spaces, at.Space) {
			spaces = append(spaces, at.Space)
		}
	}
	for _, leg := range events(in, spaces) {
		add(&heads, leg.Space, headName(leg.Table))
	}
	return heads
}
