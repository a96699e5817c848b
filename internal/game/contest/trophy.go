package contest

import (
	"context"
	"errors"
	"slices"
	"time"

	"leapfrog/internal/game"
	"leapfrog/internal/game/score"
	"leapfrog/internal/jobs"
	"leapfrog/internal/record"
	"leapfrog/internal/store"
)

// A Trophy is a role that passes from one event's winner to the next.
type Trophy struct {
	Role    string   `json:"role"`
	Holder  string   `json:"holder,omitempty"`
	Name    string   `json:"name,omitempty"`    // as the bot made the role; any other is not given
	Channel string   `json:"channel,omitempty"` // where to say so if it cannot be
	Match   string   `json:"match,omitempty"`   // the first leg of the one that it was won in
	Give    bool     `json:"give,omitempty"`    // the holder has yet to get it
	Take    []string `json:"take,omitempty"`    // those who have yet to lose it
}

func trophyName(role string) string { return "trophy/" + role }

// Check implements [record.Value].
func (t *Trophy) Check() error {
	if t.Role == "" {
		return errors.New("a trophy needs a role")
	}
	return nil
}

func (t *Trophy) passTo(winner string) {
	if t.Holder != "" {
		t.Take = append(t.Take, t.Holder)
	}
	t.Holder, t.Give, t.Take = winner, winner != "", slices.DeleteFunc(t.Take, func(user string) bool { return user == winner })
}

func passTrophy(tx *record.Tx, e Event, winner string, now time.Time) {
	t := Trophy{Role: e.Role}
	tx.Load(trophyName(e.Role), &t)
	t.passTo(winner)
	t.Channel, t.Match = e.Channel, e.Lead("").ID
	tx.Put(trophyName(e.Role), &t)
	game.Schedule(tx, jobs.ID{Kind: game.TrophyJob, Subject: e.Role}, now)
}

// Prizes lists the roles that the bot has made for a server's events.
func (h *Host) Prizes(ctx context.Context, space string) ([]Trophy, error) {
	return record.Read(ctx, h.db, space, func(in *record.View) ([]Trophy, error) {
		return slices.DeleteFunc(record.List[Trophy](in, store.Range{Prefix: trophyName("")}), func(t Trophy) bool { return t.Name == "" }), nil
	})
}

// AddPrize notes a role that the bot has just made.
func (h *Host) AddPrize(ctx context.Context, space, role, name string) error {
	return h.db.Update(ctx, space, func(tx *record.Tx) error {
		tx.Put(trophyName(role), &Trophy{Role: role, Name: name})
		return nil
	})
}

// Rejudge passes on the trophy of an ended match whose winner has changed.
func (h *Host) Rejudge(ctx context.Context, lead game.Ref, now time.Time) error {
	return h.db.Update(ctx, lead.Space, func(tx *record.Tx) error {
		for _, t := range record.List[Trophy](tx.View, store.Range{Prefix: trophyName("")}) {
			if t.Match != lead.ID {
				continue
			}
			winner := score.Winner(tx.View, lead.ID)
			if winner == t.Holder || winner != "" && !game.IsMember(tx.View, winner) {
				continue
			}
			tx.Watch(trophyName(t.Role))
			t.passTo(winner)
			tx.Put(trophyName(t.Role), &t)
			game.Schedule(tx, jobs.ID{Kind: game.TrophyJob, Subject: t.Role}, now)
		}
		return nil
	})
}

// PassTrophy has pass do the giving and taking that a trophy waits for, and
// then notes that it is done.
func (h *Host) PassTrophy(ctx context.Context, space, role string, pass func(Trophy) error) error {
	done, err := record.Get[Trophy](ctx, h.db, space, trophyName(role))
	if err != nil || !done.Give && len(done.Take) == 0 {
		return err
	}
	if err := pass(done); err != nil {
		return err
	}
	return h.db.Update(ctx, space, func(tx *record.Tx) error {
		var t Trophy
		if !tx.Load(trophyName(role), &t) {
			return nil
		}
		t.Give = t.Give && t.Holder != done.Holder
		t.Take = slices.DeleteFunc(t.Take, func(user string) bool { return slices.Contains(done.Take, user) })
		tx.Put(trophyName(role), &t)
		return nil
	})
}
