package web

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"io/fs"
	"log/slog"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"leapfrog/commands"
	"leapfrog/internal/app"
	"leapfrog/internal/chat"
	"leapfrog/internal/control"
	"leapfrog/internal/game"
	"leapfrog/internal/game/pass"
	"leapfrog/internal/store"
	"leapfrog/internal/store/storetest"
	"leapfrog/internal/testkit"
	"leapfrog/internal/words"
	"leapfrog/solver"
)

// A site is the page and chat on one store, with a clock that the test moves.
type site struct {
	t       testing.TB
	store   store.Store
	app     *app.App
	chat    *commands.Handlers
	page    http.Handler
	skipped atomic.Int64
	logged  testkit.Buffer
}

func newSite(t testing.TB, s store.Store) *site {
	at := &site{t: t, store: s}
	search := solver.New(solver.Config{})
	t.Cleanup(search.Close)
	at.app = app.New(app.Config{Store: s, Solver: search, Now: at.now, Log: slog.New(slog.NewTextHandler(&at.logged, nil))})
	at.chat = commands.New(at.app, commands.Config{PageURL: "https://example.com/play/"})
	var err error
	if at.page, err = Public(at.app, "https://example.com/play/"); err != nil {
		t.Fatal(err)
	}
	return at
}

func (s *site) now() time.Time       { return time.Now().Add(time.Duration(s.skipped.Load())) }
func (s *site) wait(d time.Duration) { s.skipped.Add(int64(d)) }

// inChat is a request by ann, who manages the server.
func (s *site) inChat(r chat.Request) chat.Reply {
	r.ID, r.Time, r.Server, r.Channel, r.User, r.Manager = fmt.Sprint(rand.Int64()), s.now(), "club", "general", "ann", true
	r.Name = "Ann"
	return s.chat.Handle(s.t.Context(), r)
}

func (s *site) press(verb string, args ...any) chat.Reply {
	return s.inChat(chat.Request{Kind: chat.Press, Control: control.ID(verb, args...), MessagePrivate: true})
}

// start runs a command, and returns the round of the board that it leaves.
func (s *site) start(command string, options map[string]string) string {
	s.inChat(chat.Request{Kind: chat.Slash, Command: command, Options: options})
	b, err := s.app.Look(s.t.Context(), app.Player{Caller: game.Caller{Time: s.now(), Space: game.Space("club", ""), Channel: "general", User: "ann"}}, game.Target{})
	if why, ok := app.RefusalOf(err, s.now()); ok && why.Code == app.Countdown {
		return why.Round.ID
	} else if err != nil {
		s.t.Fatal(err)
	}
	return b.Round.ID
}

// link returns what follows the # of the link under a board's More.
func (s *site) link(round string) url.Values {
	s.t.Helper()
	m := s.press("more", round).Messages[0]
	for _, b := range slices.Concat(m.Rows...) {
		if hash, ok := strings.CutPrefix(b.URL, "https://example.com/play/?lang=en#"); ok && m.Private {
			values, _ := url.ParseQuery(hash)
			return values
		}
	}
	s.t.Fatalf("no private link in %+v", m)
	return nil
}

func (s *site) session(round string) string {
	_, out := s.call("", call{Verb: "enter", Link: s.link(round).Get("link")})
	return out.Session
}

func send(h http.Handler, method, address, body string, headers ...string) *httptest.ResponseRecorder {
	r := httptest.NewRequest(method, address, strings.NewReader(body))
	r.Header.Set("Content-Type", "application/json")
	for pair := range slices.Chunk(headers, 2) {
		r.Header.Set(pair[0], pair[1])
	}
	w := httptest.NewRecorder()
	h.ServeHTTP(w, r)
	return w
}

func (s *site) call(session string, c call) (status int, out reply) {
	body, _ := json.Marshal(c)
	w := send(s.page, "POST", "https://example.com/play/call", string(body), "Leapfrog-Session", session)
	_ = json.Unmarshal(w.Body.Bytes(), &out) // only a 200 has JSON
	return w.Code, out
}

func (s *site) want(status int, what, session string) {
	s.t.Helper()
	if got, _ := s.call(session, call{Verb: "home"}); got != status {
		s.t.Errorf("%s: the status is %d, want %d", what, got, status)
	}
}

func small() map[string]string { return map[string]string{"size": "3"} }

func TestALinkWorksOnceAndASessionForADay(t *testing.T) {
	s := newSite(t, storetest.Memory())
	round := s.start("grid start", small())
	link := s.link(round).Get("link")
	s.want(401, "a link as a session", link)
	_, first := s.call("", call{Verb: "enter", Link: link})
	s.want(200, "a new session", first.Session)
	late := s.link(round).Get("link")
	if _, again := s.call("", call{Verb: "enter", Link: link}); again.Session != "" {
		t.Error("a link worked twice")
	}
	s.wait(pass.LinkLife)
	if _, out := s.call("", call{Verb: "enter", Link: late}); out.Session != "" {
		t.Error("an old link worked")
	}

	var backup strings.Builder
	if _, err := store.Export(t.Context(), s.store, &backup); err != nil {
		t.Fatal(err)
	}
	for _, secret := range []string{link, late, first.Session} {
		if strings.Contains(backup.String()+s.logged.String(), secret[len("ann."):]) {
			t.Error("a secret is stored or logged")
		}
	}
	s.wait(pass.SessionLife)
	s.want(401, "an old session", first.Session)
	s.want(401, "no session", "")
}

func TestASessionIsExportedAndErasedButDoesNeither(t *testing.T) {
	s := newSite(t, storetest.Memory())
	round := s.start("grid start", small())
	session := s.session(round)
	for _, verb := range []string{"export", "erase-yes", "strike", "reveal", "stop"} {
		if _, out := s.call(session, call{Verb: verb, Round: round}); out.Refusal == "" {
			t.Errorf("%s gave %+v", verb, out)
		}
	}
	if _, out := s.call(session, call{Verb: "play", Round: "../" + round}); out.Refusal == "" {
		t.Errorf("an odd round gave %+v", out)
	}
	if file := s.press("export").Messages[0].Files[0].Data; !bytes.Contains(file, []byte(`"sessions"`)) {
		t.Errorf("the export is %s", file)
	}
	s.press("erase-yes")
	s.want(401, "after erasure", session)
}

func TestWithoutTheSettingThereIsNoLink(t *testing.T) {
	s := newSite(t, storetest.Memory())
	round := s.start("grid start", small())
	s.chat = commands.New(s.app, commands.Config{})
	if more := s.press("more", round).Messages[0]; strings.Contains(fmt.Sprint(more.Rows), "browser") || len(more.Rows) == 0 {
		t.Errorf("More is %+v", more)
	}
}

func TestStepsAreSafeToRepeat(t *testing.T) {
	s := newSite(t, storetest.Memory())
	round := s.start("grid start", small())
	session := s.session(round)
	steps := call{Verb: "steps", Round: round, Steps: []step{{Move: "a2"}, {Undo: 1}, {Move: "c2"}}}
	for range 2 {
		if _, out := s.call(session, steps); out.Board == nil || out.Board.Revision != 3 || fmt.Sprint(out.Board.Line) != "[c2]" {
			t.Fatalf("got %+v", out)
		}
	}
	if _, out := s.call(session, call{Verb: "steps", Round: round, Revision: 3, Steps: []step{{Move: "c3"}, {Move: "a1"}}}); !strings.Contains(out.Refusal, "a1") {
		t.Errorf("an illegal move gave %+v", out)
	}
}

func TestALinkOpensTheSameSeatInEveryFormat(t *testing.T) {
	for format, open := range map[string]func(*site) string{
		"daily":    func(s *site) string { return s.start("daily", nil) },
		"lesson":   func(s *site) string { return s.start("learn", nil) },
		"training": func(s *site) string { return s.start("train", nil) },
		"duel": func(s *site) string {
			s.chat.Handle(t.Context(), chat.Request{
				Kind: chat.Slash, Command: "duel", Options: map[string]string{"opponent": "ann"},
				ID: "1", Time: s.now(), Server: "club", Channel: "general", User: "bob", Name: "Bob",
			})
			s.press("accept", "bob", "v1")
			s.wait(time.Minute)
			return "v1"
		},
		"event": func(s *site) string {
			s.inChat(chat.Request{Kind: chat.Slash, Command: "event create"})
			a := s.app
			events, err := a.Events(t.Context(), app.Player{Manager: true, Caller: game.Caller{Space: game.Space("club", "")}})
			if err = cmp.Or(err, a.Worker(nil).Drain(t.Context())); err != nil {
				t.Fatal(err)
			}
			leg := events[0].Lead("").Legs(2)[1].ID
			s.press("play", leg)
			return leg
		},
	} {
		s := newSite(t, storetest.Memory())
		round := open(s)
		session := s.session(round)
		_, out := s.call(session, call{Verb: "play", Round: round})
		move := testkit.Position(t, out.Board.Start).Moves()[0]
		s.call(session, call{Verb: "steps", Round: round, Steps: []step{{Move: move}}})
		if board := s.press("play", round).Messages[0].Text; !strings.Contains(board, "You played **"+string(move)) {
			t.Errorf("%s: chat shows %s", format, board)
		}
		_, out = s.call(session, call{Verb: "look", Round: round, Revision: 1})
		private := format == "lesson" || format == "training"
		if rows := out.Board.Standings; private != (len(rows) == 0) || out.Board.Note != nil {
			t.Errorf("%s: the page shows %+v", format, out.Board)
		}
	}
}

func TestThePageIsToldNoSecret(t *testing.T) {
	s := newSite(t, storetest.Memory())
	session := s.session(s.start("learn", nil))
	round := s.start("race", map[string]string{"puzzle": "grid"})
	for _, verb := range []string{"play", "look", "hint", "mine", "jam"} {
		if _, out := s.call(session, call{Verb: verb, Round: round, Agreed: true}); out.Board == nil || out.Board.Start != "" || out.Board.Par != 0 || out.Board.Left == 0 {
			t.Errorf("in the countdown, %s gave %+v", verb, out)
		}
	}
	s.wait(game.Countdown + time.Second)
	for _, verb := range []string{"hint", "mine", "answer", "review", "jam"} {
		if _, out := s.call(session, call{Verb: verb, Round: round}); out.Film != nil || out.Board != nil && out.Board.Note.Marks.Move != "" {
			t.Errorf("in the race, %s gave %+v", verb, out)
		}
	}
	_, out := s.call(session, call{Verb: "hint", Round: round, Agreed: true})
	if b := out.Board; b == nil || b.Note.Marks.Move == "" || !slices.Contains(b.Tags, "assisted") {
		t.Fatalf("an agreed hint gave %+v", out)
	}
	if _, out := s.call(session, call{Verb: "solo", Which: out.Board.Start}); !strings.Contains(out.Refusal, "still being played") {
		t.Errorf("posing the race gave %+v", out)
	}
}

func TestOtherSitesAndLargeCallsAreRefused(t *testing.T) {
	s := newSite(t, storetest.Memory())
	local, home := Local(s.app), `{"verb":"home"}`
	many, _ := json.Marshal(call{Verb: "steps", Steps: make([]step, maxSteps+1)})
	for name, c := range map[string]struct {
		got  *httptest.ResponseRecorder
		want int
	}{
		"the page itself":        {send(local, "POST", "http://localhost/call", home, "Origin", "http://localhost"), 200},
		"another origin":         {send(local, "POST", "http://localhost/call", home, "Origin", "https://other.example"), 403},
		"another port":           {send(local, "POST", "http://localhost/call", home, "Sec-Fetch-Site", "same-site"), 403},
		"a name that is rebound": {send(local, "GET", "http://other.example/", ""), 403},
		"a form":                 {send(local, "POST", "http://localhost/call", home, "Content-Type", "text/plain"), 400},
		"a long body":            {send(local, "POST", "http://localhost/call", strings.Repeat(" ", maxBody)+home), 413},
		"many steps":             {send(local, "POST", "http://localhost/call", string(many)), 413},
		"a public page's rival":  {send(s.page, "POST", "https://example.com/call", home, "Origin", "https://other.example"), 403},
		"no such file":           {send(s.page, "GET", "https://example.com/play/web.go", ""), 404},
	} {
		if policy := c.got.Header().Get("Content-Security-Policy"); c.got.Code != c.want || !strings.HasPrefix(policy, "default-src 'none'") {
			t.Errorf("%s: the status is %d, want %d, and the policy %q", name, c.got.Code, c.want, policy)
		}
	}
}

func TestAFloodStopsNoGameInProgress(t *testing.T) {
	l, now, home := newLimits(), time.Now(), call{Verb: "home"}
	count := func(session string) (n int) {
		for l.allow(session, home, now) {
			n++
		}
		return n
	}
	l.trust("ann")
	if made, own := count("made up"), count("ann"); made != strangers*burst/callCost || own != burst/callCost {
		t.Errorf("%d and %d calls were allowed", made, own)
	}
}

func TestThePageIsSmallAndSelfContained(t *testing.T) {
	s := newSite(t, storetest.Memory())
	files, _ := fs.Glob(page, "page/*")
	total := 0
	for _, name := range files {
		body := send(s.page, "GET", "https://example.com/play/"+path.Base(name)+"?lang=ru", "").Body.String()
		var packed bytes.Buffer
		zip := gzip.NewWriter(&packed)
		_, _ = zip.Write([]byte(body)) // to memory
		_ = zip.Close()
		total += packed.Len()
		if strings.Contains(strings.ReplaceAll(body, "http://www.w3.org/2000/svg", ""), "://") {
			t.Errorf("%s names another site", name)
		}
		for _, id := range regexp.MustCompile(`"((?:web|button|viewer|draw|list)\.\w+)"`).FindAllStringSubmatch(body, -1) {
			if !slices.Contains(scriptWords(), words.ID(id[1])) {
				t.Errorf("%s says %s, which it is not given", name, id[1])
			}
		}
	}
	if t.Logf("%d bytes compressed", total); total > 100_000 {
		t.Error("that is too much")
	}
}

// BenchmarkMoves sets the page's path beside chat's, short of the network. Each turn is a move or its undo.
func BenchmarkMoves(b *testing.B) {
	for name, open := range map[string]func(testing.TB) store.Store{
		"redis": storetest.Redis,
		"file":  storetest.Bolt,
	} {
		for _, way := range []string{"chat", "page"} {
			b.Run(name+"/"+way, func(b *testing.B) {
				s := newSite(b, open(b))
				round := s.start("grid start", map[string]string{"size": "5"})
				session, revision := s.session(round), 0
				for ; b.Loop(); revision++ {
					s.wait(time.Second / perSecond)
					on := control.Pin{Round: round, Owner: "ann", Revision: revision}
					switch {
					case way == "page":
						s.call(session, call{Verb: "steps", Round: round, Revision: revision, Steps: []step{{Move: "b3", Undo: revision % 2}}})
					case revision%2 == 0:
						s.press("move", on, "b3")
					default:
						s.press("undo", on)
					}
				}
				if _, out := s.call(session, call{Verb: "look", Round: round}); out.Board.Revision != revision {
					b.Fatalf("%d of %d moves were made", out.Board.Revision, revision)
				}
				b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "moves/s")
			})
		}
	}
}
