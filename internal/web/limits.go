package web

import (
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/time/rate"
)

// A step or a look costs 1, and any other call, which may start a search, costs more.
const (
	perSecond = 20
	burst     = 200
	callCost  = 5
	// strangers is how many sessions' worth is shared by all the calls whose
	// session this process has not yet seen to be good.
	strangers = 10
	remembers = 20_000 // sessions
)

// limits bounds the rate of calls in one process. Made-up sessions use up only
// what strangers share, so they cannot stop a game in progress.
type limits struct {
	known   *lru.Cache[string, *rate.Limiter]
	unknown *rate.Limiter
}

func newLimits() *limits {
	known, _ := lru.New[string, *rate.Limiter](remembers) // the size is sound
	return &limits{known, rate.NewLimiter(strangers*perSecond, strangers*burst)}
}

func (l *limits) allow(session string, c call, now time.Time) bool {
	cost := callCost
	if c.Verb == "steps" || c.Verb == "look" {
		cost = max(1, len(c.Steps))
	}
	if own, ok := l.known.Get(session); ok {
		return own.AllowN(now, cost)
	}
	return l.unknown.AllowN(now, cost)
}

// trust gives a good session an allowance of its own.
func (l *limits) trust(session string) {
	l.known.ContainsOrAdd(session, rate.NewLimiter(perSecond, burst))
}
