package e2e

import (
	"bytes"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"leapfrog/internal/fakediscord"
	"leapfrog/internal/supply"
	"leapfrog/puzzle"
	"leapfrog/render"
	"leapfrog/solver"
)

func TestHostileNamesStayText(t *testing.T) {
	parallel(t)
	w, _ := usual(t)
	channel := w.Server().Channel()
	host := w.player("host", channel, fakediscord.ManageMessages)
	card := host.race(5)
	names := []struct{ name, live, kept string }{
		{"**a** `b` @everyone", "**a**", `\*\*a\*\*`},
		{"`c` @here", "@here", "here"},
		{"[d](https://example.com)", "](", "example"},
		{"discord.gg/e", "discord.gg", "gg/e"},
		{host.Mention(), host.Mention(), host.ID},
		{"\u202eשלום", "\u202e", "שלום"},
		{"||f", "||", "f\u2069"},
	}
	for i, n := range names {
		p := w.player(fmt.Sprint("guest ", i), channel)
		channel.Server().SetNick(p.User, n.name)
		p.join(card, host.start)
		p.finish()
	}
	w.awaitQuiet()
	for _, m := range []fakediscord.Message{channel.Messages()[0], host.Type("/stop"), host.Type("/leaderboard")} {
		for _, n := range names {
			if says(t, m, n.kept); strings.Contains(strings.ReplaceAll(m.Text, `\]`, ""), n.live) {
				t.Errorf("%q is live in:\n%v", n.live, m)
			}
		}
		for line := range strings.Lines(m.Text) {
			if strings.Count(line, "\u2068") != strings.Count(line, "\u2069") || strings.Contains(line, "@everyone") {
				t.Errorf("a name escapes from %q", line)
			}
		}
	}
	if pings := w.Pings(); len(pings) > 0 {
		t.Errorf("%v were pinged", pings)
	}
}

// expectPicture fails the test unless m has one picture, of the player's board.
func (p *player) expectPicture(m fakediscord.Message) {
	p.w.t.Helper()
	want, err := render.PNG(after(p.start, p.line))
	if err != nil {
		p.w.t.Fatal(err)
	}
	if len(m.Files) != 1 || !bytes.Equal(m.Files[0].Data, want) || m.Files[0].Description == "" || strings.Contains(m.Text, "```") {
		p.w.t.Fatalf("after %v, want one described picture of the board:\n%v", p.line, m)
	}
	p.board = m
}

func TestPictureBoards(t *testing.T) {
	parallel(t)
	w, _ := usual(t)
	channel := w.Server().Channel()
	ann, bob := w.player("ann", channel), w.player("bob", channel)
	bob.click(bob.Type("/profile"), "Picture")

	// A board that the bot sends by itself is a picture too.
	card := ann.Type("/race grid level:easy")
	bob.click(card, "Join")
	ann.click(card, "Start now")
	ann.take(ann.AwaitButton("Hint"), supply.AtLevel(supply.Rows(supply.ForRaces, "grid"), supply.Easy))
	bob.start = ann.start
	bob.expectPicture(bob.AwaitButton("Hint"))

	first, line := bob.board.ID, win(t, bob.start, solver.Best)
	tap := func() fakediscord.Message {
		move := line[len(bob.line)]
		m := bob.click(bob.board, "/"+string(move))
		bob.line = append(bob.line, move)
		return m
	}
	for range 3 {
		bob.expectPicture(tap())
	}

	// A reply needs no Attach Files, but a post does.
	channel.SetBotPermissions(fakediscord.Everyday &^ fakediscord.AttachFiles)
	if bob.expectPicture(tap()); bob.board.ID != first {
		t.Error("the board was not edited in place")
	}

	bob.Type("/move " + puzzle.FormatLine(line[len(bob.line):]))
	ann.finish()
	if results := w.awaitPost(channel, "The winning line"); len(results.Files) > 0 {
		t.Errorf("want the results without a file:\n%v", results)
	}
}

func TestLostBoardLeavesAWayBack(t *testing.T) {
	const tries = 4
	inEachPlace(t, []fakediscord.Place{fakediscord.MemberServer, fakediscord.CommandsOnly}, func(t *testing.T, w *world, ann, bob *player) {
		w.faulty = true
		lose := func() {
			w.Inject(fakediscord.Fault{Route: fakediscord.FollowUp, Status: http.StatusBadGateway, Times: tries})
		}
		lose()
		ann.Type("/grid start 3")
		ann.join(ann.Await("did not arrive"), grid(t, 3))
		ann.tapOut()

		// Nobody is waiting on a reply when a countdown ends, so the bot keeps trying.
		lose()
		lose()
		cat := w.player("cat", bob.Channel)
		bob.duel(cat)

		w.Inject(fakediscord.Fault{Route: fakediscord.FollowUp, Status: http.StatusBadGateway})
		bob.finish()
		cat.finish()
		w.awaitPost(bob.Channel, "wins!")
	})
}
