package e2e

import (
	"bytes"
	"sync"
	"sync/atomic"

	"leapfrog/internal/fakediscord"
	"leapfrog/internal/store/storetest"
)

// A link carries the bots' traffic to Redis. It picks out what to spoil by
// content, because the job worker's polls share the line with players' moves.
type link struct {
	gate sync.RWMutex // while it is locked, requests wait
	lose atomic.Bool  // cut the connection in place of the reply to the next write of a board
}

// useLink puts a link between Redis and the bots started from now on.
func (w *world) useLink() *link {
	w.t.Helper()
	l := &link{}
	w.reachRedisAt(storetest.Proxy(w.t, w.redis, l.filters))
	return l
}

func (l *link) filters() (request, reply storetest.Filter) {
	var doomed atomic.Bool
	request = func(sent []byte) bool {
		if bytes.Contains(sent, []byte("leapfrog:")) { // not a new connection's greeting
			l.gate.RLock()
			defer l.gate.RUnlock()
		}
		if bytes.Contains(sent, []byte(`"revision"`)) && l.lose.Swap(false) {
			doomed.Store(true)
		}
		return true
	}
	return request, func([]byte) bool { return !doomed.Load() }
}

// slowly holds an action up until it has been deferred.
func (l *link) slowly(p *player, act func() *fakediscord.Interaction) *fakediscord.Interaction {
	p.w.t.Helper()
	l.gate.Lock()
	defer l.gate.Unlock()
	i := act()
	if !i.Deferred() {
		p.w.t.Fatal("not deferred")
	}
	return i
}
