package contest

import (
	"context"
	"errors"
	"slices"
	"time"

	"leapfrog/internal/game"
	"leapfrog/internal/jobs"
	"leapfrog/internal/record"
)

// A Trophy is a role that passes from one event's winner to the next.
type Trophy struct {
	Role    string   `json:"role"`
	Holder  string   `json:"holder,omitempty"`
	Manager string   `json:"manager,omitempty"` // on whose word it is given
	Channel string   `json:"channel,omitempty"` // where to say so if it cannot be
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

func (t *Trophy) passTo(winner, manager string) {
	if t.Holder != "" {
		t.Take = append(t.Take, t.Holder)
	}
	t.Holder, t.Manager, t.Give, t.Take = winner, manager, winner != "", slices.DeleteFunc(t.Take, func(user string) bool { return user == winner })
}

func passTrophy(tx *record.Tx, e Event, winner string, now time.Time) {
	t := Trophy{Role: e.Role}
	tx.Load(trophyName(e.Role), &t)
	t.passTo(winner, e.Manager)
	t.Channel = e.Channel
	tx.Put(trophyName(e.Role), &t)
	game.Schedule(tx, jobs.ID{Kind: game.TrophyJob, Subject: e.Role}, now)
}

// PassTrophy has pass do the giving and taking that a trophy waits for, and
// then notes that it is done.
func (h *Host) PassTrophy(ctx context.Context, space, role string, pass func(Trophy) error) error {
	done, err := record.Read(ctx, h.db, space, func(in *record.View) (t Trophy, err error) {
		in.Load(trophyName(role), &t)
		return t, nil
	})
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
