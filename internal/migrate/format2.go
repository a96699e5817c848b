package migrate

import (
	"cmp"
	"context"
	"path"
	"strings"
	"time"

	"leapfrog/internal/game"
	"leapfrog/internal/game/contest"
	"leapfrog/internal/game/score"
	"leapfrog/internal/record"
	"leapfrog/internal/store"
)

// joinParts: while it filed a crowd, format 2 kept each batch's rows as one part.
func (s space) joinParts(ctx context.Context) error {
	names, err := s.names(ctx, "part/", record.Format)
	for _, name := range names {
		if err != nil {
			break
		}
		err = s.update(ctx, func(tx *record.Tx) {
			rows, _ := load[[]row](tx.View, name)
			if c, found := load[closing](tx.View, "closing/"+strings.Split(name, "/")[1]); found {
				for _, packed := range rows {
					game.PutRow(tx, c.Round, packed.Unpack(c.Round), packed.Player)
					score.Total(tx, c.Round, packed.Unpack(c.Round))
				}
			}
			tx.Delete(name)
		})
	}
	return err
}

// listOpenRounds: the old formats found live rounds and seats by reading them all.
func (s space) listOpenRounds(ctx context.Context) error {
	if err := each(ctx, s, "head/", record.Format, func(tx *record.Tx, _ string, r game.Round) {
		if r.Check() == nil {
			game.ListRound(tx, r)
		}
	}); err != nil {
		return err
	}
	listSeat := func(tx *record.Tx, name string, seat game.Seat) {
		r, _ := load[game.Round](tx.View, "head/"+strings.Split(name, "/")[1])
		if r.ID != seat.Round {
			c, _ := load[closing](tx.View, "closing/"+seat.Round)
			r = c.Round
		}
		if r.Check() == nil {
			game.ListSeat(tx, r, seat.Standing)
			score.Total(tx, r, seat.Standing)
		}
	}
	if err := each(ctx, s, "seat/", record.Format, listSeat); err != nil {
		return err
	}
	return each(ctx, s, "parked/", record.Format, listSeat)
}

// findTrophies: format 2 did not note the match that a trophy was won in. It is
// the latest in the trophy's channel that its holder won.
func (s space) findTrophies(ctx context.Context) error {
	return each(ctx, s, "trophy/", record.Format, func(tx *record.Tx, name string, t contest.Trophy) {
		var latest time.Time
		legs, _ := tx.Records(store.Range{Prefix: "round/e"})
		for _, leg := range legs {
			r, _ := game.Find(tx.View, game.Ref{ID: path.Base(leg.Name)})
			if r.Channel == t.Channel && r.Ended.Cause == game.TimeUp && r.Deadline.After(latest) && t.Holder != "" && score.Winner(tx.View, r.ID) == t.Holder {
				t.Match, latest = r.ID, r.Deadline
			}
		}
		tx.Put(name, &t)
	})
}

// listMembers has the profile of each of the space's members name it.
func (s space) listMembers(ctx context.Context) error {
	names, err := s.names(ctx, game.MemberName(""), anyFormat)
	for _, name := range names {
		if err == nil {
			err = s.spare(s.game.ListSpace(ctx, s.name, path.Base(name)))
		}
	}
	return err
}

// dropVouchers: format 2 handed out any role on a manager's word, and kept who
// that was. Such a role is no longer given, and a manager must hear of it.
func (s space) dropVouchers(ctx context.Context) error {
	tell := func(tx *record.Tx, role, cause string) {
		if role != "" {
			game.NoteTrouble(tx, game.Trouble{Role: role, Cause: cause, At: s.now})
		}
	}
	return cmp.Or(
		each(ctx, s, "settings", record.Format, func(tx *record.Tx, name string, settings game.Settings) {
			tell(tx, settings.Role, "role.onlyPinged")
			tx.Put(name, &settings)
		}),
		each(ctx, s, "events", record.Format, func(tx *record.Tx, name string, events []contest.Event) {
			for _, e := range events {
				tell(tx, e.Role, "role.foreign")
			}
			tx.Put(name, &old[[]contest.Event]{events})
		}))
}
