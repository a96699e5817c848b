package bot

import (
	"context"
	"fmt"
	"sync"
	"time"

	"leapfrog/internal/chat"
)

const (
	tokenLife = 15*time.Minute - 30*time.Second // with room for a slow call

	// maxFollowUps is Discord's limit where only a user has installed the
	// application. A token does not say so, and the bot keeps to it everywhere.
	maxFollowUps = 5

	// answerLag is how long Discord may take to have a first response that this
	// process did not see it accept: one sent inline, or by another replica.
	answerLag = 300 * time.Millisecond
)

var (
	errDeadToken = fmt.Errorf("%w: no live token reaches it", chat.ErrUnreachable)
	errNoMore    = fmt.Errorf("%w: the token has had its %d follow-ups", chat.ErrUnreachable, maxFollowUps)
)

// tokens is what this process knows of interaction tokens, so that it makes no
// call with one too early, too often or after Discord has refused it.
type tokens struct {
	mu        sync.Mutex
	answering map[string]chan struct{} // closed once the direct answer is out
	usable    recent[time.Time]        // from when, of those just answered
	followUps recent[int]
	dead      recent[struct{}]
}

func newTokens() *tokens {
	return &tokens{
		answering: map[string]chan struct{}{}, usable: recent[time.Time]{life: answerLag},
		followUps: recent[int]{life: tokenLife}, dead: recent[struct{}]{life: tokenLife},
	}
}

// hold keeps others off a token until [tokens.release]. A handler commits before
// its reply is sent, so a job can have the token before Discord has an answer.
func (t *tokens) hold(token string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.answering[token] == nil {
		t.answering[token] = make(chan struct{})
	}
}

// release lets others use a token after lag. It may be repeated.
func (t *tokens) release(token string, lag time.Duration) {
	now := time.Now()
	t.mu.Lock()
	defer t.mu.Unlock()
	if done := t.answering[token]; done != nil {
		t.usable.put(token, now.Add(lag), now)
		delete(t.answering, token)
		close(done)
	}
}

// await waits until a token of the given age should work, or says that it will not.
func (t *tokens) await(ctx context.Context, token string, age time.Duration) error {
	from := time.Now().Add(answerLag - max(age, 0))
	t.mu.Lock()
	done := t.answering[token]
	t.mu.Unlock()
	if done != nil {
		select {
		case <-done:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	t.mu.Lock()
	_, dead := t.dead.get(token)
	if known, ok := t.usable.get(token); ok {
		from = known
	}
	t.mu.Unlock()
	if dead {
		return errDeadToken
	}
	return sleep(ctx, time.Until(from))
}

func (t *tokens) bury(token string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.dead.put(token, struct{}{}, time.Now())
}

// spend counts n more follow-ups, or fewer, and reports whether any was left before.
func (t *tokens) spend(token string, n int) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	spent, _ := t.followUps.get(token)
	t.followUps.put(token, min(spent+n, maxFollowUps), time.Now())
	return spent < maxFollowUps
}
