package commands

import (
	"bytes"
	"slices"
	"time"

	"leapfrog/internal/migrate"
	"leapfrog/internal/store"
	"leapfrog/internal/store/storetest"
)

// What befalls the bot in a simulation: removals, outages, backups and restores.

type simBackup struct {
	file   []byte
	places map[string]*simPlace // by space: those that had records
}

func (s *sim) operate() {
	s.settle()
	switch n := s.rng.IntN(100); {
	case n < 30:
		s.comeOrGo(pick(s, s.places[2:4]))
	case n < 50 && s.spare > 2*simKeep:
		s.playNowAndThen(s.places[4])
	case n < 40:
		s.asleep[pick(s, s.places[1:5]).server] = s.now.Add(time.Duration(20+s.rng.IntN(30)) * simDay)
	case n < 55:
		s.runSecondToken()
		if s.spare > simKeep {
			s.advance(s.now.Add(simKeep + simDay))
			s.check(s.places[0], false)
		}
	case n < 70:
		s.note("an outage begins")
		s.counts["outages"]++
		s.setTime(s.now.Add(s.pause() * 3))
		s.restart()
	case n < 85:
		s.takeBackup()
	case s.backup != nil:
		s.restore()
	}
}

// playNowAndThen keeps a server just short of 30 days without play.
func (s *sim) playNowAndThen(p *simPlace) {
	for range 2 {
		actor{s, p, p.channels()[0], p.users[0]}.playDaily()
		s.advance(s.now.Add(simKeep - time.Hour))
		s.check(p, false)
	}
}

func (s *sim) comeOrGo(p *simPlace) {
	s.note("the bot is in %s: %v", p.server, !s.in[p.server])
	s.must(s.h.app.Joined(s.t.Context(), p.server)) // a removal is heard on a connection, which began like this
	p.leftAt, s.in[p.server] = time.Time{}, !s.in[p.server]
	if !s.in[p.server] {
		s.counts["removals"]++
		s.left(p)
		s.asleep[p.server] = s.now.Add(time.Duration(s.rng.IntN(50)) * simDay)
	}
}

func (s *sim) left(p *simPlace) {
	s.must(s.h.app.Left(s.t.Context(), p.server))
	if p.leftAt.IsZero() && p.server != "5" { // there the first play may have started the clock
		p.leftAt = s.now
	}
}

// runSecondToken does what a bot that is in no server does as it connects.
func (s *sim) runSecondToken() {
	s.note("a second token runs")
	s.counts["second tokens"]++
	servers, err := s.h.app.Servers(s.t.Context())
	s.must(err)
	for _, server := range servers {
		s.must(s.h.app.Left(s.t.Context(), server))
	}
}

// restart runs whatever is overdue before Discord has listed the bot's servers.
func (s *sim) restart() {
	s.settle()
	servers, err := s.h.app.Servers(s.t.Context())
	s.must(err)
	for _, p := range s.places {
		if s.in[p.server] {
			s.must(s.h.app.Joined(s.t.Context(), p.server))
		} else if slices.Contains(servers, p.server) {
			s.must(s.h.app.Left(s.t.Context(), p.server))
		}
	}
}

func (s *sim) takeBackup() {
	s.note("a backup is taken")
	var file bytes.Buffer
	_, err := store.Export(s.t.Context(), s.store, &file)
	s.must(err)
	s.backup = &simBackup{file.Bytes(), map[string]*simPlace{}}
	for _, p := range s.places {
		if s.hasRecords(p) {
			s.backup.places[p.space()] = p.clone()
		}
	}
}

func (s *sim) restore() {
	s.note("the backup is restored")
	s.counts["restores"]++
	_, err := storetest.Import(s.t.Context(), s.store, bytes.NewReader(s.backup.file), true)
	s.must(err)
	s.must(migrate.Run(s.t.Context(), s.store, s.h.app.Log, s.now))
	for _, p := range s.places {
		if old, held := s.backup.places[p.space()]; held {
			*p = *old
			p.roll(s.now)
		}
		if s.in[p.server] {
			p.leftAt = time.Time{}
		}
		p.touched = s.now
	}
	s.backup = nil
	s.restart()
}

func (s *sim) hasRecords(p *simPlace) bool {
	records, err := s.store.List(s.t.Context(), store.Range{Space: p.space(), Limit: 1})
	s.must(err)
	return len(records) > 0
}

// mayBePurged reports whether a server has had neither the bot nor any play for 30 days.
func (s *sim) mayBePurged(p *simPlace) bool {
	return p.server != "" && !s.in[p.server] && s.now.Sub(p.leftAt) >= simKeep && s.now.Sub(p.lastPlay()) >= simKeep
}

// notePurge lets the model forget a server that may go and has gone. Any other
// loss shows at the next check.
func (s *sim) notePurge(p *simPlace) {
	switch {
	case p.touched.IsZero() || !s.mayBePurged(p):
	case !s.hasRecords(p):
		s.note("server %s has been deleted", p.server)
		s.counts["deletions"]++
		*p = *newSimPlace(p.server, p.dm, p.users, s.now)
	case len(p.members) > 0 && s.now.Sub(latest(p.leftAt, p.touched)) > simKeep+2*simDay:
		s.fail("server %s is still stored", p.server)
	}
}
