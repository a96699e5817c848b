package fakediscord

import (
	"math"
	"net/http"
	"slices"
	"time"
)

// A Fault spoils the next requests to a route. An interaction that it touches
// may be answered twice, or not at all, without a violation.
type Fault struct {
	Route Route // "" for any REST route
	Times int   // 0 means once; below 0, until [Discord.Heal]

	Delay time.Duration // wait this long first
	Hang  bool          // never answer, and change nothing
	Lose  bool          // carry out the request, then cut the connection

	Status int  // answer with this HTTP status, and change nothing
	Code   int  // Discord's error code to go with it, such as 30046
	HTML   bool // answer with a web page, as Cloudflare or a proxy does
	Apply  bool // carry out the request in spite of Status or Hang

	RetryAfter time.Duration // with Status 429
	Global     bool          // with Status 429
}

// Inject adds a fault. Those for one route strike in the order added.
func (d *Discord) Inject(f Fault) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.faults = append(d.faults, &f)
}

// Heal removes the faults that remain, for REST and for the gateway's handshakes.
func (d *Discord) Heal() {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.faults, d.spoiled, d.refuseWith = nil, nil, 0
}

// Rewrite passes the JSON of each later interaction through f, or with nil stops.
func (d *Discord) Rewrite(f func(event []byte) []byte) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.rewrite = f
}

// takeFault counts a request and returns its fault, if any.
func (d *Discord) takeFault(route Route, token string) Fault {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.calls[route]++
	at := slices.IndexFunc(d.faults, func(f *Fault) bool { return f.Route == route || f.Route == "" })
	if at < 0 {
		return Fault{}
	}
	f := d.faults[at]
	if f.Times == 0 || f.Times == 1 {
		d.faults = slices.Delete(d.faults, at, at+1)
	} else if f.Times > 1 {
		f.Times--
	}
	if r := d.interactions[token]; r != nil {
		r.excused = true
	}
	return *f
}

func (f Fault) result() result {
	if f.Status == http.StatusTooManyRequests {
		res := limited(f.RetryAfter, f.Global)
		res.code = f.Code
		return res
	}
	return refuse(f.Status, f.Code, http.StatusText(f.Status))
}

// stall waits for dt, or until the caller hangs up or the test ends.
func (d *Discord) stall(r *http.Request, dt time.Duration) {
	if dt > 0 {
		select {
		case <-time.After(dt):
		case <-r.Context().Done():
		case <-d.done:
		}
	}
}

// hang leaves a request unanswered for as long as its caller waits. It does not return.
func (d *Discord) hang(r *http.Request) {
	d.stall(r, math.MaxInt64)
	panic(http.ErrAbortHandler)
}
