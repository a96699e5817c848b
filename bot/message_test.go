package bot

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"leapfrog/internal/chat"
	"leapfrog/internal/fakediscord"
	"leapfrog/internal/testkit"
)

func TestOnlyThoseListedArePinged(t *testing.T) {
	onBothTransports(t, func(t *testing.T, tb table) {
		d, server := tb.discord, tb.ann.Channel.Server()
		bob, daily, other := d.User("bob"), server.Role("daily").Mentionable(), server.Role("other").Mentionable()
		m := board(fmt.Sprint(tb.ann.Mention(), bob.Mention(), daily.Mention(), other.Mention(), "@everyone"), false)
		m.Ping = chat.Ping{Users: []string{bob.ID, bob.ID}, Roles: []string{daily.ID}}
		told := make(chan chat.Address, 1)
		tb.start(func(context.Context, chat.Request) chat.Reply {
			return chat.Reply{Update: true, Messages: []chat.Message{m}, Sent: func(_ context.Context, at chat.Address) { told <- at }}
		})
		tb.ann.Type("/go")
		tb.ann.Press("Move")
		at := <-told
		_, posted := tb.Post(t.Context(), at.Channel, "", m)
		_, followed := tb.FollowUp(t.Context(), at, m)
		err := errors.Join(posted, followed, tb.Edit(t.Context(), at, m))
		if want := slices.Repeat([]string{bob.Mention(), daily.Mention()}, 3); err != nil || !slices.Equal(d.Pings(), want) {
			t.Errorf("pinged %v, want %v: %v", d.Pings(), want, err)
		}
		if edited := tb.ann.Sees()[0].Ping; !slices.Equal(edited.Roles, m.Ping.Roles) {
			t.Errorf("after an edit the message mentions %v", edited)
		}
	})
}

// tiles returns a 5×5 board of buttons, with a picture, a file and controls.
func tiles(text string) chat.Message {
	m := board(text, false)
	m.Rows[0] = append(m.Rows[0], chat.Button{Label: "Page", URL: "https://example.com/play"})
	m.Files = append([]chat.File{{Name: "moves.txt", ContentType: "text/plain", Data: []byte("a1")}}, picture()...)
	m.Board = make([][]chat.Button, 5)
	for n := range 25 {
		m.Board[n/5] = append(m.Board[n/5], chat.Button{Emoji: "🐸", ID: fmt.Sprint("1/move/", n)})
	}
	m.Fallback = func() chat.Message { return board("keys", false) }
	return m
}

// By each route, a board is made, becomes a plain message, and becomes a board again.
func TestBoardsAndPlainMessagesReplaceEachOther(t *testing.T) {
	type condition struct{ slow, refused bool }
	testkit.Together(t, map[string]condition{"direct": {}, "deferred": {slow: true}, "refused": {refused: true}, "both": {true, true}}, func(t *testing.T, c condition) {
		eachCase(t, transports(), func(t *testing.T, overHTTP bool) {
			tb := tableAt(t, newDiscord(t, fakediscord.Config{RefuseV2: c.refused}), overHTTP)
			replies, tokens := make(chan chat.Message, 1), make(chan chat.Address, 1)
			tb.start(func(_ context.Context, req chat.Request) chat.Reply {
				tokens <- chat.Address{Message: chat.Original, Token: req.Token, Expires: req.Expires}
				return chat.Reply{Update: true, Messages: []chat.Message{<-replies}}
			})
			var token chat.Address
			reply := func(m chat.Message, act func() *fakediscord.Interaction) {
				if !c.slow {
					replies <- m
				}
				if deferred := act().Deferred(); c.slow && deferred {
					replies <- m
				}
				token = <-tokens
				tb.idle()
			}
			last := func() fakediscord.Message { seen := tb.ann.Sees(); return seen[len(seen)-1] }
			check := func(how string, m chat.Message, err error) {
				t.Helper()
				if c.refused && m.Fallback != nil {
					m = m.Fallback()
				}
				m.Rows = slices.Concat(m.Board, m.Rows)
				if got, want := last().String(), (fakediscord.Message{Message: m}).String(); err != nil || !strings.HasSuffix(got, want) {
					t.Fatalf("after %s the player sees %q, want %q: %v", how, got, want, err)
				}
				tb.discord.Advance(2 * time.Second) // past the token's rate limit
			}
			command := func() *fakediscord.Interaction { return tb.ann.Slash("/go") }
			click := func() *fakediscord.Interaction { return tb.ann.Click(last(), "Move") }
			plain, full := board("plain", false), tiles("full")

			reply(full, command)
			check("a command", full, nil)
			for _, m := range []chat.Message{plain, full} {
				reply(m, click)
				check("a click", m, nil)
				check("an edit by token", plain, tb.Edit(t.Context(), token, plain))
				check("an edit by token", m, tb.Edit(t.Context(), token, m))
				check("an edit by channel", m, tb.Edit(t.Context(), chat.Address{Channel: tb.ann.Channel.ID, Message: last().ID}, m))
			}
			_, err := tb.FollowUp(t.Context(), token, full)
			check("a follow-up", full, err)
			_, err = tb.Post(t.Context(), tb.ann.Channel.ID, "", full)
			check("a post", full, err)

			reply(plain, command)
			if last().V2 {
				t.Error("a new message without a board is Components V2")
			}
			reply(full, click)
			check("a click on a classic message", full, nil)
			secret := full
			secret.Private = true
			reply(secret, command)
			check("a private reply", full, nil)
			if !last().Private || strings.Contains(tb.logged.String(), "refused a board") != c.refused {
				t.Errorf("the last board is private: %v; the log:\n%s", last().Private, &tb.logged)
			}
		})
	})
}

func TestARefusedBoardFallsBackWithinComponentsV2(t *testing.T) {
	simulate(t, func(t *testing.T) {
		tb := newTable(t, true)
		tb.start(func(context.Context, chat.Request) chat.Reply {
			return chat.Reply{Update: true, Messages: []chat.Message{tiles("full")}}
		})
		tb.ann.Type("/go")
		tb.discord.Inject(fakediscord.Fault{Route: fakediscord.Callback, Status: 400, Code: 50035})
		if m := tb.ann.Press("/7"); m.Text != "keys" || !m.V2 || len(tb.discord.Refused()) > 0 {
			t.Errorf("the player sees %v, with %q refused", m, tb.discord.Refused())
		}
		if m := tb.ann.Press("Move"); m.Text != "full" {
			t.Errorf("after the next move the player sees %v", m)
		}
	})
}

// Discord may have taken the board, and then the message must stay Components V2.
func TestWhatFollowsABoardInDoubtKeepsItsForm(t *testing.T) {
	type after struct {
		next []chat.Message
		want string
	}
	eachCase(t, map[string]after{
		"an apology":        {nil, "Sorry"},
		"a private message": {[]chat.Message{{Text: "secret", Private: true}}, "secret"},
		"a public message":  {[]chat.Message{{Text: "news"}}, "news"},
	}, func(t *testing.T, c after) {
		tb, m := newTable(t, true), tiles("board")
		m.Private = true
		tb.start(func(context.Context, chat.Request) chat.Reply {
			time.Sleep(2 * deferAfter)
			return say(append([]chat.Message{m}, c.next...)...)
		})
		tb.discord.Inject(fakediscord.Fault{Route: fakediscord.EditReply, Status: http.StatusBadGateway, Apply: true, Times: maxTries})
		tb.ann.Slash("/go")
		tb.ann.Await(c.want)
	})
}
