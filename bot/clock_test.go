package bot

import (
	"context"
	"math/rand/v2"
	"testing"
	"testing/synctest"
	"time"

	"leapfrog/internal/chat"
	"leapfrog/internal/fakediscord"
	"leapfrog/internal/testkit"
)

func TestTheClockConverges(t *testing.T) {
	const trip = 40 * time.Millisecond // each way
	for _, skew := range []time.Duration{0, 700 * time.Millisecond, -700 * time.Millisecond, 12 * time.Second, -30 * time.Second, 9 * time.Hour, -9 * time.Hour} {
		synctest.Test(t, func(t *testing.T) {
			c, random := newClock(), rand.New(rand.NewPCG(1, 2))
			truth := func() time.Time { return time.Now().Add(skew).Round(0) }
			call := func() {
				sent := time.Now()
				time.Sleep(trip)
				date := truth().Truncate(time.Second)
				time.Sleep(trip)
				c.sawDate(date, sent)
			}
			call()
			if off := c.now().Sub(truth()).Abs(); off > time.Second+2*trip {
				t.Errorf("skew %v: %v out after one call", skew, off)
			}
			for range 200 {
				time.Sleep(time.Duration(random.Int64N(int64(time.Second))))
				age := trip
				if random.IntN(3) == 0 {
					age = time.Duration(random.Int64N(int64(time.Hour))) // a replay
				}
				c.passed(truth().Add(-age))
				before := c.now()
				call()
				if c.now().Before(before) {
					t.Fatalf("skew %v: the clock went back", skew)
				}
			}
			if off := c.now().Sub(truth()).Abs(); off > 2*trip {
				t.Errorf("skew %v: %v out in the end", skew, off)
			}
		})
	}
}

func TestAnIDOutweighsAProxysSlowClock(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newClock()
		c.passed(time.Now().Add(time.Hour))
		c.sawDate(time.Now(), time.Now())
		if skew := c.skew(); skew != -time.Hour {
			t.Errorf("skew %v", skew)
		}
	})
}

func TestAnIdleClockIsDoubted(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newClock()
		unset := c.doubtful()
		c.sawDate(time.Now(), time.Now())
		fresh := c.doubtful()
		time.Sleep(clockLife + time.Second)
		if !unset || fresh || !c.doubtful() {
			t.Errorf("doubted when unset: %v, fresh: %v, old: %v", unset, fresh, c.doubtful())
		}
	})
}

func TestTheBotKeepsDiscordsTime(t *testing.T) {
	t.Parallel()
	testkit.Together(t, map[string]time.Duration{"ahead": 5 * time.Hour, "behind": -5 * time.Hour}, func(t *testing.T, skew time.Duration) {
		testkit.Together(t, transports(), func(t *testing.T, overHTTP bool) {
			d := newDiscord(t, fakediscord.Config{Skew: skew})
			r, err := newProcess(t, d, Config{}).Check(t.Context(), nil)
			if err != nil || (r.Skew+skew).Abs() > 3*time.Second {
				t.Errorf("Check finds a skew of %v: %v", r.Skew, err)
			}
			tb, told := tableAt(t, d, overHTTP), make(chan chat.Address, 1)
			tb.start(func(context.Context, chat.Request) chat.Reply {
				time.Sleep(tb.timing.deferAfter / 4)
				return chat.Reply{Messages: []chat.Message{{Text: "card"}}, Sent: func(_ context.Context, at chat.Address) { told <- at }}
			})
			if tb.ann.Slash("/go").Deferred() {
				t.Error("a fresh interaction was taken for a late one")
			}
			at := <-told
			if err := tb.Edit(t.Context(), at, chat.Message{Text: "live"}); err != nil || d.Calls(fakediscord.EditReply) != 1 {
				t.Errorf("the live token was not used: %v", err)
			}

			d.Leap(time.Hour) // as if this machine had slept
			tb.ann.Type("/go")
			if off := tb.Now().Sub(d.Now()).Abs(); off > 3*time.Second {
				t.Errorf("the clock is %v out", off)
			}
			if err := tb.Edit(t.Context(), at, chat.Message{Text: "old"}); err != nil || d.Calls(fakediscord.EditReply) != 1 {
				t.Errorf("the dead token was used: %v", err)
			}
		})
	})
}
