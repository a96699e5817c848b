package bot

import (
	"context"
	"sync"
	"time"

	"github.com/bwmarrin/discordgo"

	"leapfrog/internal/chat"
)

const (
	// A player may act floodBurst times at once and floodRate times a second
	// after that, about twice what the fastest thumb manages.
	floodBurst = 60
	floodRate  = 15

	maxInFlight = 4096

	// memory is the least time for which interactions and players are remembered.
	memory = 30 * time.Second

	slowDownText = "Slow down a little: that one was skipped. Try again in a few seconds."
	busyText     = "The bot is very busy: that one was skipped. Try again in a moment."
)

// A desk takes in interactions from every source, and gives each that is new a
// goroutine of its own.
type desk struct {
	*Bot
	handler    chat.Handler
	commandIDs map[string]string

	// Work outlives Run's context, so that shutdown finishes it.
	handling, sending         context.Context
	stopHandling, stopSending context.CancelFunc
	wg                        sync.WaitGroup

	mu       sync.Mutex
	closed   bool
	inFlight int
	seen     recent[struct{}]  // by interaction
	paidUp   recent[time.Time] // by user: when their allowance is whole again
}

func newDesk(b *Bot, h chat.Handler, commandIDs map[string]string) *desk {
	d := &desk{Bot: b, handler: h, commandIDs: commandIDs}
	d.handling, d.stopHandling = context.WithCancel(context.Background())
	d.sending, d.stopSending = context.WithCancel(context.Background())
	return d
}

// take starts on an interaction without blocking, and reports whether it did.
// If inline is not nil, it gets the first response to send, or nil once that
// has gone by the callback route.
func (d *desk) take(i *discordgo.Interaction, inline chan<- []byte) bool {
	req, integer, ok := translate(i)
	if !ok {
		d.count("unreadable")
		d.log.Warn("dropped an interaction that could not be read")
		return false
	}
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
	refusal := ""
	if d.flooding(req.User, now) {
		refusal = slowDownText
	} else if d.inFlight >= maxInFlight {
		refusal = busyText
	}
	d.inFlight++
	x := &exchange{desk: d, req: req, integer: integer, received: now, inline: inline, hook: webhook{d.rest, i.AppID, i.Token}}
	d.wg.Go(func() {
		d.count(x.answer(refusal))
		d.mu.Lock()
		d.inFlight--
		d.mu.Unlock()
	})
	return true
}

func (d *desk) count(outcome string) { d.metrics.interactions.WithLabelValues(outcome).Inc() }

// flooding reports whether user is over the limit, and otherwise charges them for one action.
func (d *desk) flooding(user string, now time.Time) bool {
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
func (d *desk) drain() {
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

// A recent is a map that forgets an entry some time after it is [memory] old.
type recent[V any] struct {
	young, old map[string]V
	turned     time.Time
}

func (r *recent[V]) get(key string) (V, bool) {
	v, ok := r.young[key]
	if !ok {
		v, ok = r.old[key]
	}
	return v, ok
}

func (r *recent[V]) put(key string, v V, now time.Time) {
	if now.Sub(r.turned) >= memory {
		r.young, r.old, r.turned = map[string]V{}, r.young, now
	}
	r.young[key] = v
}
