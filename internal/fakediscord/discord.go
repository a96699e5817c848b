package fakediscord

import (
	"cmp"
	"crypto/ed25519"
	"crypto/rand"
	"encoding/base64"
	"encoding/hex"
	"fmt"
	"net/http"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"leapfrog/internal/testkit"
)

const (
	discordEpoch = 1420070400000
	appID        = "1100000000000000001"

	// tokenPrefix starts every interaction token, as it does Discord's.
	tokenPrefix = "aW50ZXJhY3Rpb246"

	// patience bounds every wait for the bot: longer than its slowest handler.
	patience = 40 * time.Second
)

// Config adjusts the fake. The zero value is Discord as a small bot meets it.
type Config struct {
	Shards         int           // advised by /gateway/bot; default 1
	MaxConcurrency int           // identifies in each window; default 1
	IdentifyWindow time.Duration // default 5 s
	IdentifiesUsed int           // of the day's 1,000
	Heartbeat      time.Duration // default 41.25 s

	// Skew is how far Discord's clock is ahead of this machine's.
	Skew time.Duration
	// AppID is the application's id, for a test with two of them.
	AppID string
	// NoUserInstall turns user install off on the portal's Installation page.
	NoUserInstall bool
	// RefuseV2 refuses every message that uses Components V2, as if its rules had changed.
	RefuseV2 bool

	// AllowMissed stops an unanswered interaction from being a violation, for
	// tests that kill the bot or cut its connection.
	AllowMissed bool
	// SkipSpec ignores DISCORD_OPENAPI, which is too slow for a benchmark.
	SkipSpec bool
	// Network, if set, is served in place of loopback, for a test on a simulated clock.
	Network *testkit.Network
}

// A Discord is a running fake. Its methods, and those of everything that it
// returns, may be called concurrently; but those that say they fail the test
// belong on the test's goroutine.
type Discord struct {
	URL       string // the value for DISCORD_API_URL
	Token     string // the bot's token
	PublicKey string // in hex, to verify HTTP interactions
	AppID     string

	t      testing.TB
	cfg    Config
	spec   *spec // nil without DISCORD_OPENAPI
	key    ed25519.PrivateKey
	client *http.Client
	done   chan struct{}
	wg     sync.WaitGroup

	mu         sync.Mutex
	ahead      time.Duration // how far Advance has moved the clock
	skew       time.Duration
	lastID     uint64
	revoked    bool
	violations []string
	calls      map[Route]int
	refusals   map[int]int
	refused    []string
	pings      []string
	rewrite    func([]byte) []byte
	faults     []*Fault
	buckets    map[string]*bucket
	globalUse  []time.Time
	invalid    []time.Time // of the responses that count towards a ban

	self         *User // the bot
	servers      []*Server
	serverByID   map[string]*Server
	userByID     map[string]*User
	channels     map[string]*Channel
	users        map[string]*User
	messages     map[string]*message
	interactions map[string]*record   // by token
	commands     map[string][]command // by server; "" is global
	creates      map[string]int       // commands created today, by server

	endpoints []string
	gateway
}

// New starts a fake that lives until the test ends, and then fails the test if
// there were violations. If the variable DISCORD_OPENAPI names Discord's
// OpenAPI file, request bodies must also match that.
func New(t testing.TB, cfg Config) *Discord {
	t.Helper()
	cfg.Shards, cfg.MaxConcurrency = max(cfg.Shards, 1), max(cfg.MaxConcurrency, 1)
	cfg.IdentifyWindow = cmp.Or(cfg.IdentifyWindow, 5*time.Second)
	cfg.AppID = cmp.Or(cfg.AppID, appID)
	public, private, err := ed25519.GenerateKey(nil)
	if err != nil {
		t.Fatal(err)
	}
	d := &Discord{
		Token:     base64.RawStdEncoding.EncodeToString([]byte(cfg.AppID)) + ".Gfake0." + (rand.Text() + rand.Text())[:38],
		PublicKey: hex.EncodeToString(public), AppID: cfg.AppID,
		t: t, cfg: cfg, skew: cfg.Skew, key: private, done: make(chan struct{}),
		client: &http.Client{
			Timeout: deadline, Transport: &http.Transport{DialContext: cfg.Network.Dial, MaxIdleConnsPerHost: 256},
			CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
		},
		calls: map[Route]int{}, refusals: map[int]int{}, buckets: map[string]*bucket{},
		serverByID: map[string]*Server{}, userByID: map[string]*User{},
		channels: map[string]*Channel{}, users: map[string]*User{}, messages: map[string]*message{},
		interactions: map[string]*record{}, commands: map[string][]command{}, creates: map[string]int{},
		gateway: gateway{
			conns: map[*conn]bool{}, sessions: map[string]*session{}, identified: map[int]time.Time{},
			startsLeft: dailyStarts - cfg.IdentifiesUsed, startsReset: time.Now().Add(cfg.Skew + day),
		},
	}
	// A new application's bot has the application's id.
	d.self = &User{ID: cfg.AppID, Name: "Leapfrog", d: d, isBot: true}
	d.userByID[d.self.ID] = d.self
	if path := os.Getenv("DISCORD_OPENAPI"); path != "" && !cfg.SkipSpec {
		if d.spec, err = loadSpec(path); err != nil {
			t.Fatalf("DISCORD_OPENAPI: %v", err)
		}
	}
	server := cfg.Network.Server(d.routes())
	d.URL = "http://" + server.Listener.Addr().String()
	resumes := cfg.Network.Server(http.HandlerFunc(d.serveGateway))
	d.resumeHost = resumes.Listener.Addr().String()
	server.Start()
	resumes.Start()
	t.Cleanup(func() {
		violations := d.Violations()
		d.mu.Lock()
		close(d.done)
		d.mu.Unlock()
		d.DropGateway()
		server.CloseClientConnections()
		server.Close()
		resumes.Close()
		d.wg.Wait()
		d.client.CloseIdleConnections()
		for _, v := range violations[:min(len(violations), 20)] {
			t.Errorf("fake Discord (%d violations): %s", len(violations), v)
		}
	})
	return d
}

// Env returns the settings that point a bot's process at the fake.
func (d *Discord) Env() []string {
	return []string{"DISCORD_TOKEN=" + d.Token, "DISCORD_API_URL=" + d.URL}
}

// Client returns an HTTP client that sends every request to the fake, whatever
// its host: the way to point a plain discordgo session at it.
func (d *Discord) Client() *http.Client {
	return &http.Client{Transport: redirect{strings.TrimPrefix(d.URL, "http://"), d.client.Transport}}
}

type redirect struct {
	host string
	next http.RoundTripper
}

func (r redirect) RoundTrip(req *http.Request) (*http.Response, error) {
	req = req.Clone(req.Context())
	req.URL.Scheme, req.URL.Host, req.Host = "http", r.host, r.host
	return r.next.RoundTrip(req)
}

// Violations returns the rules broken since the last call. Those returned no
// longer fail the test.
func (d *Discord) Violations() []string {
	d.mu.Lock()
	defer d.mu.Unlock()
	for _, r := range d.interactions {
		if r.response == 0 && !r.excused && !d.cfg.AllowMissed && d.now().Sub(r.created) > deadline {
			r.excused = true
			d.violate("%s was not answered within 3 s", r.what)
		}
	}
	v := d.violations
	d.violations = nil
	return v
}

func (d *Discord) violate(format string, args ...any) {
	d.violations = append(d.violations, fmt.Sprintf(format, args...))
}

// Leaks reports whether text, such as a log, holds the bot's token or any interaction's.
func (d *Discord) Leaks(text string) bool {
	return strings.Contains(text, d.Token[strings.LastIndex(d.Token, "."):]) || strings.Contains(text, tokenPrefix)
}

// Calls counts the requests made to a route, refused ones included.
func (d *Discord) Calls(r Route) int {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.calls[r]
}

// Refusals counts the responses with one of Discord's error codes, or with an
// HTTP status that has none, such as 429.
func (d *Discord) Refusals(code int) int {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.refusals[code]
}

// Refused describes each call that was refused, other than by an injected fault.
// It stays empty while the bot makes no call that is sure to fail.
func (d *Discord) Refused() []string {
	d.mu.Lock()
	defer d.mu.Unlock()
	return slices.Clone(d.refused)
}

// Pings lists the mention of each user and role notified so far, in order.
func (d *Discord) Pings() []string {
	d.mu.Lock()
	defer d.mu.Unlock()
	return slices.Clone(d.pings)
}

// Advance ages everything by dt: tokens, nonces, rate limits and sessions. The
// clock that the bot can read does not move, so it cannot foresee any of that.
func (d *Discord) Advance(dt time.Duration) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.ahead += dt
}

// Leap moves Discord's clock forward by dt, which also ages everything. The bot
// sees that in the next interaction's id, or the next response's Date header.
func (d *Discord) Leap(dt time.Duration) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.skew += dt
}

// Now returns the time on Discord's clock.
func (d *Discord) Now() time.Time {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.clock().Round(0)
}

// clock is the time that the bot is shown, and now the time by which things age.
func (d *Discord) clock() time.Time { return time.Now().Add(d.skew) }
func (d *Discord) now() time.Time   { return d.clock().Add(d.ahead) }

// RevokeToken resets the bot's token, so that every use of it is refused.
func (d *Discord) RevokeToken() {
	d.mu.Lock()
	d.revoked = true
	d.mu.Unlock()
	d.CloseGateway(closeBadToken)
}

func (d *Discord) newID() string {
	d.lastID = max(d.lastID+1, uint64(d.clock().UnixMilli()-discordEpoch)<<22)
	return strconv.FormatUint(d.lastID, 10)
}

// Until waits for ok to hold, or fails the test, saying what it waited for.
func (d *Discord) Until(what string, ok func() bool) {
	d.t.Helper()
	if !poll(ok) {
		d.t.Fatalf("fake Discord: gave up waiting for %s", what)
	}
}

func poll(ok func() bool) bool {
	for end := time.Now().Add(patience); !ok(); time.Sleep(2 * time.Millisecond) {
		if time.Now().After(end) {
			return false
		}
	}
	time.Sleep(time.Nanosecond) // on a simulated clock, this lets whatever is under way settle
	return true
}

// Commands lists the names of the commands that a server's members see, sorted,
// or with nil those in a DM. A command registered in both scopes shows twice.
func (d *Discord) Commands(s *Server) []string {
	d.mu.Lock()
	defer d.mu.Unlock()
	var names []string
	for _, c := range d.commandsIn(s) {
		names = append(names, c.Name)
	}
	slices.Sort(names)
	return names
}

func (d *Discord) commandsIn(s *Server) []command {
	var list []command
	context := contextBotDM
	if s != nil {
		list, context = slices.Clone(d.commands[s.ID]), contextServer
	}
	for _, c := range d.commands[""] {
		if c.Contexts == nil || slices.Contains(c.Contexts, context) {
			list = append(list, c)
		}
	}
	return list
}

// Network returns the network that the fake is on.
func (d *Discord) Network() *testkit.Network { return d.cfg.Network }
