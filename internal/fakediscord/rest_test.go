package fakediscord

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"mime/multipart"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"
	"time"

	"go.uber.org/goleak"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// A scene is a fake with two commands and a player. The test plays the bot, by hand.
type scene struct {
	*Discord
	t      *testing.T
	ann    *Player
	header http.Header
}

const (
	hi      = `{"content":"hi"}`
	buttons = `"components":[{"type":1,"components":[{"type":2,"style":1,"label":"Go","custom_id":"go"}]}]`
	app     = "/applications/" + appID
)

func newScene(t *testing.T, cfg Config) *scene {
	d := New(t, cfg)
	s := &scene{d, t, d.User("ann").In(d.Server().Channel()), http.Header{
		"Authorization": {"Bot " + d.Token}, "User-Agent": {"DiscordBot (test, 1)"}, "Content-Type": {"application/json"},
	}}
	s.want("PUT", app+"/commands", `[
		{"name":"go","description":"d","options":[{"type":3,"name":"text","description":"d","autocomplete":true,"max_length":9}]},
		{"name":"grid","description":"d","options":[{"type":1,"name":"start","description":"d","options":[
			{"type":4,"name":"size","description":"d","required":true,"min_value":3,"max_value":11},
			{"type":3,"name":"rules","description":"d","choices":[{"name":"Classic","value":"classic"}]}]},
			{"type":1,"name":"two","description":"d","options":[{"type":5,"name":"a","description":"d"},{"type":5,"name":"b","description":"d"}]}]}]`, "200")
	return s
}

// call returns the status, with Discord's code if there is one, and the body.
func (s *scene) call(method, path, body string) (string, []byte) {
	req, err := http.NewRequest(method, s.URL+"/api/v10"+path, strings.NewReader(body))
	if err != nil {
		s.t.Fatal(err)
	}
	req.Header = s.header.Clone()
	resp, err := s.Client().Do(req)
	if err != nil {
		return "no response", nil
	}
	defer resp.Body.Close()
	data, _ := io.ReadAll(resp.Body)
	var refusal struct{ Code int }
	if json.Unmarshal(data, &refusal) == nil && refusal.Code != 0 {
		return fmt.Sprint(resp.StatusCode, "/", refusal.Code), data
	}
	return fmt.Sprint(resp.StatusCode), data
}

// want makes a call, and checks its status and the violations that it adds.
func (s *scene) want(method, path, body, status string, violations ...string) []byte {
	s.t.Helper()
	got, data := s.call(method, path, body)
	if got != status {
		s.t.Errorf("%s %.40s %.80s: got %s %s, want %s", method, path, body, got, data, status)
	}
	s.wantViolations(violations...)
	return data
}

func (s *scene) wantViolations(want ...string) {
	s.t.Helper()
	got := s.Violations()
	if len(got) != len(want) || len(want) > 0 && !strings.Contains(got[0], want[0]) {
		s.t.Errorf("violations: %q, want %q", got, want)
	}
}

func (s *scene) wantScreen(p *Player, want string) {
	s.t.Helper()
	if got := fmt.Sprint(p.Sees()); got != want {
		s.t.Errorf("%s sees %q, want %q", p.Name, got, want)
	}
}

func callback(i *Interaction) string {
	return "/interactions/" + i.ID + "/" + i.record.token + "/callback"
}
func hook(i *Interaction) string     { return "/webhooks/" + appID + "/" + i.record.token }
func original(i *Interaction) string { return hook(i) + "/messages/@original" }
func (s *scene) messages() string    { return "/channels/" + s.ann.Channel.ID + "/messages" }

func TestOneAnswerOfALegalType(t *testing.T) {
	s := newScene(t, Config{})
	i := s.ann.Slash("/go")
	s.want("POST", hook(i), hi, "404/10015", "Unknown Webhook")
	s.want("POST", callback(i), `{"type":7,"data":`+hi+`}`, "400/50035", "7 cannot answer")
	s.want("POST", callback(i), `{"type":4,"data":{}}`, "400/50006", "empty")
	s.want("POST", callback(i), `{"type":5,"data":{"flags":4}}`, "400/50035", "only be ephemeral")
	s.want("POST", callback(i), `{"type":9,"data":{"title":"t","custom_id":"c"}}`, "400/50035", "")
	s.want("POST", callback(i), `{"type":4,`, "400/50109", "invalid JSON")
	s.want("POST", "/interactions/1/x/callback", `{"type":5}`, "404/10062", "Unknown interaction")
	created := s.want("POST", callback(i)+"?with_response=true", `{"type":4,"data":`+hi+`}`, "200")
	if m, err := i.Reply(); err != nil || !bytes.Contains(created, []byte(`"message":{"id":"`+m.ID)) {
		t.Errorf("reply %v, %v; the bot was told %s", m, err, created)
	}
	s.want("POST", callback(i), `{"type":5}`, "400/40060", "already been acknowledged")

	i = s.ann.command("/go c", typeAutocomplete)
	s.want("POST", callback(i), `{"type":5}`, "400/50035", "5 cannot answer")
	s.want("POST", callback(i), `{"type":8,"data":{}}`, "400/50035", "")
	s.want("POST", callback(i), `{"type":8,"data":{"choices":[{"name":"a","value":1}]}}`, "400/50035", "option's type")
	s.want("POST", callback(i), `{"type":8,"data":{"choices":[],"content":"","components":null}}`, "204")
}

func TestDeadlineAndTokenLife(t *testing.T) {
	s := newScene(t, Config{})
	late, deferred := s.ann.Slash("/go late"), s.ann.Slash("/go")
	s.want("POST", callback(deferred), `{"type":5}`, "204")
	s.Advance(deadline)
	s.want("POST", callback(late), `{"type":5}`, "404/10062", "ann's /go late was not answered")
	late.sent = late.sent.Add(-deadline)
	if _, err := late.Wait(); !errors.Is(err, ErrMissed) {
		t.Errorf("Wait: %v", err)
	}
	s.Advance(14 * time.Minute)
	s.want("PATCH", original(deferred), hi, "200")
	s.Advance(time.Minute)
	s.want("PATCH", original(deferred), hi, "401/50027")
}

func TestEphemeralRules(t *testing.T) {
	s := newScene(t, Config{})
	bob, i := s.User("bob").In(s.ann.Channel), s.ann.Slash("/go")
	s.want("POST", callback(i), `{"type":5,"data":{"flags":64}}`, "204")
	s.wantScreen(s.ann, "[(private) (thinking)]")
	s.want("POST", hook(i), `{"content":"first",`+buttons+`}`, "200", "visibility of the deferral")
	s.want("POST", hook(i), `{"content":"second"}`, "200")
	s.wantScreen(s.ann, "[(private) first\n[Go] second]")
	s.wantScreen(bob, "[second]")

	secret := s.ann.Await("first")
	s.want("PATCH", s.messages()+"/"+secret.ID, hi, "404/10008")
	s.want("POST", s.messages(), `{"content":"hi","flags":64}`, "400/50035", "ephemeral")
	_, err := bob.Click(secret, "Go").Wait()
	wantError(t, "a click on another's message", err, "cannot see")

	click := s.ann.Click(secret, "Go")
	s.want("POST", callback(click), `{"type":6}`, "204")
	s.want("PATCH", original(click), `{"content":"kept","components":null}`, "200")
	s.wantScreen(s.ann, "[(private) kept\n[Go] second]")
	s.want("PATCH", original(click), `{"components":[]}`, "200")
	s.want("PATCH", original(click), `{"content":""}`, "400/50006", "empty")
	s.wantScreen(s.ann, "[(private) kept second]")
}

func TestChannelPosts(t *testing.T) {
	s := newScene(t, Config{})
	const once = `{"content":"once","nonce":"n","enforce_nonce":true}`
	s.want("POST", s.messages(), once, "200")
	s.want("POST", s.messages(), once, "200")
	s.wantScreen(s.ann, "[once]")
	s.Advance(nonceLife)
	s.want("POST", s.messages(), once, "200")
	s.wantScreen(s.ann, "[once once]")

	s.want("POST", s.messages(), `{"content":"@everyone"}`, "200", "pings [@everyone]")
	tree := s.want("POST", s.messages(), `{"content":"`+strings.Repeat("a", 2001)+`"}`, "400/50035", "2001")
	if !bytes.Contains(tree, []byte(`"errors":{"content":{"_errors":[`)) {
		t.Errorf("the refusal is %s", tree)
	}
	s.ann.Channel.SetBotPermissions(ViewChannel)
	s.want("POST", s.messages(), hi, "403/50013")
	s.want("PATCH", s.messages()+"/"+s.ann.Await("once").ID, hi, "200")
	s.ann.Channel.SetBotPermissions(SendMessages)
	s.want("POST", s.messages(), hi, "403/50001")
	s.Advance(time.Minute)
	s.ann.Channel.Delete()
	s.want("POST", s.messages(), hi, "404/10003")
}

func TestFiles(t *testing.T) {
	s := newScene(t, Config{})
	form := func(payload, name string, size int) string {
		var body strings.Builder
		w := multipart.NewWriter(&body)
		_ = w.WriteField("payload_json", payload)
		part, _ := w.CreateFormFile("files[0]", name)
		_, _ = part.Write(make([]byte, size))
		w.Close()
		s.header.Set("Content-Type", w.FormDataContentType())
		return body.String()
	}
	s.want("POST", s.messages(), form(hi, "a", 1), "200")
	message := s.messages() + "/" + s.ann.Await("hi").ID
	s.want("PATCH", message, form(hi, "b", 1), "200")
	s.wantScreen(s.ann, "[hi\n<a>\n<b>]")
	s.want("PATCH", message, form(`{"attachments":[{"id":"0"}]}`, "c", 1), "200")
	s.wantScreen(s.ann, "[hi\n<c>]")
	s.want("PATCH", message, form(`{"attachments":[{"id":"1"}]}`, "d", 1), "400/50035", "names neither")
	s.want("PATCH", message, form(hi, "e", maxFile+1), "413/40005", "too large")
	s.ann.Channel.SetBotPermissions(Everyday &^ AttachFiles)
	s.want("POST", s.messages(), form(hi, "f", 1), "403/50013")
	i := s.ann.Slash("/go")
	s.want("POST", callback(i), form(`{"type":4,"data":`+hi+`}`, "g", 1), "204")

	v2 := func(part string) string { return `{"flags":32768,"components":[` + part + `]}` }
	s.want("POST", hook(i), form(v2(`{"type":13,"file":{"url":"attachment://h"}}`), "h", 1), "200")
	s.want("POST", hook(i), form(v2(`{"type":12,"items":[{"media":{"url":"attachment://h"}}]}`), "h", 1), "400/50035", "in a gallery")
	s.want("POST", hook(i), form(v2(`{"type":13,"file":{"url":"attachment://i"}}`), "h", 1), "400/50035", "no file of the message")
	s.want("POST", hook(i), form(v2(`{"type":10,"content":"hi"}`), "h", 1), "400/50035", "shown by no component")
}

func TestComponentsV2(t *testing.T) {
	s := newScene(t, Config{})
	const parts = `"components":[{"type":10,"content":"board"},{"type":1,"components":[{"type":2,"style":2,"emoji":{"name":"🐸"},"custom_id":"1/a1"}]}]`
	const board = `{"flags":32768,` + parts + `}`
	i := s.ann.Slash("/go")
	s.want("POST", callback(i), `{"type":5,"data":{"flags":32768}}`, "400/50035", "only be ephemeral")
	s.want("POST", callback(i), `{"type":5}`, "204")
	s.want("POST", hook(i), board, "400/50035", "only an edit can")
	s.want("PATCH", original(i), `{`+parts+`}`, "400/50035", "must be an action row")
	s.want("PATCH", original(i), hi, "200")
	s.want("PATCH", original(i), board, "400/50035", "must be null")
	s.want("PATCH", original(i), `{"content":null,`+board[1:], "200")
	s.wantScreen(s.ann, "[board\n[🐸]]")

	for _, name := range []string{"🐸", "/a1"} {
		click := s.ann.Click(s.ann.Await("board"), name)
		if !bytes.Contains(click.event, []byte(`"flags":32768,"components":[{"type":10,`)) {
			t.Errorf("the click is %s", click.event)
		}
		s.want("POST", callback(click), `{"type":7,"data":{"content":"hi","flags":0,`+buttons+`}}`, "400/50035", "must be null")
		s.want("POST", callback(click), `{"type":7,"data":`+board+`}`, "204")
	}
	s.want("POST", s.messages(), `{"content":"hi",`+board[1:], "400/50035", "must be null")
	s.want("POST", s.messages(), `{"flags":32768,"components":[{"type":10,"content":"@here"}]}`, "200", "pings [@here]")
}

func TestHeaders(t *testing.T) {
	s := newScene(t, Config{})
	s.want("GET", "/nothing", "", "404", "GET /api/v10/nothing")
	s.header.Set("Content-Type", "text/plain")
	s.want("POST", s.messages(), hi, "400/50035", "Content-Type")
	s.header.Set("Authorization", s.Token)
	s.want("POST", s.messages(), hi, "401")
	s.header.Set("User-Agent", "Go")
	s.want("GET", "/gateway", "", "403", "User-Agent")
}

func TestRateLimits(t *testing.T) {
	s := newScene(t, Config{SkipSpec: true})
	for range 5 {
		s.want("POST", s.messages(), hi, "200")
	}
	if body := s.want("POST", s.messages(), hi, "429"); !bytes.Contains(body, []byte(`"retry_after":`)) {
		t.Errorf("the refusal is %s", body)
	}
	s.Advance(5 * time.Second)
	s.want("POST", s.messages(), hi, "200")

	// Dating 49 more calls ahead keeps them within the second on any machine.
	s.mu.Lock()
	s.globalUse = many(globalLimit-1, func(string) time.Time { return s.now().Add(time.Minute) })
	s.mu.Unlock()
	s.want("GET", "/gateway/bot", "", "200")
	s.want("GET", "/gateway/bot", "", "429", "rate limited")
	s.want("POST", callback(s.ann.Slash("/go")), `{"type":5}`, "204")

	s.mu.Lock()
	for range banLimit - 2 {
		s.tally(missingAccess())
	}
	s.mu.Unlock()
	s.wantViolations("would ban")
}

func TestCommandRegistration(t *testing.T) {
	s := newScene(t, Config{SkipSpec: true})
	local := app + "/guilds/" + s.ann.Channel.server.ID + "/commands"
	s.want("PUT", local, `null`, "400/50035", "must be a list")
	s.want("PUT", local, `[{"name":"Go","description":"d"}]`, "400/50035", "lower-case")
	s.want("PUT", app+"/guilds/1/commands", `[]`, "403/50001")
	s.want("PUT", local, `[{"name":"go","description":"d"}]`, "200")
	if got := fmt.Sprint(s.Commands(s.ann.Channel.server), s.Commands(nil)); got != "[go go grid] [go grid]" {
		t.Errorf("in the server and in DMs: %s", got)
	}
	s.EnableActivities()
	s.want("PUT", app+"/commands", `[]`, "400/50240", "Entry Point")
	hundred := func(prefix string) string {
		return string(marshal(many(100, func(n string) command { return command{Name: prefix + n, Description: "d"} })))
	}
	s.want("PUT", local, hundred("a"), "200")
	s.want("PUT", local, hundred("a"), "200")
	s.want("PUT", local, hundred("b"), "400/30034", "daily")
}

func TestTypingFollowsTheClient(t *testing.T) {
	s := newScene(t, Config{AllowMissed: true})
	for line, want := range map[string]string{
		"/go a  b":                    `"options":[{"name":"text","type":3,"value":"a  b"}]`,
		"/grid start 5 rules:Classic": `{"name":"size","type":4,"value":5},{"name":"rules","type":3,"value":"classic"}`,
		"/grid two b:True":            `{"name":"b","type":5,"value":true}`,
		"/go 0123456789":              "out of its bounds",
		"/grid":                       "subcommands",
		"/grid start":                 "size is required",
		"/grid start 13":              "out of its bounds",
		"/grid start 5 rules:free":    "not one of the choices",
		"/grid two true":              "would drop",
		"/nothing":                    "no such command",
	} {
		i := s.ann.Slash(line)
		if got := fmt.Sprintf("%s %v", i.event, i.err); !strings.Contains(got, want) {
			t.Errorf("%s: got %s, want %s", line, got, want)
		}
	}
}

func TestFaults(t *testing.T) {
	s := newScene(t, Config{})
	s.Inject(Fault{Route: Post, Status: http.StatusBadGateway, Times: 2})
	s.Inject(Fault{Route: Post, Lose: true})
	s.Inject(Fault{Status: http.StatusServiceUnavailable, Times: -1})
	for _, status := range []string{"502", "502", "no response", "503", "503"} {
		s.want("POST", s.messages(), hi, status)
	}
	s.Heal()
	s.want("POST", s.messages(), hi, "200")
	s.wantScreen(s.ann, "[hi hi]")
	if s.Calls(Post) != 6 || s.Refusals(http.StatusBadGateway) != 2 {
		t.Errorf("counted %d posts and %d refusals", s.Calls(Post), s.Refusals(http.StatusBadGateway))
	}
}

func TestACallMayTakeEffectAndHang(t *testing.T) {
	s := newScene(t, Config{})
	s.Inject(Fault{Route: Post, Hang: true, Apply: true})
	ctx, hangUp := context.WithCancel(t.Context())
	defer hangUp()
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, s.URL+"/api/v10"+s.messages(), strings.NewReader(hi))
	if err != nil {
		t.Fatal(err)
	}
	req.Header = s.header.Clone()
	ended := make(chan error, 1)
	go func() {
		resp, err := s.Client().Do(req)
		if err == nil {
			resp.Body.Close()
		}
		ended <- err
	}()
	s.ann.Await("hi")
	s.want("POST", s.messages(), hi, "200")
	hangUp()
	if err := <-ended; !errors.Is(err, context.Canceled) {
		t.Errorf("the first call ended with %v, before its caller hung up", err)
	}
}

func TestOpenAPI(t *testing.T) {
	if os.Getenv("DISCORD_OPENAPI") == "" {
		t.Skip("DISCORD_OPENAPI does not name Discord's OpenAPI file")
	}
	s := newScene(t, Config{})
	s.want("POST", s.messages(), `{"content":"hi","tts":"yes"}`, "400/50035", "OpenAPI")
	s.want("PUT", app+"/commands", `[{"name":"a","description":"d","default_member_permissions":"32"}]`, "200")
}

func TestEndpointsAreProbed(t *testing.T) {
	d := New(t, Config{})
	trusting := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		fmt.Fprint(w, `{"type":1}`)
	}))
	defer trusting.Close()
	wantError(t, "an endpoint that checks nothing", d.probe(trusting.URL), "bad signature with 200")
	absent := httptest.NewServer(http.NotFoundHandler())
	defer absent.Close()
	wantError(t, "no endpoint", d.probe(absent.URL), "answers a ping with 404")
}

// A witness is a test that records its failures.
type witness struct {
	testing.TB
	failures []string
}

func (w *witness) Errorf(format string, args ...any) {
	w.failures = append(w.failures, fmt.Sprintf(format, args...))
}

func TestAViolationFailsTheTest(t *testing.T) {
	var w witness
	t.Run("sloppy", func(t *testing.T) {
		w.TB = t
		s := scene{Discord: New(&w, Config{}), t: t, header: http.Header{}}
		s.call("GET", "/gateway", "")
	})
	if len(w.failures) != 1 || !strings.Contains(w.failures[0], "User-Agent") {
		t.Errorf("failures: %q", w.failures)
	}
}
