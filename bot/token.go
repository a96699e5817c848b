package bot

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

	"leapfrog/internal/chat"
	"leapfrog/internal/wait"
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
	answering sync.Map // by token, a channel that is closed once the direct answer is out
	uses      *lru.Cache[string, *use]
}

type use struct {
	followUps atomic.Int32
	dead      atomic.Bool
}

func newTokens() *tokens { return &tokens{uses: newMemory[*use]()} }

func (t *tokens) of(token string) *use {
	return remember(t.uses, token, func() *use { return new(use) })
}

// hold keeps others off a token until [tokens.release]. A handler commits before
// its reply is sent, so a job can have the token before Discord has an answer.
func (t *tokens) hold(token string) { t.answering.LoadOrStore(token, make(chan struct{})) }

// release lets others use a token after lag. It may be repeated.
func (t *tokens) release(token string, lag time.Duration) {
	if lag > 0 {
		time.AfterFunc(lag, func() { t.release(token, 0) })
	} else if done, held := t.answering.LoadAndDelete(token); held {
		close(done.(chan struct{}))
	}
}

// await waits until a token of the given age should work, or says that it will not.
func (t *tokens) await(ctx context.Context, token string, age time.Duration) error {
	lag := answerLag - max(age, 0)
	if done, held := t.answering.Load(token); held {
		select {
		case <-done.(chan struct{}):
			lag = 0
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	if u, known := t.uses.Get(token); known && u.dead.Load() {
		return errDeadToken
	}
	wait.For(ctx, lag)
	return ctx.Err()
}
