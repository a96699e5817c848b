package e2e

import (
	"slices"
	"strings"
	"testing"
	"time"

	"leapfrog/internal/fakediscord"
)

func TestDeadlineAcrossRestart(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		down  bool // no bot runs at the deadline
		spoil func(w *world, channel *fakediscord.Channel, card string)
	}{
		"restarted before it": {false, func(*world, *fakediscord.Channel, string) {}},
		"down at the time, token expired": {true, func(w *world, _ *fakediscord.Channel, _ string) {
			w.Advance(16 * time.Minute)
		}},
		"card deleted, reply to the post lost": {false, func(w *world, channel *fakediscord.Channel, card string) {
			channel.DeleteMessage(card)
			w.Inject(fakediscord.Fault{Route: fakediscord.Post, Lose: true})
		}},
	} {
		t.Run(name, func(t *testing.T) {
			parallel(t)
			w, bot := usual(t)
			channel := w.Server().Channel()
			ann, bob := w.player("ann", channel), w.player("bob", channel)
			card := ann.race(1)
			deadline := w.Now().Add(time.Minute)
			bob.join(card, ann.start)
			bob.finish()
			ann.step()
			w.awaitQuiet()
			c.spoil(w, channel, card.ID)

			bot.kill()
			left := 8 * time.Second // which pass on the new bots' own timers
			if c.down {
				left = 0
			}
			w.Leap(max(0, deadline.Sub(w.Now())-left))
			w.serve() // two, which both see the deadline
			w.serve()
			time.Sleep(deadline.Sub(w.Now()))
			w.Until("a session", func() bool { return w.Sessions() > 0 })
			says(t, ann.reply(ann.startTap(ann.next())), "ended")

			isResults := func(m fakediscord.Message) bool { return m.ID != card.ID && strings.Contains(m.Text, "time is up") }
			w.Until("the results", func() bool { return slices.ContainsFunc(channel.Messages(), isResults) })
			w.awaitQuiet()
			public := channel.Messages()
			for _, m := range public {
				says(t, m, "time is up")
				ranks(t, m, bob, ann)
			}
			if posts := slices.DeleteFunc(public, func(m fakediscord.Message) bool { return !isResults(m) }); len(posts) != 1 {
				t.Errorf("the results were posted %d times", len(posts))
			} else {
				winIn(t, posts[0], ann.start)
			}
			bob.expectFullPoints()
		})
	}
}
