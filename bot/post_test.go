package bot

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"leapfrog/internal/chat"
	"leapfrog/internal/fakediscord"
	"leapfrog/internal/testkit"
)

func TestPostOnce(t *testing.T) {
	simulate(t, func(t *testing.T) {
		tb := newTable(t, false)
		channel := tb.ann.Channel
		post := func(nonce string) string {
			t.Helper()
			id, err := tb.Post(t.Context(), channel.ID, nonce, chat.Message{Text: "<@1> @everyone " + nonce})
			if err != nil {
				t.Fatal(err)
			}
			return id
		}
		tb.discord.Inject(fakediscord.Fault{Route: fakediscord.Post, Lose: true})
		if first, again := post("daily"), post("daily"); first != again {
			t.Errorf("one nonce gave messages %s and %s", first, again)
		}
		tb.discord.Inject(fakediscord.Fault{Route: fakediscord.Post, Status: http.StatusBadGateway, Apply: true})
		post("")
		if got := screen(tb.ann); got != "<@1> @everyone daily | <@1> @everyone" {
			t.Errorf("the channel shows %q", got)
		}
	})
}

func TestWhatIsSureToFailIsNamedAndTriedOnce(t *testing.T) {
	type place struct {
		d      *fakediscord.Discord
		server *fakediscord.Server
		parent *fakediscord.Channel
		thread *fakediscord.Channel
		id     string
	}
	without := func(p fakediscord.Permission) func(place) {
		return func(at place) { at.parent.SetBotPermissions(fakediscord.Everyday &^ p) }
	}
	type change struct {
		apply      func(place)
		edit, post error
	}
	eachCase(t, map[string]change{
		"deleted message": {func(at place) { at.thread.DeleteMessage(at.id) }, chat.ErrGone, nil},
		"deleted channel": {func(at place) { at.parent.Delete() }, chat.ErrUnreachable, chat.ErrUnreachable},
		"removed":         {func(at place) { at.server.RemoveBot() }, chat.ErrUnreachable, chat.ErrUnreachable},
		"hidden":          {without(fakediscord.ViewChannel), chat.ErrUnreachable, chat.ErrUnreachable},
		"silenced":        {without(fakediscord.SendInThreads), nil, chat.ErrUnreachable},
		"archived":        {func(at place) { at.thread.Archive(false) }, chat.ErrUnreachable, nil},
		"locked":          {func(at place) { at.thread.Archive(true) }, chat.ErrUnreachable, chat.ErrUnreachable},
	}, func(t *testing.T, c change) {
		at := place{d: newDiscord(t, fakediscord.Config{})}
		at.server = at.d.Server()
		at.parent = at.server.Channel()
		at.thread = at.parent.Thread()
		p, m := newProcess(t, at.d, Config{}), chat.Message{Text: "card"}
		var err error
		if at.id, err = p.Post(t.Context(), at.thread.ID, "a", m); err != nil {
			t.Fatal(err)
		}
		c.apply(at)
		if err := p.Edit(t.Context(), chat.Address{Channel: at.thread.ID, Message: at.id}, m); !errors.Is(err, c.edit) {
			t.Errorf("Edit: %v, want %v", err, c.edit)
		}
		if _, err := p.Post(t.Context(), at.thread.ID, "b", m); !errors.Is(err, c.post) {
			t.Errorf("Post: %v, want %v", err, c.post)
		}
		if edits, posts := at.d.Calls(fakediscord.Edit), at.d.Calls(fakediscord.Post); edits != 1 || posts != 2 {
			t.Errorf("%d edits and %d posts, want 1 and 2", edits, posts)
		}
	})
}

func TestACardStaysEditableAfterItsTokenDies(t *testing.T) {
	simulate(t, func(t *testing.T) {
		tb, told := newTable(t, false), make(chan chat.Address, 1)
		tb.start(func(context.Context, chat.Request) chat.Reply {
			return chat.Reply{Messages: []chat.Message{{Text: "card"}}, Sent: func(_ context.Context, at chat.Address) { told <- at }}
		})
		tb.ann.Type("/go")
		at, other := <-told, newProcess(t, tb.discord, Config{}) // any process can edit
		edit := func(text string, byToken, byChannel int) {
			t.Helper()
			if err := other.Edit(t.Context(), at, chat.Message{Text: text, Files: picture()}); err != nil {
				t.Fatal(err)
			}
			got := fmt.Sprint(screen(tb.ann), tb.discord.Calls(fakediscord.EditReply), tb.discord.Calls(fakediscord.Edit))
			if want := fmt.Sprint(text+"\n<line.gif>", byToken, byChannel); got != want {
				t.Errorf("the screen and the edits by token and by channel: %q, want %q", got, want)
			}
		}
		tb.ann.Channel.SetBotPermissions(fakediscord.AttachFiles)
		edit("unseen", 1, 0)
		tb.ann.Channel.SetBotPermissions(fakediscord.Everyday)
		tb.discord.Advance(16 * time.Minute)
		edit("token refused", 2, 1)
		at.Expires = time.Now()
		edit("token expired", 2, 2)
	})
}

func TestPassingRefusalsAreTriedAgain(t *testing.T) {
	eachCase(t, map[string]fakediscord.Fault{
		"30046":         {Status: http.StatusTooManyRequests, Code: 30046, RetryAfter: time.Millisecond},
		"a proxy's 408": {Status: http.StatusRequestTimeout, HTML: true},
	}, func(t *testing.T, fault fakediscord.Fault) {
		tb := newTable(t, false)
		id, _ := tb.Post(t.Context(), tb.ann.Channel.ID, "", chat.Message{Text: "old"})
		edit := func() error {
			return tb.Edit(t.Context(), chat.Address{Channel: tb.ann.Channel.ID, Message: id}, chat.Message{Text: "new"})
		}
		fault.Times = maxTries + 1
		tb.discord.Inject(fault)
		if err := edit(); err == nil || errors.Is(err, chat.ErrGone) || errors.Is(err, chat.ErrUnreachable) {
			t.Errorf("Edit: %v, want an error worth a retry", err)
		}
		if err := edit(); err != nil || screen(tb.ann) != "new" {
			t.Errorf("the channel shows %q: %v", screen(tb.ann), err)
		}
	})
}

func TestPostWithoutAttachFiles(t *testing.T) {
	simulate(t, func(t *testing.T) {
		tb := newTable(t, false)
		tb.ann.Channel.SetBotPermissions(fakediscord.Everyday &^ fakediscord.AttachFiles)
		if _, err := tb.Post(t.Context(), tb.ann.Channel.ID, "n", chat.Message{Text: "results", Files: picture()}); err != nil || screen(tb.ann) != "results" {
			t.Errorf("the channel shows %q: %v", screen(tb.ann), err)
		}
	})
}

func TestProcessesShareTheGlobalRateLimit(t *testing.T) {
	simulate(t, func(t *testing.T) {
		d, take := newDiscord(t, fakediscord.Config{SkipSpec: true}), sharedBudget()
		server := d.Server()
		var wg sync.WaitGroup
		for range 3 {
			p := newProcess(t, d, Config{Take: take})
			for range 25 {
				wg.Go(func() {
					if _, err := p.Post(t.Context(), server.Channel().ID, "n", chat.Message{Text: "daily"}); err != nil {
						t.Error(err)
					}
				})
			}
		}
		wg.Wait()
		if n := d.Refusals(http.StatusTooManyRequests); n != 0 {
			t.Errorf("%d posts were rate limited", n)
		}
	})
}

func TestAGlobalLimitStopsPostsButNotReplies(t *testing.T) {
	simulate(t, func(t *testing.T) {
		tb := newTable(t, false)
		tb.start(echo)
		tb.discord.Inject(fakediscord.Fault{Route: fakediscord.Post, Status: http.StatusTooManyRequests, RetryAfter: time.Hour, Global: true})
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		defer cancel()
		for _, channel := range []string{tb.ann.Channel.ID, tb.ann.DM().Channel.ID} {
			if _, err := tb.Post(ctx, channel, "n", chat.Message{Text: "x"}); err == nil || errors.Is(err, chat.ErrUnreachable) {
				t.Errorf("Post: %v, want an error worth a retry", err)
			}
		}
		if n := tb.discord.Calls(fakediscord.Post); n != 1 {
			t.Errorf("%d posts, want 1", n)
		}
		tb.ann.Type("/go")
	})
}

func TestARevokedTokenStopsTheBot(t *testing.T) {
	simulate(t, func(t *testing.T) {
		tb := newTable(t, true)
		tb.start(echo)
		tb.discord.RevokeToken()
		for range 3 {
			if _, err := tb.Post(t.Context(), tb.ann.Channel.ID, "n", chat.Message{Text: "x"}); !errors.Is(err, ErrFatal) {
				t.Errorf("Post: %v", err)
			}
		}
		if err := tb.wait(); !errors.Is(err, ErrFatal) || tb.discord.Calls(fakediscord.Post) > 1 {
			t.Errorf("Run returned %v after %d posts", err, tb.discord.Calls(fakediscord.Post))
		}
	})
}

func TestAPublicFollowUpThatNeverLeftIsRetried(t *testing.T) {
	simulate(t, func(t *testing.T) {
		d := newDiscord(t, fakediscord.Config{})
		p, dials := newProcess(t, d, Config{}), 0
		p.rest.Transport.DialContext = func(context.Context, string, string) (net.Conn, error) {
			dials++
			return nil, &net.OpError{Op: "dial", Err: errors.New("connection refused")}
		}
		if _, err := (webhook{Bot: p.Bot, app: d.AppID, token: "token"}).followUp(t.Context(), chat.Message{Text: "x"}); err == nil || dials != maxTries {
			t.Errorf("after %d dials: %v", dials, err)
		}
	})
}

func TestErrorsHoldNoToken(t *testing.T) {
	eachCase(t, map[string]http.HandlerFunc{
		"cut off": func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) },
		"quoted": func(w http.ResponseWriter, r *http.Request) {
			w.WriteHeader(http.StatusForbidden)
			fmt.Fprintf(w, `{"message":"denied %s for %s"}`, r.URL, r.Header.Get("Authorization"))
		},
	}, func(t *testing.T, proxy http.HandlerFunc) {
		d := newDiscord(t, fakediscord.Config{})
		p := newProcess(t, d, Config{APIURL: serve(t, d, proxy)})
		p.app.Store(&application{ID: d.AppID})
		for _, token := range []string{"", "aW50ZXJhY3Rpb246secret"} {
			err := p.Edit(t.Context(), chat.Address{Channel: "1", Message: "2", Token: token, Expires: time.Now().Add(time.Hour)}, chat.Message{Text: "x"})
			if err == nil || d.Leaks(err.Error()) || errors.Is(err, chat.ErrUnreachable) {
				t.Errorf("Edit: %v", err)
			}
		}
	})
}

func TestAProcessThatIsAloneCountsCallsInMemory(t *testing.T) {
	simulate(t, func(t *testing.T) {
		d, asked := newDiscord(t, fakediscord.Config{}), testkit.Buffer{}
		p := newProcess(t, d, Config{Alone: true, Take: func(_ context.Context, name string, _, _ int, _ time.Duration) (time.Duration, error) {
			fmt.Fprintln(&asked, name)
			return 0, nil
		}}).start(echo)
		if _, err := p.Post(t.Context(), d.Server().Channel().ID, "", chat.Message{Text: "x"}); err != nil {
			t.Fatal(err)
		}
		if got := asked.String(); got == "" || strings.ReplaceAll(got, "discord-identify-0\n", "") != "" {
			t.Errorf("the store was asked for %q, want only the gateway's turn", got)
		}
	})
}
