package score

import (
	"strconv"
	"testing"
	"time"

	"leapfrog/internal/game"
	"leapfrog/internal/store/storetest"
)

func TestADayThatCouldNotBePlayedBreaksNoStreak(t *testing.T) {
	const day = 24 * time.Hour
	for name, c := range map[string]struct {
		from, to, next time.Duration // the outage and the next win, after a win at noon
		want           int
	}{
		"two whole days":        {6 * time.Hour, 2*day + 13*time.Hour, 3 * day, 2},
		"an evening":            {day + 6*time.Hour, day + 11*time.Hour, 2 * day, 2},
		"a restart":             {day, day + 5*time.Minute, 2 * day, 1},
		"one of two days":       {day, day + 5*time.Hour, 3 * day, 1},
		"a day that was played": {time.Hour, 5 * time.Hour, 2 * day, 1},
	} {
		k, pool := newBook(storetest.Bolt(t)), game.NewPool("daily", []game.Puzzle{coinRow(game.Daily)})
		ann := game.Caller{Space: "s1", Channel: "1", User: "ann"}
		must := func(err error) {
			if err != nil {
				t.Fatal(name, err)
			}
		}
		win := func(after time.Duration) int {
			ann.ID, ann.Time = strconv.Itoa(int(after.Hours())), noon.Add(after)
			r, err := k.game.Today(t.Context(), ann.Space, ann.Time, pool)
			must(err)
			b, err := k.game.Act(t.Context(), ann, game.Target{Round: r.ID}, game.Move("4-7 6-2 1-3 5-8"))
			must(err)
			return b.Streak
		}
		win(0)
		must(k.game.Online(t.Context(), noon, noon.Add(c.from)))
		must(k.game.Online(t.Context(), noon.Add(c.to), noon.Add(10*day)))
		ann.Time = noon.Add(c.next)
		before, err := k.Stats(t.Context(), ann, ann.User)
		must(err)
		if got := win(c.next); got != c.want || before.Streak.Days != c.want-1 {
			t.Errorf("after %s the streak goes from %d to %d, want %d", name, before.Streak.Days, got, c.want)
		}
	}
}

func TestARulingInForceOutlastsTheLog(t *testing.T) {
	all := make(rulings, maxRulings)
	all = append(all, Ruling{Kind: Unbarred, Player: "bob"}, Ruling{Kind: Barred, Player: "bob"}, Ruling{Kind: Struck, Player: "bob", Round: "1"})
	if kept := all.trimmed()[maxRulings:]; len(kept) != 1 || kept[0].Kind != Struck {
		t.Errorf("kept %v, want the strike alone", kept)
	}
}
