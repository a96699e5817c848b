package bot

import (
	"context"
	"runtime"
	"sync"
	"time"

	"github.com/bwmarrin/discordgo"
	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/time/rate"

	"leapfrog/internal/chat"
	"leapfrog/internal/words"
)

const (
	// A player may act floodBurst times at once and floodRate times a second
	// after that, about twice what the fastest thumb manages.
	floodBurst = 60
	floodRate  = 15

	maxInFlight = 4096
	drainTime   = 12 * time.Second // for handlers to finish at shutdown

	// memory is how many interactions, players, tokens and lookups are
	// remembered, each. To forget one costs at most a needless call.
	memory = 1 << 14
)

func newMemory[V any]() *lru.Cache[string, V] {
	cache, _ := lru.New[string, V](memory) // which fails only for a size below 1
	return cache
}

// remember returns the value for a key, which is made if there is none.
func remember[V any](in *lru.Cache[string, V], key string, create func() V) V {
	v, ok := in.Get(key)
	if !ok {
		v = create()
		if first, ok, _ := in.PeekOrAdd(key, v); ok {
			return first
		}
	}
	return v
}

// A dispatcher takes in interactions from every source, and gives each that is new a
// goroutine of its own.
type dispatcher struct {
	*Bot
	*membership
	handler    chat.Handler
	commandIDs map[string]string
	seen       *lru.Cache[string, struct{}]      // by interaction
	allowances *lru.Cache[string, *rate.Limiter] // by user
	lookups    *lru.Cache[string, lookup]

	// Work outlives Run's context, so that shutdown finishes it.
	handling, sending         context.Context
	stopHandling, stopSending context.CancelFunc
	wg                        sync.WaitGroup

	mu       sync.Mutex
	closed   bool
	inFlight int
}

func newDispatcher(b *Bot, h chat.Handler, commandIDs map[string]string, servers *membership) *dispatcher {
	d := &dispatcher{
		Bot: b, membership: servers, handler: h, commandIDs: commandIDs,
		seen: newMemory[struct{}](), allowances: newMemory[*rate.Limiter](), lookups: newMemory[lookup](),
	}
	d.handling, d.stopHandling = context.WithCancel(context.Background())
	d.sending, d.stopSending = context.WithCancel(context.Background())
	return d
}

// Interaction takes one from the gateway.
func (d *dispatcher) Interaction(event []byte) {
	if in, err := decode(event); err != nil {
		d.drop(in, err)
	} else {
		d.take(in, nil)
	}
}

// take starts on an interaction without blocking, and reports whether it did.
// If inline is not nil, it gets the first response to send, or nil once that
// has gone by the callback route.
func (d *dispatcher) take(in *interaction, inline chan<- []byte) bool {
	if err := in.check(); err != nil {
		d.drop(in, err)
		return false
	}
	req, integer := in.request()
	req.CommandIDs = d.commandIDs
	d.rest.Clock.Passed(req.Time)
	now := time.Now()

	d.mu.Lock()
	defer d.mu.Unlock()
	if d.closed {
		return false
	}
	if again, _ := d.seen.ContainsOrAdd(req.ID, struct{}{}); again {
		d.count("duplicate")
		return false
	}
	var refusal words.ID
	if d.flooding(req.User, now) {
		refusal = "bot.slowDown"
	} else if d.inFlight >= maxInFlight {
		refusal = "bot.busy"
	}
	d.inFlight++
	d.tokens.hold(in.Token)
	x := &exchange{dispatcher: d, req: req, integer: integer, received: now, inline: inline, hook: webhook{d.Bot, d.app.Load().ID, in.Token, req.Locale}}
	d.wg.Go(func() {
		growStack()
		d.count(x.answer(in, refusal))
		d.mu.Lock()
		d.inFlight--
		d.mu.Unlock()
	})
	return true
}

// growStack gives a new goroutine the stack that a move needs, while there is
// little on it to copy. Doubling it along the way costs a twentieth of a click.
//
//go:noinline
func growStack() {
	var room [40 << 10]byte
	runtime.KeepAlive(&room)
}

// drop records an interaction that cannot be answered.
func (b *Bot) drop(in *interaction, cause error) {
	b.count("unreadable")
	b.log.Warn("dropped an interaction that could not be read", "interaction", in.ID, "error", cause)
}

func (b *Bot) count(outcome string) { b.outcomes.WithLabelValues(outcome).Inc() }

// flooding reports whether user is over the limit, and otherwise charges them for one action.
func (d *dispatcher) flooding(user string, now time.Time) bool {
	return !remember(d.allowances, user, func() *rate.Limiter { return rate.NewLimiter(floodRate, floodBurst) }).AllowN(now, 1)
}

// drain refuses new work and waits for what is in flight. Handlers that take
// too long are cancelled, and have a moment more to say so to their players.
func (d *dispatcher) drain() {
	d.mu.Lock()
	d.closed = true
	d.mu.Unlock()
	defer d.stopSending()
	defer d.stopHandling()
	defer time.AfterFunc(drainTime, d.stopHandling).Stop()

	done := make(chan struct{})
	go func() {
		d.wg.Wait()
		close(done)
	}()
	select {
	case <-done:
	case <-time.After(drainTime + discordgo.InteractionDeadline):
		d.log.Warn("shutting down with interactions unfinished")
	}
}
