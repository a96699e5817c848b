package e2e

import (
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"leapfrog/internal/fakediscord"
	"leapfrog/internal/web/browsertest"
	"leapfrog/solver"
)

// balancer passes the page's requests, under a prefix, to some bots in turn.
func balancer(t *testing.T) (address string, use func(...*process)) {
	var targets atomic.Pointer[[]*url.URL]
	var turn atomic.Int64
	server := httptest.NewServer(http.StripPrefix("/leapfrog", &httputil.ReverseProxy{
		ErrorLog: slog.NewLogLogger(slog.DiscardHandler, 0),
		Rewrite: func(r *httputil.ProxyRequest) {
			all := *targets.Load()
			r.SetURL(all[int(turn.Add(1))%len(all)])
		},
	}))
	t.Cleanup(server.Close)
	return server.URL + "/leapfrog", func(bots ...*process) {
		var all []*url.URL
		for _, p := range bots {
			target, _ := url.Parse(p.url(""))
			all = append(all, target)
		}
		targets.Store(&all)
	}
}

// link returns the address under a player's More.
func (p *player) link() string {
	for _, b := range slices.Concat(p.click(p.board, "More").Rows...) {
		if b.URL != "" {
			return b.URL
		}
	}
	p.w.t.Fatal("More has no link")
	return ""
}

func TestARaceBetweenThePageAndChat(t *testing.T) {
	parallel(t)
	tab := browsertest.Start(t, browsertest.Phone())
	w := redisWorld(t, fakediscord.Config{})
	address, use := balancer(t)
	w.useHTTP()
	w.set("LEAPFROG_PUBLIC_URL=" + address)
	first, second := w.start(), w.start()
	use(first, second)
	w.balance()
	channel := w.Server().Channel()
	ann, bob := w.player("ann", channel), w.player("<b>**bob**", channel)
	ann.raceWith(bob)
	line := win(t, ann.start, solver.Best)

	ann.tap(line[0])
	bob.step()
	link := ann.link()
	tab.Open(link)
	tab.Await(bob.Name)
	tab.Play(line[1])
	w.awaitPost(channel, "2 moves in")
	tab.Inspect("race")
	tab.Use(browsertest.Desktop())
	tab.Inspect("race")

	first.kill()
	w.balance()
	tab.Play(line[2])
	use(second)
	w.awaitPost(channel, "3 moves in")
	if board := ann.Type("/board"); !shows(board.Text, ann.start, line[:3]...) {
		t.Errorf("chat shows %s", board.Text)
	}
	tab.Open(link) // spent, but this browser has its session
	tab.Play(line[3:]...)
	tab.Await("Solved")

	bob.tapOut()
	if results := w.awaitPost(channel, "The winning line"); !strings.Contains(results.Text, "🥇 "+ann.shown()) {
		t.Errorf("the results are %s", results.Text)
	}
	tab.Await("Show answer")
	tab.Until(`document.querySelector("[aria-current] .rank")?.innerText === "1" && document.querySelectorAll(".rank[data-rank]").length === 2`)
	tab.Inspect("ended")
	tab.Use(browsertest.Phone())
	tab.Inspect("ended")
	if _, secret, _ := strings.Cut(link, "link="); strings.Contains(second.log(), strings.Split(secret, "&")[0]) {
		t.Error("the link is in the log")
	}
}
