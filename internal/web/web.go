// Package web serves the board in a browser: the files of the page, and the one
// JSON route that it calls. A call runs a use case of [app], and is worded by
// the views that word chat, so this package decides no rule.
package web

import (
	"encoding/json"
	"errors"
	"net/http"
	"net/netip"
	"net/url"
	"path"
	"time"

	"leapfrog/commands/view"
	"leapfrog/internal/app"
	"leapfrog/internal/game/pass"
	"leapfrog/internal/words"
)

const (
	maxBody  = 8 << 10
	maxSteps = 50 // in one call
	// callTime is what a call may take. A review is the slowest.
	callTime = time.Minute
)

type server struct {
	app     *app.App
	views   *view.Maker
	origins *http.CrossOriginProtection
	limits  *limits
	verbs   map[string]verb
	local   bool
}

// Local returns the page for the one player at this machine, who needs no link.
// Serve it on loopback only.
func Local(a *app.App) http.Handler { return newServer(a, true) }

// Public returns the page for players who come by a link from chat. It answers
// under any path, so a proxy may strip the prefix of its address or leave it on.
func Public(a *app.App, address string) (http.Handler, error) {
	public, err := url.Parse(address)
	if err != nil {
		return nil, err
	}
	s := newServer(a, false)
	return s, s.origins.AddTrustedOrigin(public.Scheme + "://" + public.Host)
}

func newServer(a *app.App, local bool) *server {
	return &server{a, view.NewMaker(words.BuiltIn()), http.NewCrossOriginProtection(), newLimits(), verbs(), local}
}

func (s *server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	h := w.Header()
	h.Set("Content-Security-Policy", "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "+
		"base-uri 'none'; form-action 'none'; frame-ancestors 'none'")
	h.Set("Cross-Origin-Opener-Policy", "same-origin")
	h.Set("Cross-Origin-Resource-Policy", "same-origin")
	h.Set("Referrer-Policy", "same-origin")
	h.Set("X-Content-Type-Options", "nosniff")
	h.Set("Cache-Control", "no-store")
	switch _, name := path.Split(r.URL.Path); {
	case s.local && !IsLoopback((&url.URL{Host: r.Host}).Hostname()): // another site has pointed its name at this machine
		http.Error(w, "open this page as localhost or 127.0.0.1", http.StatusForbidden)
	case s.origins.Check(r) != nil:
		http.Error(w, "only the page itself may call", http.StatusForbidden)
	case r.Method == http.MethodGet || r.Method == http.MethodHead:
		serveFile(w, r, name)
	case r.Method == http.MethodPost && name == "call":
		s.serveCall(w, r)
	default:
		http.NotFound(w, r)
	}
}

// IsLoopback reports whether a host can only be this machine.
func IsLoopback(host string) bool {
	ip, _ := netip.ParseAddr(host)
	return host == "localhost" || ip.IsLoopback()
}

// serveCall answers a refusal with 200, as the player reads it. After any other
// status but 401, the page tries again.
func (s *server) serveCall(w http.ResponseWriter, r *http.Request) {
	var c call
	err := json.NewDecoder(http.MaxBytesReader(w, r.Body, maxBody)).Decode(&c)
	session := r.Header.Get("Leapfrog-Session")
	switch _, long := errors.AsType[*http.MaxBytesError](err); {
	case long || len(c.Steps) > maxSteps:
		http.Error(w, "a call holds at most 8 KiB and 50 steps", http.StatusRequestEntityTooLarge)
		return
	case err != nil || r.Header.Get("Content-Type") != "application/json":
		http.Error(w, "a call is a JSON object, sent as application/json", http.StatusBadRequest)
		return
	case !s.limits.allow(session, c, s.app.Now()):
		w.Header().Set("Retry-After", "1")
		http.Error(w, "too many calls", http.StatusTooManyRequests)
		return
	}
	_ = http.NewResponseController(w).SetWriteDeadline(time.Now().Add(callTime)) // without it, a slow reply is cut off and asked for again

	switch out, err := s.answer(r.Context(), session, voiceOf(r), c); {
	case errors.Is(err, pass.ErrUnknown):
		http.Error(w, "the session has ended; get a new link", http.StatusUnauthorized)
	case err != nil:
		if r.Context().Err() == nil && c.Verb != "look" { // looks come too often to log
			s.app.Log.Warn("a call from the page failed, and will be made again", "err", err)
		}
		http.Error(w, "the store is not available", http.StatusServiceUnavailable)
	default:
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(out) // if the page has gone, it will ask again
	}
}
