package rest

import (
	"math/rand/v2"
	"testing"
	"testing/synctest"
	"time"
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
			if off := c.Now().Sub(truth()).Abs(); off > time.Second+2*trip {
				t.Errorf("skew %v: %v out after one call", skew, off)
			}
			for range 200 {
				time.Sleep(time.Duration(random.Int64N(int64(time.Second))))
				age := trip
				if random.IntN(3) == 0 {
					age = time.Duration(random.Int64N(int64(time.Hour))) // a replay
				}
				c.Passed(truth().Add(-age))
				before := c.Now()
				call()
				if c.Now().Before(before) {
					t.Fatalf("skew %v: the clock went back", skew)
				}
			}
			if off := c.Now().Sub(truth()).Abs(); off > 2*trip {
				t.Errorf("skew %v: %v out in the end", skew, off)
			}
		})
	}
}

func TestAnIDOutweighsAProxysSlowClock(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newClock()
		c.Passed(time.Now().Add(time.Hour))
		c.sawDate(time.Now(), time.Now())
		if skew := c.Skew(); skew != -time.Hour {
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
