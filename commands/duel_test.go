package commands

import (
	"testing"

	"leapfrog/internal/game"
	"leapfrog/internal/game/contest"
)

// A new challenge changes the record while Discord is being told of the old
// one. A transaction that did the telling would be retried, and tell it again.
func TestALapseIsToldOutsideItsTransaction(t *testing.T) {
	eachWorld(t, func(t *testing.T, w *world) {
		c := game.Caller{ID: "1", Time: w.time(), Space: "local", Channel: "general", User: "you"}
		if _, err := w.contests.Invite(t.Context(), c, "ann", "grid", "easy"); err != nil {
			t.Fatal(err)
		}
		c.ID, c.Time = "2", c.Time.Add(contest.InviteTime)
		told := 0
		for range 2 {
			err := w.contests.Lapse(t.Context(), c.Space, c.User, c.Time, func(contest.Invitation) error {
				told++
				_, err := w.contests.Invite(t.Context(), c, "bob", "grid", "easy")
				return err
			})
			if err != nil || told != 1 {
				t.Fatalf("told %d times: %v", told, err)
			}
		}
	})
}
