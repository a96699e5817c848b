package rest

import (
	"context"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"leapfrog/internal/chat"
	"leapfrog/internal/wait"
)

const (
	// Discord allows a bot 50 calls a second. Five of these windows hold 50, and
	// span 1.15 s, which leaves room for calls that are held up on their way.
	callBudget = "discord-rest"
	callLimit  = 10
	callWindow = 230 * time.Millisecond
	// reserve is the part of the limit that only [chat.OnTime] may spend, so that
	// it need not race other replicas' backlogs. The rest is 39 calls a second.
	reserve = 1
	// A crowded lane takes a handful of calls at once if the budget was slow to
	// answer, so that a distant store does not set the pace.
	handful    = 3
	slowAnswer = callWindow / callLimit / 2

	// The busy budget is a signal between replicas. One whose calls have to wait
	// takes busyWeight of it, and for busyWindow that leaves nothing for
	// [chat.Last], which must take 1 under a limit of busyWeight.
	busyBudget = "discord-busy"
	busyWeight = 1000
	busyWindow = time.Second

	// yield is how long a lane stands aside for a more urgent one before it looks again.
	yield = callWindow / 8
)

// A queue shares out the calls made with the bot's token: the most urgent first,
// and those of one urgency in order of arrival.
type queue struct {
	budget  *Budget
	lanes   [chat.Last + 1]lane
	signals *rate.Limiter // of saying that this process is busy
}

type lane struct {
	waiting atomic.Int64
	head    chan struct{} // held by the one caller who asks the budget

	// The head alone touches these, which tell of the last grant.
	taken time.Time
	slow  bool
	spare int // calls left of it, good for a yield
}

func newQueue(b *Budget) *queue {
	q := &queue{budget: b, signals: rate.NewLimiter(rate.Every(busyWindow/2), 1)}
	for i := range q.lanes {
		q.lanes[i].head = make(chan struct{}, 1)
	}
	return q
}

// await blocks until one call of ctx's urgency may be made, or ctx ends.
func (q *queue) await(ctx context.Context) error {
	urgency := min(max(chat.UrgencyOf(ctx), chat.OnTime), chat.Last)
	l := &q.lanes[urgency]
	l.waiting.Add(1)
	defer l.waiting.Add(-1)
	select {
	case l.head <- struct{}{}:
		defer func() { <-l.head }()
	case <-ctx.Done():
		return ctx.Err()
	}
	for {
		pause := q.take(ctx, urgency)
		if !wait.For(ctx, pause) || pause <= 0 {
			return ctx.Err()
		}
	}
}

// take spends one call and returns 0, or returns how long to wait before asking again.
func (q *queue) take(ctx context.Context, urgency chat.Urgency) time.Duration {
	for higher := range urgency {
		if q.lanes[higher].waiting.Load() > 0 {
			return yield
		}
	}
	l := &q.lanes[urgency]
	if l.spare > 0 && time.Since(l.taken) < yield {
		l.spare--
		return 0
	}
	if urgency == chat.Last {
		if pause := q.budget.Take(ctx, busyBudget, 1, busyWeight, busyWindow); pause > 0 {
			return pause
		}
	}
	n, limit := 1, callLimit
	if urgency != chat.OnTime {
		limit -= reserve
		if l.slow && l.waiting.Load() >= handful {
			n = handful
		}
	}
	asked := time.Now()
	pause := q.budget.Take(ctx, callBudget, n, limit, callWindow)
	if pause <= 0 {
		l.taken, l.slow, l.spare = time.Now(), time.Since(asked) > slowAnswer, n-1
		return 0
	}
	if urgency != chat.Last && q.signals.Allow() {
		q.budget.Take(ctx, busyBudget, busyWeight, busyWeight*busyWeight, busyWindow)
	}
	return max(pause-time.Since(asked), time.Millisecond)
}
