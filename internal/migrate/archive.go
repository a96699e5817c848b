package migrate

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"slices"

	"leapfrog/internal/game"
	"leapfrog/internal/game/score"
	"leapfrog/internal/jobs"
	"leapfrog/internal/record"
	"leapfrog/internal/store"
)

// An archive is an ended round. Format 1 kept it as it was in play. Format 2
// packed it with its first hundred rows, and kept the rest in one more record.
type archive struct {
	Round     *game.Round     `json:"round"`
	Standings []game.Standing `json:"standings"`

	Rows  []row  `json:"s"`
	Shown string `json:"c"`
}

type row struct {
	game.PackedRow
	Former string `json:"f"` // stood for an erased player across the legs of a match
}

// former begins the name that an erased player goes by until their row is summed.
const former = "former-"

const crowd = 100 // the most rows that an archive holds

func (a archive) round(in *record.View, id string) game.Round {
	if a.Round != nil {
		return *a.Round
	}
	r, _ := game.Find(in, game.Ref{ID: id})
	return r
}

// An ended round is what an old archive holds.
type ended struct {
	game.Standings
	totals []game.Standing // its rows, as they count in a match
}

func loadEnded(in *record.View, id string) (e ended, isOld bool) {
	if r, found := in.Watch("round/" + id); !found || formatOf(r) == record.Format {
		return e, false
	}
	a, _ := load[archive](in, "round/"+id)
	r := a.round(in, id)
	if err := r.Check(); err != nil {
		in.Fail(record.Damaged(in.Key("round/"+id), err))
		return e, false
	}
	rest, _ := load[[]row](in, "rest/"+id)
	a.Rows = append(a.Rows, rest...)
	return a.unpack(r), true
}

func (a archive) unpack(r game.Round) (e ended) {
	e.Round, e.Rows, e.Shown = r, a.Standings, a.Shown
	for _, packed := range a.Rows {
		s := packed.Unpack(r)
		e.Rows = append(e.Rows, s)
		s.Player = cmp.Or(s.Player, former+packed.Former)
		e.totals = append(e.totals, s)
	}
	return e
}

// convertArchives rewrites the old archives: small ones many to a commit, and
// the legs of a match together.
func (s space) convertArchives(ctx context.Context) error {
	large := map[string][]string{} // by the round that leads them
	err := each(ctx, s, "round/", record.Format, func(tx *record.Tx, name string, a archive) {
		id := path.Base(name)
		r := a.round(tx.View, id)
		switch lead := r.In("").Lead().ID; {
		case r.Check() != nil:
		case r.Format().Summed || len(a.Rows)+len(a.Standings) >= crowd || isUnfiled(tx.View, r):
			if !slices.Contains(large[lead], id) {
				large[lead] = append(large[lead], id)
			}
		default:
			e := a.unpack(r)
			game.NotePlayed(tx, e.Standings)
			game.PutArchive(tx, e.Standings)
		}
	})
	for _, ids := range large {
		if err == nil {
			err = s.spare(s.convertTogether(ctx, ids))
		}
	}
	return err
}

// isUnfiled reports whether a round that has an archive still has seats, or
// medals to give. Both old formats made the archive before they had finished.
func isUnfiled(in *record.View, r game.Round) bool {
	head, _ := load[game.Round](in, "head/"+r.Table)
	_, closing := in.Watch("closing/" + r.ID)
	return closing || head.ID == r.ID
}

// convertTogether first adds all the new records, and then replaces the old in one commit.
func (s space) convertTogether(ctx context.Context, ids []string) error {
	formers := map[string]bool{}
	for _, id := range ids {
		var e ended
		var unfiled bool
		err := s.db.View(ctx, s.name, func(in *record.View) error {
			e, _ = loadEnded(in, id)
			unfiled = isUnfiled(in, e.Round)
			return nil
		})
		for i := 0; i < len(e.Rows) && err == nil; i += batch {
			err = s.update(ctx, func(tx *record.Tx) {
				if r, _ := tx.Watch("round/" + id); formatOf(r) == record.Format {
					return
				}
				for j := i; j < min(i+batch, len(e.Rows)); j++ {
					if len(e.Rows) > crowd || unfiled {
						game.PutRow(tx, e.Round, e.Rows[j], cmp.Or(e.Rows[j].Player, fmt.Sprint("~", j)))
					}
					if e.Round.Format().Summed {
						score.Total(tx, e.Round, e.totals[j])
						formers[e.totals[j].Player] = e.Rows[j].Player == ""
					}
				}
			})
		}
		if err != nil {
			return err
		}
	}
	return s.update(ctx, func(tx *record.Tx) {
		for user, erased := range formers {
			if erased {
				score.Forget(tx, user, s.now)
			}
		}
		for _, id := range ids {
			if e, isOld := loadEnded(tx.View, id); isOld {
				replaceArchive(tx, e.Standings)
			}
		}
	})
}

func replaceArchive(tx *record.Tx, s game.Standings) {
	r := s.Round
	tx.Delete("rest/" + r.ID)
	game.NotePlayed(tx, s)
	if !isUnfiled(tx.View, r) {
		if len(s.Rows) > crowd {
			s.Rows, s.Unlisted = nil, len(s.Rows)
		}
		game.PutArchive(tx, s)
		return
	}
	// It goes on from its rows, as a crowd does, and gets its archive at the end.
	c, closed := load[closing](tx.View, "closing/"+r.ID)
	if !closed { // format 1 left it at its table, with all its medals given
		game.Stop(tx, r.Table, r.Ended.At)
		c.Awarded = true
	}
	rewarded := len(s.Rows)
	if !c.Awarded {
		rewarded = rowsWithMedals(s, c.Medals)
	}
	tx.Delete("round/" + r.ID)
	tx.Put("closing/"+r.ID, &old[closing]{closing{Round: r, Large: true, Rewarded: rewarded, Resumed: true}})
}

// A closing is a round whose seats are being filed.
type closing struct {
	Round    game.Round `json:"round"`
	Large    bool       `json:"large"`
	Rewarded int        `json:"rewarded"`

	Medals  int  `json:"medals,omitempty"`  // format 2 counted those given, and not the rows
	Awarded bool `json:"awarded,omitempty"` // or all had been
	Resumed bool `json:"resumed,omitempty"` // for [space.finishRounds]
}

// rowsWithMedals returns how many rows it takes to give so many medals.
func rowsWithMedals(s game.Standings, medals int) (rows int) {
	for ; medals > 0 && rows < len(s.Rows); rows++ {
		if s.Rows[rows].Points > 0 && s.Rows[rows].Player != "" {
			medals--
		}
	}
	return rows
}

// finishRounds gives back their archives to the rounds that [replaceArchive] took them from.
func (s space) finishRounds(ctx context.Context) error {
	all, err := record.Read(ctx, s.db, s.name, func(in *record.View) ([]old[closing], error) {
		return record.List[old[closing]](in, store.Range{Prefix: "closing/"}), nil
	})
	for _, c := range all {
		ref := c.value.Round.In(s.name)
		if err == nil && c.value.Resumed {
			err = s.spare(s.game.Settle(ctx, ref, s.now))
		}
		if err == nil && c.value.Resumed && c.value.Round.Ended.Action != "" { // whoever ended it has had its results
			err = s.update(ctx, func(tx *record.Tx) { jobs.Cancel(tx, ref.Job(game.ResultsJob)) })
		}
	}
	return err
}
