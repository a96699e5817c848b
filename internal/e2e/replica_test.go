package e2e

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"leapfrog/internal/fakediscord"
	"leapfrog/solver"
)

func TestReplicasShareOneRace(t *testing.T) {
	t.Parallel()
	// On the gateway each replica gets every interaction; over HTTP they take turns.
	for _, transport := range []string{"gateway", "http"} {
		t.Run(transport, func(t *testing.T) {
			parallel(t)
			w := redisWorld(t, fakediscord.Config{})
			if transport == "http" {
				w.useHTTP()
			}
			first, second := w.start(), w.start()
			if transport == "http" {
				w.balance()
			}
			channel := w.Server().Channel()
			host := w.player("host", channel, fakediscord.ManageMessages)
			card := host.race(60)
			host.linger(card)
			players := []*player{host}
			for i := range 4 {
				p := w.player(fmt.Sprint("racer ", i), channel)
				p.join(card, host.start)
				players = append(players, p)
			}

			line := win(t, host.start, solver.Best)
			for _, move := range line[:len(line)-1] {
				var taps []*fakediscord.Interaction
				for _, p := range players {
					taps = append(taps, p.startTap(move))
					taps[len(taps)-1].Redeliver()
				}
				for i, p := range players {
					p.played(taps[i], move)
				}
			}
			undo := host.Slash("/undo")
			undo.Redeliver()
			host.undid(undo, 1)
			for _, p := range players {
				p.finish()
				time.Sleep(2 * time.Millisecond) // ties go to the earlier millisecond
			}
			for _, bot := range []*process{first, second} {
				if bot.metrics().sum("leapfrog_requests_total", `route="move"`) == 0 {
					t.Error("a replica took no part")
				}
			}

			// Either alone can see it out.
			if transport == "http" {
				w.UseEndpoints(second.url("/interactions"))
			}
			first.stop()
			ranks(t, host.Type("/stop"), append(players[1:], host)...) // who played a move more
			w.awaitQuiet()
			if public := channel.Messages(); len(public) != 2 {
				t.Errorf("want a card and the results: %v", public)
			}
			for _, p := range players {
				p.expectFullPoints()
			}
			if transport == "http" && w.Calls(fakediscord.Connect) > 0 {
				t.Error("the gateway was opened")
			}
		})
	}
}

func TestEndpointGuards(t *testing.T) {
	parallel(t)
	w := redisWorld(t, fakediscord.Config{})
	w.useHTTP()
	url := w.start().url("/interactions")
	const ping = `{"type":1}`
	huge := ping + strings.Repeat(" ", 1<<20)
	for _, c := range []struct {
		name, body string
		header     http.Header
		want       int
	}{
		{"signed", ping, w.Sign([]byte(ping), time.Now()), http.StatusOK},
		{"unsigned", ping, http.Header{}, http.StatusUnauthorized},
		{"altered", ping + " ", w.Sign([]byte(ping), time.Now()), http.StatusUnauthorized},
		{"old", ping, w.Sign([]byte(ping), time.Now().Add(-time.Hour)), http.StatusUnauthorized},
		{"huge", huge, w.Sign([]byte(huge), time.Now()), http.StatusRequestEntityTooLarge},
	} {
		req, err := http.NewRequest(http.MethodPost, url, strings.NewReader(c.body))
		if err != nil {
			t.Fatal(err)
		}
		req.Header = c.header
		resp, err := http.DefaultClient.Do(req)
		if err != nil {
			t.Fatal(err)
		}
		resp.Body.Close()
		if resp.StatusCode != c.want {
			t.Errorf("%s: status %d, want %d", c.name, resp.StatusCode, c.want)
		}
	}
}
