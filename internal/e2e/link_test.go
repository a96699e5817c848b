package e2e

import (
	"bytes"
	"sync/atomic"
	"time"

	"leapfrog/internal/fakediscord"
	"leapfrog/internal/store/storetest"
)

// A link carries the bots' traffic to Redis. It picks out what to spoil by
// content, because the job worker's polls share the line with players' moves.
type link struct {
	lag  atomic.Int64 // added to each reply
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
			time.Sleep(time.Duration(l.lag.Load()))
		}
		if bytes.Contains(sent, []byte(`"revision"`)) && l.lose.Swap(false) {
			doomed.Store(true)
		}
		return true
	}
	return request, func([]byte) bool { return !doomed.Load() }
}

// crawl is slow enough that two round trips outlast the wait for a direct
// answer, and quick enough that the store does not count as down.
const crawl = 1050 * time.Millisecond

// slowly makes an action slow enough to be deferred.
func (l *link) slowly(p *player, act func() *fakediscord.Interaction) *fakediscord.Interaction {
	p.w.t.Helper()
	l.lag.Store(int64(crawl))
	defer l.lag.Store(0)
	i := act()
	if !i.Deferred() {
		p.w.t.Fatalf("not deferred:\n%v", p.reply(i))
	}
	return i
}
