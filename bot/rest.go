package bot

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"maps"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/bwmarrin/discordgo"
)

const (
	userAgent = "DiscordBot (https://github.com/bwmarrin/discordgo, " + discordgo.VERSION + ") Leapfrog"

	maxTries   = 4
	retryPause = 100 * time.Millisecond

	// longWait is more than any of Discord's ordinary limits asks for.
	longWait      = 10 * time.Second
	sharedAddress = "Discord may have blocked this machine's address, which a host may share with other people's bots; wait, or move to an address of your own"

	globalBucket = "global"
)

var errBadToken = fatalf("Discord rejects DISCORD_TOKEN; get a new one with Reset Token on the Bot page of the developer portal")

// rest calls Discord's REST API. It stands in for discordgo's client, which
// makes all reply edits queue behind one lock, keeps a bucket per interaction
// for ever, sleeps through cancellation and prints tokens in its errors.
type rest struct {
	base, token string
	client      *http.Client
	queue       *queue
	log         *slog.Logger
	clock       *clock
	metrics     *metrics
	timing      *timing

	revoked chan struct{} // closed once Discord has rejected the token
	revoke  func()

	mu     sync.Mutex
	closed map[string]time.Time // spent rate-limit buckets, and when they reopen
}

func newREST(b *Bot) *rest {
	revoked := make(chan struct{})
	return &rest{
		base: strings.TrimRight(b.cfg.APIURL, "/") + "/api/v10", token: b.cfg.Token,
		queue: newQueue(b.budget), log: b.log, clock: b.clock, metrics: b.metrics, timing: &b.timing,
		revoked: revoked, revoke: sync.OnceFunc(func() { close(revoked) }),
		closed: map[string]time.Time{},
		client: &http.Client{Transport: &http.Transport{
			Proxy:               http.ProxyFromEnvironment,
			DialContext:         (&net.Dialer{Timeout: 10 * time.Second}).DialContext,
			TLSHandshakeTimeout: 10 * time.Second,
			MaxIdleConnsPerHost: 256,
			IdleConnTimeout:     time.Minute,
			// A dead HTTP/2 connection would otherwise swallow every call.
			ForceAttemptHTTP2: true,
			HTTP2:             &http.HTTP2Config{SendPingTimeout: 10 * time.Second, PingTimeout: 5 * time.Second},
		}},
	}
}

// A call is one REST request, over all of its tries.
type call struct {
	method, path string
	body         body
	token        string        // the interaction token in path; without one, the bot's token is sent
	bucket       string        // calls that share a rate limit; by default, method and path
	patience     time.Duration // for the first try, doubling after; by default, timing.request
	once         bool          // never repeat a try that may have taken effect

	unsure bool // set by do: a failed try may have taken effect
}

// fetch makes a call and decodes its result.
func fetch[T any](ctx context.Context, r *rest, c *call) (v T, err error) {
	data, err := r.do(ctx, c)
	if err != nil {
		return v, err
	}
	if err := json.Unmarshal(data, &v); err != nil {
		return v, fmt.Errorf("read Discord's answer: %w", err)
	}
	return v, nil
}

// do makes a call, waiting out rate limits and retrying what may yet work. Its
// errors hold no token.
func (r *rest) do(ctx context.Context, c *call) ([]byte, error) {
	if c.bucket == "" {
		c.bucket = c.method + c.path
	}
	if c.patience == 0 || c.body.multipart() {
		c.patience = r.timing.request
	}
	for try := 1; ; try++ {
		if err := r.admit(ctx, c); err != nil {
			return nil, err
		}
		data, err := r.try(ctx, c, c.patience<<(try-1))
		status := statusOf(err)
		switch {
		case err == nil:
			return data, nil
		case status == http.StatusUnauthorized && c.token == "":
			r.revoke()
			return nil, errBadToken
		case limited(err), status == http.StatusServiceUnavailable, neverSent(err):
		case status == 0, status == http.StatusRequestTimeout, status >= http.StatusInternalServerError:
			c.unsure = true
		default:
			return nil, err
		}
		if try == maxTries || c.once && c.unsure || sleep(ctx, backoff(retryPause, try)) != nil {
			return nil, err
		}
	}
}

func neverSent(err error) bool {
	e, ok := errors.AsType[*net.OpError](err)
	return ok && (e.Op == "dial" || e.Op == "proxyconnect")
}

// admit waits until c may be sent, or fails at once if ctx would end first.
func (r *rest) admit(ctx context.Context, c *call) error {
	for {
		wait := r.closedFor(c)
		if end, ok := ctx.Deadline(); ok && wait > 0 && wait > time.Until(end) {
			return rateLimited(c, wait)
		}
		if err := sleep(ctx, wait); err != nil || c.token != "" {
			return err // calls on an interaction's token are outside the global limit
		}
		select {
		case <-r.revoked:
			return errBadToken
		default:
		}
		// A bucket may have been spent while the call stood in the queue.
		if err := r.queue.await(ctx); err != nil || r.closedFor(c) <= 0 {
			return err
		}
	}
}

// closedFor returns how long Discord has told c to wait.
func (r *rest) closedFor(c *call) time.Duration {
	r.mu.Lock()
	defer r.mu.Unlock()
	wait := time.Until(r.closed[c.bucket])
	if c.token == "" {
		wait = max(wait, time.Until(r.closed[globalBucket]))
	}
	return wait
}

func rateLimited(c *call, wait time.Duration) error {
	if wait > longWait && c.method == http.MethodGet {
		return fmt.Errorf("rate limited for another %v: %s", wait.Round(time.Second), sharedAddress)
	}
	return fmt.Errorf("rate limited by Discord for another %v", wait.Round(time.Millisecond))
}

func (r *rest) try(ctx context.Context, c *call, timeout time.Duration) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	req, err := http.NewRequestWithContext(ctx, c.method, r.base+c.path, bytes.NewReader(c.body.data))
	if err != nil {
		return nil, withoutURL(err)
	}
	req.Header.Set("User-Agent", userAgent)
	if c.body.data != nil {
		req.Header.Set("Content-Type", c.body.contentType)
	}
	secret := c.token
	if secret == "" {
		secret = r.token
		req.Header.Set("Authorization", "Bot "+r.token)
	}
	sent := time.Now()
	resp, err := r.client.Do(req)
	if err != nil {
		r.metrics.requests.WithLabelValues("0").Inc()
		return nil, withoutURL(err)
	}
	defer resp.Body.Close()
	r.metrics.requests.WithLabelValues(strconv.Itoa(resp.StatusCode)).Inc()
	// An error page may be a proxy's own, by a clock of its own.
	if date, err := http.ParseTime(resp.Header.Get("Date")); err == nil && resp.StatusCode < http.StatusMultipleChoices {
		r.clock.sawDate(date, sent)
	}
	if resp.Header.Get("X-Ratelimit-Remaining") == "0" {
		r.shut(c.bucket, seconds(resp.Header.Get("X-Ratelimit-Reset-After")))
	}
	if resp.StatusCode == http.StatusNoContent {
		return nil, nil
	}
	data, err := io.ReadAll(io.LimitReader(resp.Body, 8<<20))
	if err != nil || resp.StatusCode < http.StatusMultipleChoices {
		return data, err
	}

	// A proxy's error page need not be JSON, and may quote the request.
	refusal := &apiError{status: resp.StatusCode}
	page := json.Unmarshal(bytes.ReplaceAll(data, []byte(secret), []byte("[token]")), refusal) != nil
	if limited(refusal) {
		wait := time.Duration(refusal.RetryAfter * float64(time.Second))
		if wait <= 0 {
			wait = max(seconds(resp.Header.Get("Retry-After")), time.Second)
		}
		// A page comes from Cloudflare, which blocks the whole address.
		r.obey(c, refusal.Code, wait, refusal.Global || page)
	}
	return nil, refusal
}

// obey keeps to a 429, and logs one so long that the bot would seem to hang.
func (r *rest) obey(c *call, code int, wait time.Duration, global bool) {
	added := r.shut(c.bucket, wait)
	if global {
		added = r.shut(globalBucket, wait)
	}
	if added <= longWait {
		return
	}
	cause := sharedAddress
	if code != 0 && !global {
		cause = "Discord's limit with code " + strconv.Itoa(code)
	}
	route := c.path
	if c.token != "" {
		route = strings.ReplaceAll(route, c.token, "[token]")
	}
	r.log.Warn("rate limited for a long time", "wait", wait.Round(time.Second), "call", c.method+" "+route, "likely_cause", cause)
}

// shut closes a bucket for a while, and returns how much that adds to its wait.
// It forgets the buckets that have reopened.
func (r *rest) shut(bucket string, wait time.Duration) time.Duration {
	now := time.Now()
	r.mu.Lock()
	defer r.mu.Unlock()
	maps.DeleteFunc(r.closed, func(_ string, t time.Time) bool { return t.Before(now) })
	added := wait - max(r.closed[bucket].Sub(now), 0)
	if added > 0 {
		r.closed[bucket] = now.Add(wait)
	}
	return added
}

// seconds reads a header's value; a missing one is 0.
func seconds(header string) time.Duration {
	s, _ := strconv.ParseFloat(header, 64)
	return time.Duration(s * float64(time.Second))
}

// withoutURL drops the address from err, as it may hold an interaction token.
func withoutURL(err error) error {
	if e, ok := errors.AsType[*url.Error](err); ok {
		err = e.Err
	}
	return fmt.Errorf("reach Discord: %w", err)
}
