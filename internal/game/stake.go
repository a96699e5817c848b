package game

import (
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"leapfrog/internal/record"
	"leapfrog/internal/store"
)

// maxOnOffer bounds the timed rounds of one space that count as contests of
// those who have not joined them. It leaves room beside the daily and every event.
const maxOnOffer = 40

// A Contest is an open round that is played for rank or rating.
type Contest struct {
	Space  string
	Round  Round
	Seated bool // the caller has joined it
	Done   bool // and has finished trying
	Help   Help // what the caller has had there
}

// timedName names the token of a timed round that anyone may join. The rounds
// with tables of their own sort first, and then the channels' latest.
func (r Round) timedName() (name string, listed bool) {
	var age int64
	if r.Format().InChannel() {
		age = farFuture - r.Started.UnixMilli()
	}
	return fmt.Sprintf("%s%014d/%s", timedPrefix, age, r.Table), r.Ranked() && r.Timed() && !r.Format().Invited
}

// ListRound lets [Game.Contests] find an open round.
func ListRound(tx *record.Tx, r Round) {
	if name, listed := r.timedName(); listed {
		tx.Put(name, &token{})
	}
}

// Contests lists those that the caller has joined anywhere, the one in their
// channel, and the timed ones that they could join, here or wherever else they play.
func (g *Game) Contests(ctx context.Context, c Caller) ([]Contest, error) {
	return record.Read(ctx, g.db, c.Space, func(in *record.View) ([]Contest, error) {
		heads := headsInReach(in, c)
		var seats []store.Key
		for _, k := range heads {
			seats = append(seats, store.Key{Space: k.Space, Name: seatName(strings.TrimPrefix(k.Name, headName("")), c.User)})
		}
		in.Fetch(slices.Concat(heads, seats)...)
		var contests []Contest
		for i, k := range heads {
			var s Seat
			contest := Contest{Space: k.Space}
			if !peekSound(in, k, &contest.Round) || contest.Round.HelpPrice() == Free || contest.Round.EndedBy(c.Time) {
				continue
			}
			if peekSound(in, seats[i], &s) && s.Round == contest.Round.ID {
				contest.Seated, contest.Done, contest.Help = true, s.Done, s.Help
			}
			onOffer := contest.Round.Timed() && !contest.Round.Format().Invited || k == in.Key(headName(c.Channel))
			if contest.Seated || onOffer {
				contests = append(contests, contest)
			}
		}
		return contests, nil
	})
}

func headsInReach(in *record.View, c Caller) []store.Key {
	var p Profile
	in.Peek(profileKey(c.User), &p)
	spaces := append([]string{c.Space}, without(p.Spaces, c.Space)...)
	heads := []store.Key{in.Key(headName(c.Channel))}
	add := func(space, table string) {
		if k := (store.Key{Space: space, Name: headName(table)}); !slices.Contains(heads, k) {
			heads = append(heads, k)
		}
	}
	lists := []store.Key{{Space: OwnSpace(c.User), Name: joinedName(c.User)}}
	for _, space := range spaces {
		lists = append(lists, store.Key{Space: space, Name: joinedName(c.User)})
		timed, _ := in.Records(store.Range{Space: space, Prefix: timedPrefix, Limit: maxOnOffer})
		for _, r := range timed {
			add(space, path.Base(r.Name))
		}
	}
	in.Fetch(lists...)
	for _, k := range lists {
		var all joined
		in.Peek(k, &all)
		for _, j := range all {
			add(k.Space, j.Table)
		}
	}
	return heads
}
