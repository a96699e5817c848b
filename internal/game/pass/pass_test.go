package pass_test

import (
	"errors"
	"log/slog"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"leapfrog/internal/game"
	"leapfrog/internal/game/pass"
	"leapfrog/internal/record"
	"leapfrog/internal/store"
	"leapfrog/internal/store/storetest"
)

var (
	noon = time.Date(2026, 3, 2, 12, 0, 0, 0, time.UTC)
	home = pass.Place{Server: "10", Channel: "11", Name: "Ann"}
)

type desk struct {
	*testing.T
	db *record.DB
}

func newDesk(t *testing.T) desk {
	return desk{t, record.New(storetest.Bolt(t), slog.New(slog.DiscardHandler))}
}

func (d desk) link() string {
	link, err := pass.Link(d.Context(), d.db, "1", home, noon)
	if err != nil {
		d.Fatal(err)
	}
	return link
}

func (d desk) session() string {
	session, err := pass.Trade(d.Context(), d.db, d.link(), noon)
	if err != nil {
		d.Fatal(err)
	}
	return session
}

func (d desk) admits(session string, now time.Time) bool {
	user, at, err := pass.Check(d.Context(), d.db, session, now)
	if err != nil && !errors.Is(err, pass.ErrUnknown) || err == nil && (user != "1" || at != home) {
		d.Fatalf("got %q at %v, %v", user, at, err)
	}
	return err == nil
}

func TestALinkWorksOnceAndBriefly(t *testing.T) {
	d := newDesk(t)
	link := d.link()
	if _, err := pass.Trade(t.Context(), d.db, link, noon.Add(pass.LinkLife)); !errors.Is(err, pass.ErrUnknown) {
		t.Errorf("a late trade gave %v", err)
	}
	var trades atomic.Int32
	var all sync.WaitGroup
	for range 8 {
		all.Go(func() {
			if _, err := pass.Trade(t.Context(), d.db, link, noon.Add(pass.LinkLife-time.Second)); err == nil {
				trades.Add(1)
			}
		})
	}
	all.Wait()
	if trades.Load() != 1 {
		t.Errorf("one link gave %d sessions", trades.Load())
	}
}

func TestOnlyALiveSessionAdmits(t *testing.T) {
	d := newDesk(t)
	session := d.session()
	if !d.admits(session, noon.Add(pass.SessionLife-time.Second)) || d.admits(session, noon.Add(pass.SessionLife)) {
		t.Error("a session does not last just its life")
	}
	for _, wrong := range []string{"", "1.", d.link(), "2" + session[1:], session + "A", "1 {}" + session[1:]} {
		if d.admits(wrong, noon) {
			t.Errorf("%q was admitted", wrong)
		}
	}
	if _, err := pass.Trade(t.Context(), d.db, session, noon); !errors.Is(err, pass.ErrUnknown) {
		t.Errorf("trading a session for another gave %v", err)
	}
}

func TestOnlyNewerSessionsCrowdOneOut(t *testing.T) {
	d := newDesk(t)
	first := d.session()
	for range pass.Most - 1 {
		d.link()
		d.link()
		d.session()
	}
	if !d.admits(first, noon) {
		t.Error("the first session ended early")
	}
	if d.session(); d.admits(first, noon) {
		t.Error("the first session outlived the limit")
	}
}

func TestNoSecretIsStored(t *testing.T) {
	d := newDesk(t)
	secrets := []string{d.link(), d.session()}
	records, err := d.db.List(t.Context(), store.Range{Space: game.OwnSpace("1")})
	if err != nil || len(records) != 1 {
		t.Fatalf("got %d records, %v", len(records), err)
	}
	for _, secret := range secrets {
		if strings.Contains(string(records[0].Value), secret[2:]) {
			t.Errorf("%s holds %s", records[0].Value, secret)
		}
	}
}
