package bot

import (
	"context"
	"sync"
	"time"

	"github.com/bwmarrin/discordgo"

	"leapfrog/internal/chat"
	"leapfrog/internal/words"
)

const (
	// A player may act floodBurst times at once and floodRate times a second
	// after that, about twice what the fastest thumb manages.
	floodBurst = 60
	floodRate  = 15

	maxInFlight = 4096
)

// A dispatcher takes in interactions from every source, and gives each that is new a
// goroutine of its own.
type dispatcher struct {
	*Bot
	handler    chat.Handler
	commandIDs map[string]string
	members    *membership

	// Work outlives Run's context, so that shutdown finishes it.
	handling, sending         context.Context
	stopHandling, stopSending context.CancelFunc
	wg                        sync.WaitGroup

	mu       sync.Mutex
	closed   bool
	inFlight int
	seen     recent[struct{}]  // by interaction
	paidUp   recent[time.Time] // by user: when their allowance is whole again
	lookups  recent[lookup]
}

func newDispatcher(b *Bot, h chat.Handler, commandIDs map[string]string, members *membership) *dispatcher {
	d := &dispatcher{Bot: b, handler: h, commandIDs: commandIDs, members: members}
	d.handling, d.stopHandling = context.WithCancel(context.Background())
	d.sending, d.stopSending = context.WithCancel(context.Background())
	return d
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
	d.clock.passed(req.Time)
	now := time.Now()

	d.mu.Lock()
	defer d.mu.Unlock()
	if d.closed {
		return false
	}
	if _, again := d.seen.get(req.ID); again {
		d.count("duplicate")
		return false
	}
	d.seen.put(req.ID, struct{}{}, now)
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
		d.count(x.answer(in, refusal))
		d.mu.Lock()
		d.inFlight--
		d.mu.Unlock()
	})
	return true
}

// drop records an interaction that cannot be answered.
func (b *Bot) drop(in *interaction, cause error) {
	b.count("unreadable")
	b.log.Warn("dropped an interaction that could not be read", "interaction", in.ID, "error", cause)
}

func (b *Bot) count(outcome string) { b.metrics.interactions.WithLabelValues(outcome).Inc() }

// flooding reports whether user is over the limit, and otherwise charges them for one action.
func (d *dispatcher) flooding(user string, now time.Time) bool {
	const cost = time.Second / floodRate
	paidUp, _ := d.paidUp.get(user)
	debt := max(paidUp.Sub(now), 0) + cost
	if debt > floodBurst*cost {
		return true
	}
	d.paidUp.put(user, now.Add(debt), now)
	return false
}

// drain refuses new work and waits for what is in flight. Handlers that take
// too long are cancelled, and have a moment more to say so to their players.
func (d *dispatcher) drain() {
	d.mu.Lock()
	d.closed = true
	d.mu.Unlock()
	defer d.stopSending()
	defer d.stopHandling()
	defer time.AfterFunc(d.timing.drain, d.stopHandling).Stop()

	done := make(chan struct{})
	go func() {
		d.wg.Wait()
		close(done)
	}()
	select {
	case <-done:
	case <-time.After(d.timing.drain + discordgo.InteractionDeadline):
		d.log.Warn("shutting down with interactions unfinished")
	}
}
