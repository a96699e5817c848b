package game

import (
	"bytes"
	"context"
	"errors"
	"flag"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"leapfrog/internal/record"
	"leapfrog/internal/store"
	"leapfrog/internal/store/storetest"
)

const (
	testSpace = "s1"
	coinWin   = "4-7 6-2 1-3 5-8"
)

var exhaustive = flag.Bool("exhaustive", false, "meddle with every commit of a large round's filing, and file thousands of seats")

var (
	tomorrow = noon.AddDate(0, 0, 1)
	errCrash = errors.New("crashed")
)

// A meddler runs a function around each commit to a store.
type meddler struct {
	store.Store
	around func(commit func() error) error
}

func (m meddler) Commit(ctx context.Context, c store.Commit) (v store.Version, err error) {
	return v, m.around(func() error {
		v, err = m.Store.Commit(ctx, c)
		return err
	})
}

func update(t *testing.T, g *Game, change func(*record.Tx)) {
	t.Helper()
	must(t, g.db.Update(t.Context(), testSpace, func(tx *record.Tx) error {
		change(tx)
		return nil
	}))
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func list(t *testing.T, s store.Store, prefix string) []store.Record {
	t.Helper()
	records, err := s.List(t.Context(), store.Range{Space: testSpace, Prefix: prefix})
	must(t, err)
	return records
}

func playerID(i int) string { return fmt.Sprintf("user%05d", i) }

func callerAt(user string, at time.Time) Caller {
	return Caller{ID: strconv.FormatInt(at.UnixMilli(), 10), Time: at, Space: testSpace, Channel: "1", User: user}
}

func playDaily(t *testing.T, g *Game, user string, at time.Time, actions ...Action) Ref {
	t.Helper()
	r, err := g.Today(t.Context(), testSpace, at, coinPool(t, Daily, 1))
	must(t, err)
	for i, act := range actions {
		_, err = g.Act(t.Context(), callerAt(user, at.Add(time.Duration(i)*time.Second)), Target{Round: r.ID}, act)
		must(t, err)
	}
	return r.In(testSpace)
}

// A crowd is a daily that has ended, and has yet to be filed. Its first two
// players won in par, its last only looked, and all the others share third place.
type crowd struct {
	ref     Ref
	players int
}

func newCrowd(t *testing.T, s store.Store, players int) crowd {
	t.Helper()
	g := newGame(s, 0)
	playDaily(t, g, playerID(0), noon, Move(coinWin))
	playDaily(t, g, playerID(1), noon, Move(coinWin))
	playDaily(t, g, playerID(2), noon, Move("4-7"), Undo(1), Move(coinWin))
	ref := playDaily(t, g, playerID(players-1), noon, Open)
	var copies []store.Put
	model := playerID(2)
	for _, r := range list(t, s, "") {
		for i := 3; i < players-1 && strings.Contains(r.Name, model); i++ {
			copies = append(copies, store.Put{
				Name: strings.ReplaceAll(r.Name, model, playerID(i)), Value: bytes.ReplaceAll(r.Value, []byte(model), []byte(playerID(i))),
			})
		}
	}
	for some := range slices.Chunk(copies, bigBatch) {
		_, err := s.Commit(t.Context(), store.Commit{Space: testSpace, Puts: some})
		must(t, err)
	}
	playDaily(t, g, "", tomorrow)
	return crowd{ref, players}
}

func (c crowd) file(ctx context.Context, s store.Store) error {
	again, err := newGame(s, 0).File(ctx, c.ref, tomorrow)
	if err == nil && !again.IsZero() {
		return fmt.Errorf("asked to run again at %v", again)
	}
	return err
}

// expectFiled fails the test unless everyone has their row, game and medal, once.
func (c crowd) expectFiled(t *testing.T, s store.Store) {
	t.Helper()
	g := newGame(s, 0)
	all, err := g.Page(t.Context(), c.ref, tomorrow, 0, math.MaxInt32)
	if err != nil || all.Counting || len(all.Rows) != c.players {
		t.Fatalf("%d rows, counting %v, %v; want %d", len(all.Rows), all.Counting, err, c.players)
	}
	lines, err := g.Lines(t.Context(), testSpace, all.Round, all.Users())
	must(t, err)
	members, err := record.Read(t.Context(), g.db, testSpace, func(in *record.View) ([]medals, error) {
		return record.List[medals](in, store.Range{Prefix: MemberName("")}), nil
	})
	must(t, err)
	for i, rank := range all.Ranks() {
		wantRank, wantMedals, wantMoves := 3, [3]int{0, 0, 1}, 4
		switch i {
		case 0, 1:
			wantRank, wantMedals = 1, [3]int{1, 0, 0}
		case c.players - 1:
			wantRank, wantMedals, wantMoves = 0, [3]int{}, 0
		}
		user := all.Rows[i].Player
		if line, filed := lines[user]; user != playerID(i) || rank != wantRank || members[i] != wantMedals || !filed || len(line) != wantMoves {
			t.Fatalf("row %d is %s, ranked %d, with medals %v and the moves %v", i, user, rank, members[i], line)
		}
	}
	for _, prefix := range []string{"closing/", "parked/", "job/file/"} {
		if left := list(t, s, prefix); len(left) > 0 {
			t.Fatalf("%s is left over", left[0].Name)
		}
	}
	for _, r := range list(t, s, "seat/") {
		if bytes.Contains(r.Value, []byte(c.ref.ID)) {
			t.Fatalf("%s is left over", r.Name)
		}
	}
}

// Filing a crowd of just over a batch makes these commits.
const (
	markLarge = iota + 1
	firstPart
	lastPart
	firstMedals
	lastMedals
)

type meddling func(t *testing.T, s store.Store, c crowd, commit func() error) error

// meddleAt files a crowd, meddles with one of its commits, and reports whether it had that many.
func meddleAt(t *testing.T, players, target int, meddle meddling) bool {
	s := storetest.Bolt(t)
	c, commits := newCrowd(t, s, players), 0
	err := c.file(t.Context(), meddler{s, func(commit func() error) error {
		commits++
		if commits == target {
			return meddle(t, s, c, commit)
		}
		return commit()
	}})
	if errors.Is(err, errCrash) {
		err = c.file(t.Context(), s)
	}
	must(t, err)
	c.expectFiled(t, s)
	return commits >= target
}

// meddleWithFiling meddles with a small round's commit and with one of a large
// round's, or with -exhaustive, each in turn.
func meddleWithFiling(t *testing.T, sample int, meddle meddling) {
	if !meddleAt(t, 5, 1, meddle) || !meddleAt(t, batch+5, sample, meddle) {
		t.Fatal("filing made too few commits")
	}
	for target := markLarge; *exhaustive && meddleAt(t, 3*batch+5, target, meddle); {
		target++
	}
}

func TestACrashBeforeACommitOfFiling(t *testing.T) {
	meddleWithFiling(t, lastPart, func(*testing.T, store.Store, crowd, func() error) error { return errCrash })
}

func crashAfter(commit func() error) error { return errors.Join(commit(), errCrash) }

func TestACrashAfterACommitOfFiling(t *testing.T) {
	meddleWithFiling(t, firstMedals, func(_ *testing.T, _ store.Store, _ crowd, commit func() error) error { return crashAfter(commit) })
}

func TestAnotherFilerFinishesFirst(t *testing.T) {
	meddleWithFiling(t, firstMedals, func(t *testing.T, s store.Store, c crowd, commit func() error) error {
		must(t, c.file(t.Context(), s))
		return commit()
	})
}

func TestAnotherFilerGetsOneCommitIn(t *testing.T) {
	meddleWithFiling(t, lastMedals, func(t *testing.T, s store.Store, c crowd, commit func() error) error {
		if err := c.file(t.Context(), meddler{s, crashAfter}); !errors.Is(err, errCrash) {
			t.Fatalf("the other filer made no commit: %v", err)
		}
		return commit()
	})
}

func TestPlayersJoinTheNextRoundDuringFiling(t *testing.T) {
	meddleWithFiling(t, firstPart, func(t *testing.T, s store.Store, c crowd, commit func() error) error {
		g, joiners := newGame(s, 0), []int{0, c.players / 2, c.players - 1}
		for _, i := range joiners {
			playDaily(t, g, playerID(i), tomorrow, Move("4-7"))
		}
		t.Cleanup(func() {
			today, err := g.Standings(context.Background(), Ref{testSpace, dailyTable, ""}, tomorrow)
			if err != nil || len(today.Rows) != len(joiners) {
				t.Errorf("the next round has %+v, %v", today.Rows, err)
			}
		})
		return commit()
	})
}

func TestTwoFilersAndNewPlayersAtOnce(t *testing.T) {
	s, players := storetest.Redis(t), 2*batch+5
	if *exhaustive {
		players = 20_000
	}
	c := newCrowd(t, s, players)
	var wg sync.WaitGroup
	for range 2 {
		wg.Go(func() {
			if err := c.file(t.Context(), s); err != nil {
				t.Error(err)
			}
		})
	}
	for i := range 20 {
		playDaily(t, newGame(s, 0), playerID(i*players/20), tomorrow, Open)
	}
	wg.Wait()
	c.expectFiled(t, s)
}

func TestNoPlayerFilesALargeRound(t *testing.T) {
	s := storetest.Bolt(t)
	c := newCrowd(t, s, batch+5)
	got, err := newGame(s, 0).Standings(t.Context(), c.ref, tomorrow)
	if filed := list(t, s, "game/"); err != nil || !got.Counting || len(filed) > 0 {
		t.Errorf("counting %v, with %d games filed, %v", got.Counting, len(filed), err)
	}
}

func TestFilingThatRunsOutOfTimeGoesOnAtOnce(t *testing.T) {
	s := storetest.Bolt(t)
	c := newCrowd(t, s, batch+5)
	ctx, cancel := context.WithTimeout(t.Context(), time.Second)
	defer cancel()
	commits := 0
	slow := meddler{s, func(commit func() error) error {
		commits++
		if commits < 3 {
			return commit()
		}
		<-ctx.Done()
		return ctx.Err()
	}}
	if again, err := newGame(slow, 0).File(ctx, c.ref, tomorrow); err != nil || !again.Equal(tomorrow) {
		t.Fatalf("again at %v, %v", again, err)
	}
	must(t, c.file(t.Context(), s))
	c.expectFiled(t, s)
}

// A card that is drawn as its round ends must still be found for the final results.
func TestAnAddressIsNotDroppedBeforeItCanBeNoted(t *testing.T) {
	s := storetest.Bolt(t)
	g := newGame(s, 0)
	ref := playDaily(t, g, "ann", noon, Move(coinWin))
	must(t, g.db.Update(t.Context(), ref.Space, func(tx *record.Tx) error {
		tx.Put(CardRecord(ref.ID), &CardState{Refused: noon})
		return nil
	}))
	dropped := func() bool {
		must(t, g.SetShown(t.Context(), ref, "note"))
		kept, err := g.CardRefused(t.Context(), ref)
		must(t, err)
		return !kept
	}
	if dropped() {
		t.Error("dropped while the round was at its table")
	}
	must(t, g.closeIfOver(t.Context(), ref, tomorrow))
	if dropped() {
		t.Error("dropped before the round was filed")
	}
	must(t, g.Settle(t.Context(), ref, tomorrow))
	if !dropped() {
		t.Error("kept after the round was filed")
	}
	if got, err := g.Standings(t.Context(), ref, tomorrow); err != nil || got.Shown != "note" {
		t.Errorf("the note is %q, %v", got.Shown, err)
	}
}

func TestALargeOpenRoundIsCountedAndNotRead(t *testing.T) {
	s := &listWatcher{Store: storetest.Bolt(t)}
	g := newGame(s, 0)
	ref := playDaily(t, g, "ann", noon, Open)
	update(t, g, func(tx *record.Tx) {
		for i := range bigBatch {
			tx.Put(seatName(dailyTable, playerID(i)), &Seat{Round: ref.ID, Standing: Standing{Player: playerID(i)}})
		}
	})
	if got, err := g.Standings(t.Context(), ref, noon); err != nil || got.Size() != bigBatch+1 || s.longest > batch {
		t.Errorf("%d rows, %d in one call, %v", len(got.Rows), s.longest, err)
	}
}

type listWatcher struct {
	store.Store
	longest int
}

func (w *listWatcher) List(ctx context.Context, r store.Range) ([]store.Record, error) {
	records, err := w.Store.List(ctx, r)
	w.longest = max(w.longest, len(records))
	return records, err
}
