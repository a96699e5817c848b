package gateway

import (
	"net/http"
	"net/http/httptest"
	"testing"
	"time"
)

func TestRedirect(t *testing.T) {
	const first = "https://first.invalid/?v=9"
	for resumeURL, want := range map[resumeAddress]string{
		"wss://second.invalid": "https://second.invalid/?v=9", "wss://second.invalid:8443/a/": "https://second.invalid:8443/a/?v=9",
		"": first, "ws://plain.invalid": first, "wss://%": first,
	} {
		req := httptest.NewRequest(http.MethodGet, first, nil)
		_, _ = resumeURL.redirect(req)
		if req.URL.String() != want || req.Host != req.URL.Host {
			t.Errorf("%q: dials %s as %s, want %s", resumeURL, req.URL, req.Host, want)
		}
	}
}

func TestDiscordgoIsSparedTheLargeEvents(t *testing.T) {
	const quoted = `"content":"\"t\":\"INTERACTION_CREATE\" \"op\":7"`
	data := []byte(`{"t":"READY"}{"t":"INTERACTION_CREATE",` + quoted + `}{"t":"INTERACTION_CREATE"}{"t":"INTERA`)
	disguise(data, interactionCreate)
	if want := `{"t":"READY"}{"t":"iNTERACTION_CREATE",` + quoted + `}{"t":"iNTERACTION_CREATE"}{"t":"INTERA`; string(data) != want || reconnect.Match(data) {
		t.Errorf("got %s", data)
	}
}

func TestACrashLoopCannotSpendTheIdentifies(t *testing.T) {
	l := startLimit{Total: 1000, Remaining: 1000, Concurrency: 1}
	var longest time.Duration
	for left := 24 * time.Hour; ; l.Remaining-- { // each start identifies, and crashes a second later
		l.ResetAfter = left.Milliseconds()
		if left -= l.pause() + time.Second; left < 0 {
			break
		}
		longest = max(longest, l.pause())
	}
	if l.Remaining < 20 || longest > 5*time.Minute {
		t.Errorf("%d identifies are left, and the longest wait was %v", l.Remaining, longest)
	}
}
