package bot

import (
	"bytes"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"leapfrog/internal/fakediscord"
)

func TestEndpointGuards(t *testing.T) {
	simulate(t, func(t *testing.T) {
		d := newDiscord(t, fakediscord.Config{})
		p := newProcess(t, d, Config{PublicKey: d.PublicKey})
		ping, command := []byte(`{"type":1}`), []byte(`{"type":2,"data":{}}`)
		large, now := bytes.Repeat([]byte(" "), maxInteraction+1), time.Now()
		with := func(key, value string) http.Header {
			h := d.Sign(ping, now)
			h.Set(key, value)
			return h
		}
		for name, c := range map[string]struct {
			body   []byte
			header http.Header
			want   int
		}{
			"ping":                {ping, d.Sign(ping, now), http.StatusOK},
			"unsigned":            {ping, http.Header{}, http.StatusUnauthorized},
			"another body":        {ping, d.Sign(command, now), http.StatusUnauthorized},
			"another application": {ping, newDiscord(t, fakediscord.Config{}).Sign(ping, now), http.StatusUnauthorized},
			"old":                 {ping, d.Sign(ping, now.Add(-6*time.Minute)), http.StatusUnauthorized},
			"future":              {ping, d.Sign(ping, now.Add(6*time.Minute)), http.StatusUnauthorized},
			"nonsense time":       {ping, with("X-Signature-Timestamp", "soon"), http.StatusUnauthorized},
			"short signature":     {ping, with("X-Signature-Ed25519", "abcd"), http.StatusUnauthorized},
			"not hex":             {ping, with("X-Signature-Ed25519", "xyz"), http.StatusUnauthorized},
			"large":               {large, d.Sign(large, now), http.StatusRequestEntityTooLarge},
			"not JSON":            {ping[1:], d.Sign(ping[1:], now), http.StatusBadRequest},
			"before Run":          {command, d.Sign(command, now), http.StatusServiceUnavailable},
		} {
			w, r := httptest.NewRecorder(), httptest.NewRequest(http.MethodPost, "/interactions", bytes.NewReader(c.body))
			r.Header = c.header
			if p.ServeHTTP(w, r); w.Code != c.want {
				t.Errorf("%s: got %d, want %d", name, w.Code, c.want)
			}
		}
		for want, p := range map[int]*process{http.StatusMethodNotAllowed: p, http.StatusNotFound: newProcess(t, d, Config{})} {
			w := httptest.NewRecorder()
			if p.ServeHTTP(w, httptest.NewRequest(http.MethodGet, "/interactions", nil)); w.Code != want {
				t.Errorf("GET: got %d, want %d", w.Code, want)
			}
		}
	})
}

func TestReplicasBehindOneAddressAnswerInline(t *testing.T) {
	simulate(t, func(t *testing.T) {
		d := newDiscord(t, fakediscord.Config{})
		a := newProcess(t, d, Config{PublicKey: d.PublicKey}).start(echo)
		b := newProcess(t, d, Config{PublicKey: d.PublicKey}).start(echo)
		d.UseEndpoints(a.listen(), b.listen())
		for range 4 {
			d.User("ann").DM().Type("/go")
		}
		d.Until("each to answer two", func() bool { return a.counted("answered") == 2 && b.counted("answered") == 2 })
		if n := d.Calls(fakediscord.Callback) + d.Calls(fakediscord.Connect); n != 0 {
			t.Errorf("%d callbacks and gateway connections, want none", n)
		}
	})
}
