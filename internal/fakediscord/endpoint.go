package fakediscord

import (
	"bytes"
	"crypto/ed25519"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"
)

// UseEndpoints sends interactions to these loopback addresses in turn, as a
// load balancer would, in place of the gateway. Like Discord, it first checks
// that each answers a ping and refuses a bad signature; if not, it fails the test.
func (d *Discord) UseEndpoints(urls ...string) {
	d.t.Helper()
	for _, u := range urls {
		if err := d.probe(u); err != nil {
			d.t.Fatalf("fake Discord: the endpoint %s %v", u, err)
		}
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	d.endpoints = slices.Clone(urls)
}

// Sign returns the headers with which Discord would post body at the given time.
func (d *Discord) Sign(body []byte, at time.Time) http.Header {
	stamp := strconv.FormatInt(at.Unix(), 10)
	return http.Header{
		"Content-Type":          {"application/json"},
		"X-Signature-Timestamp": {stamp},
		"X-Signature-Ed25519":   {hex.EncodeToString(ed25519.Sign(d.key, append([]byte(stamp), body...)))},
	}
}

func (d *Discord) probe(endpoint string) error {
	u, err := url.Parse(endpoint)
	if err != nil {
		return fmt.Errorf("is no URL: %w", err)
	}
	if addr, _ := netip.ParseAddr(u.Hostname()); !addr.IsLoopback() && u.Hostname() != "localhost" {
		return fmt.Errorf("is on %s, not loopback", u.Hostname())
	}
	ping := []byte(`{"id":"1","application_id":"` + d.AppID + `","type":1,"token":"ping","version":1}`)
	a, err := d.exchange(endpoint, ping, d.Sign(ping, d.Now()))
	if err != nil {
		return fmt.Errorf("cannot be reached: %w", err)
	}
	var pong callbackJSON
	if json.Unmarshal(a.body, &pong) != nil || pong.Type != 1 || a.status != http.StatusOK || !strings.HasPrefix(a.contentType, "application/json") {
		return fmt.Errorf("answers a ping with %d, %s: %s", a.status, a.contentType, a.body)
	}
	if a, err = d.exchange(endpoint, ping, d.Sign([]byte("something else"), d.Now())); err != nil {
		return fmt.Errorf("cannot be reached: %w", err)
	} else if a.status != http.StatusUnauthorized {
		return fmt.Errorf("answers a bad signature with %d, not 401", a.status)
	}
	return nil
}

type answer struct {
	status      int
	contentType string
	body        []byte
}

func (d *Discord) exchange(endpoint string, body []byte, h http.Header) (answer, error) {
	req, err := http.NewRequest(http.MethodPost, endpoint, bytes.NewReader(body))
	if err != nil {
		return answer{}, err
	}
	req.Header = h
	resp, err := d.client.Do(req)
	if err != nil {
		return answer{}, err
	}
	defer resp.Body.Close()
	data, err := io.ReadAll(resp.Body)
	return answer{resp.StatusCode, resp.Header.Get("Content-Type"), data}, err
}

// post delivers an interaction over HTTP, and applies an inline response. With
// any other outcome, the interaction waits for a callback or is missed.
func (d *Discord) post(endpoint string, r *record, event []byte) {
	a, err := d.exchange(endpoint, event, d.Sign(event, d.Now()))
	if err != nil || a.status != http.StatusOK {
		return
	}
	req := &request{Request: &http.Request{}}
	res := d.read(req, Callback, a.contentType, a.body)
	d.mu.Lock()
	defer d.mu.Unlock()
	if !res.refused() {
		res = d.respond(r, req)
	}
	if res.violation {
		d.violate("the inline response to %s: %v\n%.2500s", r.what, res, req.json)
	}
}
