package commands

import (
	"context"
	"errors"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"leapfrog/internal/chat"
	"leapfrog/internal/game"
	"leapfrog/internal/store"
	"leapfrog/internal/store/storetest"
)

// A tally counts the commits of each request that are its action.
type tally struct {
	store.Store
	commits int
}

// besides finds the commits that "Commits" in docs/architecture.md sets apart by what they write.
var besides = regexp.MustCompile(`^profile $|-closing/|answer/|trophy/|^(deck/daily|closing/d\S+ deck/daily) |^((card|waiting|reach|job/boards)/\S+ )+$`)

func (s *tally) Commit(ctx context.Context, c store.Commit) (store.Version, error) {
	var names string
	for _, put := range c.Puts {
		names += put.Name + " "
	}
	for _, name := range c.Deletes {
		names += "-" + name + " "
	}
	if !besides.MatchString(names) {
		s.commits++
	}
	return s.Store.Commit(ctx, c)
}

func TestOneActionIsOneCommit(t *testing.T) {
	t.Parallel()
	several := map[string]bool{}
	for _, transcript := range transcripts(t) {
		s := &tally{Store: storetest.Memory()}
		w := newWorld(t, s).withSmallPools()
		w.adjust = func(*chat.Request) { s.commits = 0 }
		w.answered = func(req chat.Request) {
			if s.commits > 1 {
				several[w.routeName(req)] = true
			}
		}
		w.replay(transcript)
	}
	// A bar's job has a commit for each round, an erasure one for each space, and a hint one for each board that it helps.
	if got, want := slices.Sorted(maps.Keys(several)), []string{"bar", "erase-yes", "hint-yes"}; !slices.Equal(got, want) {
		t.Errorf("%v took several commits, want only %v", got, want)
	}
}

// crashAfterOne has a store fail from its second commit on, until mend is called.
func crashAfterOne(s *watched) (mend func()) {
	commits := 0
	s.before = func() error {
		if commits++; commits > 1 {
			return errors.New("EOF")
		}
		return nil
	}
	return func() { s.before = nil }
}

func TestAJobFinishesABarThatACrashCutShort(t *testing.T) {
	s := &watched{Store: storetest.Memory()}
	w := newWorld(t, s).withSmallPools()
	w.do("/as cheat", "/daily")
	w.win()
	round := w.board().Round
	w.do("~ wait 24h", "/as you", "/settings strike:cheat")
	mend := crashAfterOne(s)
	w.do("Bar from standings")
	mend()
	barred := func() bool {
		e, err := w.game.Entry(t.Context(), round.In(game.Space(w.last.Server, "")), "cheat")
		return err == nil && e.Seat.Barred
	}
	if barred() {
		t.Fatal("the crash came too late to matter")
	}
	if w.wait(time.Minute); !barred() {
		t.Error("yesterday's win still stands")
	}
}

func TestAJobCountsAFirstBoardAfterACrash(t *testing.T) {
	s := &watched{Store: storetest.Memory()}
	w := newWorld(t, s)
	mend := crashAfterOne(s)
	w.do("/grid start 3")
	mend()
	const counted = `"boards":{"grid:standard":1}`
	if strings.Contains(w.records(), counted) {
		t.Fatal("the crash came too late to matter")
	}
	if w.wait(time.Minute); !strings.Contains(w.records(), counted) {
		t.Errorf("stored:\n%s", w.records())
	}
}

func TestErasureFindsAServerThatACrashKeptOffTheProfile(t *testing.T) {
	s := &watched{Store: storetest.Memory()}
	w := newWorld(t, s)
	w.do("/as zoltan")
	mend := crashAfterOne(s)
	w.do("/grid start 3")
	mend()
	if w.do("/profile", "Erase my data", "Confirm"); strings.Contains(w.records(), "zoltan") {
		t.Errorf("left behind:\n%s", w.records())
	}
}

// boardsSent counts the boards in some output, by a button that each has.
func boardsSent(out string) int { return strings.Count(out, "Hint") }

func TestALoneRacerGetsOneBoardWheneverTheJobRuns(t *testing.T) {
	s := &watched{Store: storetest.Memory()}
	w := newWorld(t, s).withSmallPools()
	w.do("/race grid")
	w.wait(game.Countdown - 1100*time.Millisecond)
	s.after = func() error {
		s.after = nil
		w.wait(200 * time.Millisecond)
		return nil
	}
	if out := w.do("Start now", "~ wait 5s"); boardsSent(out) != 1 {
		t.Errorf("shown:\n%s", out)
	}
}

func TestDamagedNotesStopNeitherBoardsNorSettings(t *testing.T) {
	w := newWorld(t, storetest.Memory()).withSmallPools()
	w.do("/settings post:True", "/daily")
	daily := w.board().Round.ID
	w.do("/race grid")
	damage := store.Commit{Space: game.Space(w.last.Server, "")}
	for _, name := range []string{"reach/" + w.last.Channel, "troubles", game.CardRecord(daily), game.CardRecord(w.last.ID)} {
		damage.Puts = append(damage.Puts, store.Put{Name: name, Value: []byte("junk")})
	}
	if _, err := w.store.Commit(t.Context(), damage); err != nil {
		t.Fatal(err)
	}
	if out := w.do("/as bob", "Join", "~ wait 1m"); boardsSent(out) != 2 {
		t.Errorf("shown:\n%s", out)
	}
	w.do("/as you")
	w.expect("/settings hour:7", "07:00")
}
