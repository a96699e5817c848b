package record

import (
	"bytes"
	"context"
	"errors"
	"log/slog"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"leapfrog/internal/store"
	"leapfrog/internal/store/storetest"
)

type tally struct{ N int }

func (c *tally) Check() error {
	if c.N < 0 {
		return errors.New("negative")
	}
	return nil
}

func TestDecode(t *testing.T) {
	for value, want := range map[string]error{
		`{"v":1,"d":{"N":3}}`:  nil,
		`{"v":1,"d":{"N":-3}}`: ErrDamaged,
		`{"v":1,"d":null}`:     ErrDamaged,
		`{"d":{"N":3}}`:        ErrDamaged,
		`{"v":1,"d":{"N"`:      ErrDamaged,
		`{"v":99,"d":{"N"`:     ErrDamaged,
		``:                     ErrDamaged,
		`{"d":"other","v":99}`: ErrNewer,
	} {
		if err := Decode(store.Record{Value: []byte(value)}, new(tally)); !errors.Is(err, want) {
			t.Errorf("%s: got %v, want %v", value, err, want)
		}
	}
}

func TestConcurrentUpdatesAllCount(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s store.Store) {
		db := New(s, slog.New(slog.DiscardHandler))
		add := func(n int) (c tally) {
			err := db.Update(t.Context(), "s1", func(tx *Tx) error {
				for range n { // each load sees the put before it
					c = tally{}
					tx.Load("count", &c)
					c.N++
					tx.Put("count", &c)
				}
				return nil
			})
			if err != nil {
				t.Error(err)
			}
			return c
		}
		var wg sync.WaitGroup
		for range 20 {
			wg.Go(func() { add(2) })
		}
		wg.Wait()
		if got := add(1).N; got != 41 {
			t.Errorf("the count is %d, want 41", got)
		}
	})
}

func TestADamagedRecordStopsAWriteButNotAList(t *testing.T) {
	var log bytes.Buffer
	db := New(storetest.Bolt(t), slog.New(slog.NewTextHandler(&log, nil)))
	_, err := db.Commit(t.Context(), store.Commit{Space: "s1", Puts: []store.Put{
		{Name: "n/bad", Value: []byte("?")}, {Name: "n/good", Value: []byte(`{"v":1,"d":{"N":3}}`)},
	}})
	if err != nil {
		t.Fatal(err)
	}
	err = db.Update(t.Context(), "s1", func(tx *Tx) error {
		tx.Load("n/bad", new(tally))
		tx.Put("n/bad", &tally{1})
		return nil
	})
	if !errors.Is(err, ErrDamaged) {
		t.Errorf("overwriting gave %v", err)
	}
	var all []tally
	err = db.Update(t.Context(), "s1", func(tx *Tx) error {
		all = List[tally](tx.View, store.Range{Prefix: "n/"})
		return nil
	})
	if err != nil || len(all) != 1 || all[0].N != 3 || !strings.Contains(log.String(), "n/bad") {
		t.Errorf("listed %v, %v, and logged %q", all, err, log.String())
	}
}

type frozen struct{ store.Store }

func (frozen) Get(ctx context.Context, _ ...store.Key) ([]store.Record, error) {
	<-ctx.Done()
	return nil, ctx.Err()
}

func TestAFrozenStoreFailsInTimeForADirectAnswer(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		began := time.Now()
		err := New(frozen{}, slog.New(slog.DiscardHandler)).Update(t.Context(), "s1", func(tx *Tx) error {
			tx.Load("a", new(tally))
			tx.Load("b", new(tally))
			return nil
		})
		if took := time.Since(began); !errors.Is(err, ErrStore) || took >= 2*time.Second {
			t.Errorf("after %v: %v", took, err)
		}
	})
}
