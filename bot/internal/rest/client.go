// Package rest calls Discord's REST API within its rate limits, and keeps
// Discord's time. It stands in for discordgo's client, which makes all reply
// edits queue behind one lock, keeps a bucket per interaction for ever, sleeps
// through cancellation and prints tokens in its errors.
package rest

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"leapfrog/internal/wait"
)

const (
	userAgent = "DiscordBot (https://github.com/bwmarrin/discordgo, " + discordgo.VERSION + ") Leapfrog"

	patience   = 5 * time.Second
	maxTries   = 4
	retryPause = 100 * time.Millisecond
)

// Config holds a client's settings. Only Take and Metrics may be nil.
type Config struct {
	URL, Token string
	Take       Take // the budget that the bot's processes share
	Log        *slog.Logger
	Metrics    prometheus.Registerer
}

// A Client calls Discord's REST API. It is safe for concurrent use.
type Client struct {
	Transport *http.Transport // may be changed before the first call
	Clock     *Clock
	Revoked   context.Context // ends once Discord has rejected the token

	base, token string
	log         *slog.Logger
	requests    *prometheus.CounterVec
	queue       *queue
	revoke      context.CancelFunc

	mu     sync.Mutex
	closed map[string]time.Time // spent rate-limit buckets, and when they reopen
}

// New returns a client that has not yet called Discord.
func New(cfg Config) *Client {
	r := &Client{
		Clock: newClock(),
		base:  strings.TrimRight(cfg.URL, "/") + "/api/v10", token: cfg.Token, log: cfg.Log,
		queue: newQueue(NewBudget(cfg.Take, cfg.Log)), closed: map[string]time.Time{},
		requests: promauto.With(cfg.Metrics).NewCounterVec(prometheus.CounterOpts{
			Name: "leapfrog_discord_requests_total", Help: "REST calls, by HTTP status; 0 is no response.",
		}, []string{"status"}),
		Transport: &http.Transport{
			Proxy:               http.ProxyFromEnvironment,
			DialContext:         (&net.Dialer{Timeout: 10 * time.Second}).DialContext,
			TLSHandshakeTimeout: 10 * time.Second,
			MaxIdleConnsPerHost: 256,
			WriteBufferSize:     16 << 10, // a board leaves in one write
			IdleConnTimeout:     time.Minute,
			// A dead HTTP/2 connection would otherwise swallow every call.
			ForceAttemptHTTP2: true,
			HTTP2:             &http.HTTP2Config{SendPingTimeout: 10 * time.Second, PingTimeout: 5 * time.Second},
		},
	}
	r.Revoked, r.revoke = context.WithCancel(context.Background())
	return r
}

// A Call is one request, over all of its tries.
type Call struct {
	Method   string // by default, GET
	Path     string
	Body     Body
	Token    string        // the interaction token in Path; without one, the bot's token is sent
	Bucket   string        // calls that share a rate limit; by default, method and path
	Reason   string        // for the server's audit log
	Patience time.Duration // for the first try, doubling after; by default, 5 s
	Once     bool          // never repeat a try that may have taken effect

	Unsure bool // set by [Client.Do]: a failed try may have taken effect
}

// Fetch makes a call and decodes its result.
func Fetch[T any](ctx context.Context, r *Client, c *Call) (v T, err error) {
	data, err := r.Do(ctx, c)
	if err != nil {
		return v, err
	}
	if err := json.Unmarshal(data, &v); err != nil {
		return v, fmt.Errorf("read Discord's answer: %w", err)
	}
	return v, nil
}

// Do makes a call, waiting out rate limits and retrying what may yet work. Its
// errors hold no token.
func (r *Client) Do(ctx context.Context, c *Call) ([]byte, error) {
	c.Method = cmp.Or(c.Method, http.MethodGet)
	c.Bucket = cmp.Or(c.Bucket, c.Method+c.Path)
	if c.Patience == 0 || c.Body.Multipart() {
		c.Patience = patience
	}
	for try := 1; ; try++ {
		if err := r.admit(ctx, c); err != nil {
			return nil, err
		}
		data, err := r.try(ctx, c, c.Patience<<(try-1))
		status := Status(err)
		switch {
		case err == nil:
			return data, nil
		case status == http.StatusUnauthorized && c.Token == "":
			r.revoke()
			return nil, ErrBadToken
		case limited(err), status == http.StatusServiceUnavailable, neverSent(err):
		case status == 0, status == http.StatusRequestTimeout, status >= http.StatusInternalServerError:
			c.Unsure = true
		default:
			return nil, err
		}
		if try == maxTries || c.Once && c.Unsure || !wait.For(ctx, wait.Backoff(retryPause, try)) {
			return nil, err
		}
	}
}

func neverSent(err error) bool {
	e, ok := errors.AsType[*net.OpError](err)
	return ok && (e.Op == "dial" || e.Op == "proxyconnect")
}

func (r *Client) try(ctx context.Context, c *Call, timeout time.Duration) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	req, err := http.NewRequestWithContext(ctx, c.Method, r.base+c.Path, bytes.NewReader(c.Body.Data))
	if err != nil {
		return nil, withoutURL(err)
	}
	req.Header.Set("User-Agent", userAgent)
	if c.Body.Data != nil {
		req.Header.Set("Content-Type", c.Body.Type)
	}
	if c.Reason != "" {
		req.Header.Set("X-Audit-Log-Reason", url.PathEscape(c.Reason))
	}
	secret := c.Token
	if secret == "" {
		secret = r.token
		req.Header.Set("Authorization", "Bot "+r.token)
	}
	sent := time.Now()
	resp, err := (&http.Client{Transport: r.Transport}).Do(req)
	if err != nil {
		r.requests.WithLabelValues("0").Inc()
		return nil, withoutURL(err)
	}
	defer resp.Body.Close()
	r.requests.WithLabelValues(strconv.Itoa(resp.StatusCode)).Inc()
	// An error page may be a proxy's own, by a clock of its own.
	if date, err := http.ParseTime(resp.Header.Get("Date")); err == nil && resp.StatusCode < http.StatusMultipleChoices {
		r.Clock.sawDate(date, sent)
	}
	if resp.Header.Get("X-Ratelimit-Remaining") == "0" {
		r.shut(c.Bucket, seconds(resp.Header.Get("X-Ratelimit-Reset-After")))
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
		pause := time.Duration(refusal.RetryAfter * float64(time.Second))
		if pause <= 0 {
			pause = max(seconds(resp.Header.Get("Retry-After")), time.Second)
		}
		// A page comes from Cloudflare, which blocks the whole address.
		r.obey(c, refusal.Code, pause, refusal.Global || page)
	}
	return nil, refusal
}

// withoutURL drops the address from err, as it may hold an interaction token.
func withoutURL(err error) error {
	if e, ok := errors.AsType[*url.Error](err); ok {
		err = e.Err
	}
	return fmt.Errorf("reach Discord: %w", err)
}
