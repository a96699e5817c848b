package e2e

import (
	"bytes"
	"net"
	"sync/atomic"
	"time"

	"leapfrog/internal/fakediscord"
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
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		w.t.Fatal(err)
	}
	w.t.Cleanup(func() { listener.Close() })
	w.reachRedisAt(listener.Addr().String())
	l := &link{}
	go func() {
		for {
			bot, err := listener.Accept()
			if err != nil {
				return
			}
			go l.carry(bot, w.redis.Addr)
		}
	}()
	return l
}

func (l *link) carry(bot net.Conn, addr string) {
	defer bot.Close()
	redis, err := net.Dial("tcp", addr)
	if err != nil {
		return
	}
	var doomed atomic.Bool
	go pump(redis, bot, func(request []byte) bool {
		if bytes.Contains(request, []byte("leapfrog:")) { // not a new connection's greeting
			time.Sleep(time.Duration(l.lag.Load()))
		}
		if bytes.Contains(request, []byte(`"revision"`)) && l.lose.Swap(false) {
			doomed.Store(true)
		}
		return true
	})
	pump(bot, redis, func([]byte) bool { return !doomed.Load() })
}

// pump copies until either side hangs up or pass says no.
func pump(dst, src net.Conn, pass func([]byte) bool) {
	defer dst.Close()
	defer src.Close()
	buf := make([]byte, 1<<16)
	for {
		n, err := src.Read(buf)
		if err != nil || !pass(buf[:n]) {
			return
		}
		if _, err := dst.Write(buf[:n]); err != nil {
			return
		}
	}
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
