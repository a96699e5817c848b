package rest

import (
	"context"
	"fmt"
	"maps"
	"net/http"
	"strconv"
	"strings"
	"time"

	"leapfrog/internal/wait"
)

const (
	// longWait is more than any of Discord's ordinary limits asks for.
	longWait      = 10 * time.Second
	sharedAddress = "Discord may have blocked this machine's address, which a host may share with other people's bots; wait, or move to an address of your own"

	globalBucket = "global"
)

// admit waits until c may be sent, or fails at once if ctx would end first.
func (r *Client) admit(ctx context.Context, c *Call) error {
	for {
		pause := r.closedFor(c)
		if end, ok := ctx.Deadline(); ok && pause > 0 && pause > time.Until(end) {
			return rateLimited(c, pause)
		}
		if !wait.For(ctx, pause) || c.Token != "" {
			return ctx.Err() // calls on an interaction's token are outside the global limit
		}
		if r.Revoked.Err() != nil {
			return ErrBadToken
		}
		// A bucket may have been spent while the call stood in the queue.
		if err := r.queue.await(ctx); err != nil || r.closedFor(c) <= 0 {
			return err
		}
	}
}

// closedFor returns how long Discord has told c to wait.
func (r *Client) closedFor(c *Call) time.Duration {
	r.mu.Lock()
	defer r.mu.Unlock()
	pause := time.Until(r.closed[c.Bucket])
	if c.Token == "" {
		pause = max(pause, time.Until(r.closed[globalBucket]))
	}
	return pause
}

func rateLimited(c *Call, pause time.Duration) error {
	if pause > longWait && c.Method == http.MethodGet {
		return fmt.Errorf("rate limited for another %v: %s", pause.Round(time.Second), sharedAddress)
	}
	return fmt.Errorf("rate limited by Discord for another %v", pause.Round(time.Millisecond))
}

// obey keeps to a 429, and logs one so long that the bot would seem to hang.
func (r *Client) obey(c *Call, code int, pause time.Duration, global bool) {
	added := r.shut(c.Bucket, pause)
	if global {
		added = r.shut(globalBucket, pause)
	}
	if added <= longWait {
		return
	}
	cause := sharedAddress
	if code != 0 && !global {
		cause = "Discord's limit with code " + strconv.Itoa(code)
	}
	route := c.Path
	if c.Token != "" {
		route = strings.ReplaceAll(route, c.Token, "[token]")
	}
	r.log.Warn("rate limited for a long time", "wait", pause.Round(time.Second), "call", c.Method+" "+route, "likely_cause", cause)
}

// shut closes a bucket for a while, and returns how much that adds to its wait.
// It forgets the buckets that have reopened.
func (r *Client) shut(bucket string, pause time.Duration) time.Duration {
	now := time.Now()
	r.mu.Lock()
	defer r.mu.Unlock()
	maps.DeleteFunc(r.closed, func(_ string, t time.Time) bool { return t.Before(now) })
	added := pause - max(r.closed[bucket].Sub(now), 0)
	if added > 0 {
		r.closed[bucket] = now.Add(pause)
	}
	return added
}

// seconds reads a header's value; a missing one is 0.
func seconds(header string) time.Duration {
	s, _ := strconv.ParseFloat(header, 64)
	return time.Duration(s * float64(time.Second))
}
