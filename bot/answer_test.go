package bot

import (
	"context"
	"fmt"
	"net/http"
	"regexp"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/testutil"
	"golang.org/x/time/rate"

	"leapfrog/internal/chat"
	"leapfrog/internal/fakediscord"
)

func TestRequestsReachTheHandler(t *testing.T) {
	onBothTransports(t, func(t *testing.T, tb table) {
		requests := make(chan chat.Request, 1)
		tb.start(func(_ context.Context, req chat.Request) chat.Reply {
			requests <- req
			return say(board("board", true))
		})
		d, server := tb.discord, tb.discord.Server()
		channel, bob := server.Channel(), d.User("bob")
		thread := channel.Thread()
		expect := func(i *fakediscord.Interaction, want chat.Request) fakediscord.Message {
			t.Helper()
			m, err := i.Reply()
			if err != nil {
				t.Fatal(err)
			}
			got := <-requests
			if age := time.Since(got.Time); age < 0 || age > time.Minute || len(got.CommandIDs) != 3 || got.CommandIDs["grid"] == "" {
				t.Errorf("time %v, command ids %v", got.Time, got.CommandIDs)
			}
			if !d.Leaks(got.Token) || got.Expires.Sub(got.Time) != tokenLife {
				t.Errorf("the token is missing, or expires at %v", got.Expires)
			}
			want.ID, want.User, want.Name, want.Locale = i.ID, bob.ID, "bob", "en-GB"
			want.Time, want.CommandIDs, want.Token, want.Expires = got.Time, got.CommandIDs, got.Token, got.Expires
			if want.Server != "" {
				want.ServerLocale = "en-US"
			}
			if diff := cmp.Diff(want, got); diff != "" {
				t.Errorf("request (-want +got):\n%s", diff)
			}
			return m
		}

		mod := bob.In(thread, fakediscord.ManageMessages)
		m := expect(mod.Slash("/grid start 5 minutes:2000000000 words:true rival:<@42> where:<#43>"), chat.Request{
			Server: server.ID, Channel: thread.ID, FileLimit: 10 << 20, Moderator: true, Command: "grid start",
			Options: map[string]string{"size": "5", "minutes": "2000000000", "words": "true", "rival": "42", "where": "43"},
		})
		if diff := cmp.Diff(board("board", true), m.Message); diff != "" {
			t.Errorf("reply (-want +got):\n%s", diff)
		}
		channel.SetBotPermissions(0)
		expect(bob.In(thread, fakediscord.Administrator).Click(m, "Hint"), chat.Request{
			Kind: chat.Press, Server: server.ID, Channel: thread.ID, FileLimit: 10 << 20, Moderator: true, Manager: true, CannotPost: true,
			Control: "hint", Message: m.ID, MessagePrivate: true,
		})
		expect(bob.In(channel, fakediscord.ManageServer).Slash("/settings"), chat.Request{
			Server: server.ID, Channel: channel.ID, FileLimit: 10 << 20, Manager: true, CannotPost: true, Command: "settings", Options: map[string]string{},
		})
		expect(bob.DM().Slash("/go c2 → c3"), chat.Request{
			Channel: bob.DM().Channel.ID, FileLimit: 10 << 20, Command: "go", Options: map[string]string{"text": "c2 → c3"},
		})
	})
}

// Every shape of reply looks the same to the players, whether it is quick or deferred.
func TestReplies(t *testing.T) {
	public, secret := chat.Message{Text: "new"}, chat.Message{Text: "secret", Private: true}
	update := func(messages ...chat.Message) chat.Reply { return chat.Reply{Update: true, Messages: messages} }
	cases := []struct {
		press        string // a button on the message "old"; none for a command
		privateBoard bool
		reply        chat.Reply
		want         string
		wantDeferred string // if different
		sent         string // the text of the message that Sent is told of
	}{
		{reply: say(public), want: "old | new", sent: "new"},
		{reply: say(secret), want: "old | (private) secret"},
		{reply: say(public, secret), want: "old | new | (private) secret", sent: "new"},
		{reply: say(secret, public, chat.Message{Text: "more"}), want: "old | (private) secret | new | more", sent: "new"},
		{reply: update(public), want: "old | new", sent: "new"},
		{reply: say(chat.Message{Text: "<@1> <@&2> @everyone", Files: picture()}), want: "old | <@1> <@&2> @everyone\n<line.gif>", sent: "<@1> <@&2> @everyone"},
		{press: "Move", reply: update(public), want: "new"},
		{press: "Move", reply: update(secret, public), privateBoard: true, want: "(private) secret | new", sent: "new"},
		{press: "Move", reply: update(public), privateBoard: true, want: "(private) new"},
		{press: "Move", reply: update(secret), want: "old | (private) secret"},
		{press: "Move", reply: say(secret), want: "old | (private) secret"},
		{press: "Move", reply: say(), want: "old"},
		{press: "Hint", reply: say(), want: "old"},
		{press: "Hint", reply: say(public), want: "old | new", sent: "new"},
		{press: "Hint", reply: update(public, secret), want: "new | (private) secret"},
		{press: "Hint", reply: update(public), privateBoard: true, want: "(private) new", wantDeferred: "(private) old | (private) new"},
	}
	for _, slow := range []bool{false, true} {
		t.Run(fmt.Sprint("deferred=", slow), func(t *testing.T) {
			onBothTransports(t, func(t *testing.T, tb table) {
				replies := make(chan chat.Reply, 1)
				tb.start(func(context.Context, chat.Request) chat.Reply { return <-replies })
				server := tb.discord.Server()
				for n, c := range cases {
					channel := server.Channel()
					ann := tb.discord.User(strconv.Itoa(n)).In(channel)
					replies <- say(board("old", c.privateBoard))
					ann.Type("/go")
					old := ann.Await("old")
					tb.idle()

					told := make(chan chat.Address, 5)
					if c.reply.Sent = nil; c.sent != "" || c.privateBoard {
						c.reply.Sent = func(_ context.Context, at chat.Address) { told <- at }
					}
					if !slow {
						replies <- c.reply
					}
					var i *fakediscord.Interaction
					if c.press == "" {
						i = ann.Slash("/go")
					} else {
						i = ann.Click(old, c.press)
					}
					if _, err := i.Wait(); err != nil {
						t.Fatal(err)
					}
					if slow {
						replies <- c.reply
					}
					tb.idle()
					if i.Deferred() && c.wantDeferred != "" {
						c.want = c.wantDeferred
					}
					if got := screen(ann); got != c.want {
						t.Fatalf("case %d: the player sees %q, want %q", n, got, c.want)
					}
					if c.sent != "" {
						if at := <-told; at.Message != ann.Await(c.sent).ID || at.Channel != channel.ID || time.Until(at.Expires) < 14*time.Minute {
							t.Errorf("case %d: Sent got message %s in %s, until %v", n, at.Message, at.Channel, at.Expires)
						}
					}
					if len(told) > 0 {
						t.Errorf("case %d: Sent was called once too often", n)
					}
				}
			})
		})
	}
}

func TestUpdateReplacesButtonsAndFiles(t *testing.T) {
	simulate(t, func(t *testing.T) {
		tb := newTable(t, false)
		tb.start(func(_ context.Context, req chat.Request) chat.Reply {
			if req.Kind == chat.Press {
				return chat.Reply{Update: true, Messages: []chat.Message{{Text: "bare"}}}
			}
			m := board("full", false)
			m.Files = picture()
			return say(m)
		})
		if diff := cmp.Diff(picture(), tb.ann.Type("/go").Files); diff != "" {
			t.Errorf("files (-want +got):\n%s", diff)
		}
		if got := tb.ann.Press("Move").String(); got != "bare" {
			t.Errorf("after the update: %q", got)
		}
	})
}

func TestRefusedFilesAreLeftOut(t *testing.T) {
	onBothTransports(t, func(t *testing.T, tb table) {
		tb.start(func(_ context.Context, req chat.Request) chat.Reply {
			return say(chat.Message{Text: req.Options["text"], Files: picture()})
		})
		tb.ann.Channel.SetBotPermissions(fakediscord.Everyday &^ fakediscord.AttachFiles)
		if got := tb.ann.Type("/go answer").String(); got != "answer\n<line.gif>" {
			t.Errorf("got %q, though a reply needs no permission", got)
		}
		tooLarge := fakediscord.Fault{Route: fakediscord.Callback, Status: http.StatusRequestEntityTooLarge}
		tb.discord.Inject(tooLarge)
		if got := tb.ann.Type("/go answer").String(); got != "answer" {
			t.Errorf("got %q, want the text alone", got)
		}
		tb.discord.Inject(tooLarge)
		if got := tb.ann.Type("/go").String(); !strings.Contains(got, "would not take the file") {
			t.Errorf("in place of a lone file: %q", got)
		}
	})
}

func TestUpdateOfADeletedMessageIsSentAnew(t *testing.T) {
	simulate(t, func(t *testing.T) {
		tb := newTable(t, false)
		tb.start(func(_ context.Context, req chat.Request) chat.Reply {
			tb.ann.Channel.DeleteMessage(req.Message)
			return chat.Reply{
				Update: true, Messages: []chat.Message{board("after "+req.Control, req.Kind == chat.Slash)},
				Sent: func(context.Context, chat.Address) { t.Error("Sent was told of a private message") },
			}
		})
		tb.ann.Type("/go")
		tb.ann.Press("Move")
		if got := screen(tb.ann); got != "(private) after silent" {
			t.Errorf("the player sees %q", got)
		}
	})
}

func TestFaultsGetAnApologyThatQuotesTheLog(t *testing.T) {
	simulate(t, func(t *testing.T) {
		tb := newTable(t, false)
		tb.start(func(_ context.Context, req chat.Request) chat.Reply {
			switch req.Options["text"] {
			case "panic":
				panic("oops")
			case "long":
				return say(chat.Message{Text: strings.Repeat("x", chat.MaxText+1)})
			case "sent":
				return chat.Reply{Messages: []chat.Message{{Text: "card"}, board("board", true)}, Sent: func(_ context.Context, at chat.Address) { panic(at) }}
			}
			return chat.Reply{}
		})
		for _, line := range []string{"/go panic", "/go long", "/go nothing"} {
			m := tb.ann.Type(line)
			id := regexp.MustCompile("^Sorry.*`(\\w+)`").FindStringSubmatch(m.Text)
			if id == nil || !m.Private || strings.Count(tb.logged.String(), "fault="+id[1]) != 1 {
				t.Errorf("%s: got %v", line, m)
			}
		}
		if v := tb.discord.Violations(); len(v) != 1 || !strings.Contains(v[0], "2001 characters") {
			t.Errorf("violations: %q, want only the long message", v)
		}
		tb.ann.Type("/go sent")
		tb.ann.Await("board")
	})
}

func TestRedeliveryIsHandledOnce(t *testing.T) {
	onBothTransports(t, func(t *testing.T, tb table) {
		var handled atomic.Int32
		tb.start(func(ctx context.Context, req chat.Request) chat.Reply {
			handled.Add(1)
			return echo(ctx, req)
		})
		i := tb.ann.Slash("/go once")
		i.Redeliver()
		tb.ann.Await("once")
		i.Redeliver()
		tb.discord.Until("both repeats", func() bool { return tb.counted("duplicate") == 2 })
		if got := screen(tb.ann); got != "echo once" || handled.Load() != 1 {
			t.Errorf("handled %d times, and the player sees %q", handled.Load(), got)
		}
	})
}

func (p *process) counted(name string) int {
	return int(testutil.ToFloat64(p.outcomes.WithLabelValues(name)))
}

func TestTheReplicaThatLosesSendsNothingMore(t *testing.T) {
	simulate(t, func(t *testing.T) {
		d := newDiscord(t, fakediscord.Config{})
		var told atomic.Int32
		h := func(context.Context, chat.Request) chat.Reply {
			return chat.Reply{Messages: []chat.Message{{Text: "card"}, board("board", true)}, Sent: func(context.Context, chat.Address) { told.Add(1) }}
		}
		a, b := newProcess(t, d, Config{}).start(h), newProcess(t, d, Config{}).start(h)
		ann := d.User("ann").DM()
		ann.Type("/go")
		d.Until("one to lose", func() bool { return a.counted("duplicate")+b.counted("duplicate") == 1 })
		a.idle()
		b.idle()
		if got := screen(ann); got != "card | (private) board" || told.Load() != 1 {
			t.Errorf("Sent was called %d times, and the player sees %q", told.Load(), got)
		}
	})
}

func TestADeadInteractionIsNotRetriedAndItsHandlerIsCancelled(t *testing.T) {
	simulate(t, func(t *testing.T) {
		tb := newTable(t, false)
		tb.start(func(ctx context.Context, _ chat.Request) chat.Reply {
			<-ctx.Done()
			return say(board("late", true))
		})
		tb.discord.Inject(fakediscord.Fault{Route: fakediscord.Callback, Status: http.StatusNotFound, Code: 10062})
		tb.ann.Slash("/go")
		within(t, 3*time.Second, func() { tb.awaitLog("went unanswered") })
		tb.idle()
		if calls := tb.discord.Calls(fakediscord.Callback) + tb.discord.Calls(fakediscord.EditReply); calls != 1 {
			t.Errorf("%d calls, want 1", calls)
		}
	})
}

func TestAStuckEditDelaysNoOtherReply(t *testing.T) {
	simulate(t, func(t *testing.T) {
		tb, release := newTable(t, false), make(chan struct{}, 1)
		tb.start(func(_ context.Context, req chat.Request) chat.Reply {
			<-release
			return say(board(req.Options["text"], true))
		})
		tb.discord.Inject(fakediscord.Fault{Route: fakediscord.EditReply, Hang: true})
		for n, line := range []string{"/go stuck", "/go free"} {
			tb.ann.Slash(line).Deferred()
			release <- struct{}{}
			tb.discord.Until("an edit", func() bool { return tb.discord.Calls(fakediscord.EditReply) > n })
		}
		within(t, time.Second, func() { tb.ann.Await("free") })
		if n := tb.discord.Calls(fakediscord.EditReply); n != 2 {
			t.Errorf("%d edits: the free one waited for the stuck one's second try", n)
		}
	})
}

func TestAFloodIsRefusedPrivatelyAndSparesOthers(t *testing.T) {
	simulate(t, func(t *testing.T) {
		tb := newTable(t, false)
		tb.start(echo)
		for n := 0; ; n++ {
			if m := tb.ann.Type("/go"); strings.HasPrefix(m.Text, "Slow down") {
				if !m.Private || n < floodBurst {
					t.Errorf("after %d actions: %v", n, m)
				}
				break
			} else if n > 100*floodBurst {
				t.Fatal("the flood was never refused")
			}
			tb.ann.Slash("/go")
			n++
		}
		if got := tb.discord.User("bob").In(tb.ann.Channel).Type("/go hi").Text; got != "echo hi" {
			t.Errorf("another player got %q", got)
		}
	})
}

func TestFastTappingIsNoFlood(t *testing.T) {
	d := dispatcher{allowances: newMemory[*rate.Limiter]()}
	now := time.Now()
	for n := range 10_000 {
		if now = now.Add(time.Second / 12); d.flooding("ann", now) {
			t.Fatalf("tap %d at 12 a second was refused", n)
		}
	}
	allowed := 0
	for range 10_000 { // 10 s at 1,000 a second
		if now = now.Add(time.Millisecond); !d.flooding("ann", now) {
			allowed++
		}
	}
	if want := floodBurst + 10*floodRate; allowed < want-2 || allowed > want {
		t.Errorf("a flood got %d through, want about %d", allowed, want)
	}
}

func TestShutdownFinishesWorkInFlight(t *testing.T) {
	onBothTransports(t, func(t *testing.T, tb table) {
		entered, release := make(chan struct{}, 2), make(chan struct{})
		tb.start(func(ctx context.Context, req chat.Request) chat.Reply {
			entered <- struct{}{}
			if req.Options["text"] == "endless" {
				<-ctx.Done()
				return say(board("cut short", true))
			}
			<-release
			return say(board("finished", true))
		})
		bob := tb.discord.User("bob").DM()
		tb.ann.Slash("/go")
		bob.Slash("/go endless")
		<-entered
		<-entered
		tb.cancel()
		tb.discord.Until("the bot to stop", func() bool { return !tb.Ready() })
		close(release)
		if err := tb.wait(); err != nil {
			t.Error(err)
		}
		tb.ann.Await("finished")
		bob.Await("cut short")
	})
}

func TestMetrics(t *testing.T) {
	simulate(t, func(t *testing.T) {
		d, reg := newDiscord(t, fakediscord.Config{}), prometheus.NewPedanticRegistry()
		p := newProcess(t, d, Config{Metrics: reg}).start(echo)
		d.User("ann").DM().Type("/go")
		p.idle()
		if n, err := testutil.GatherAndCount(reg); err != nil || n < 5 {
			t.Errorf("gathered %d series: %v", n, err)
		}
		const want = "# HELP leapfrog_discord_shards_online Shards with a gateway session.\n# TYPE leapfrog_discord_shards_online gauge\nleapfrog_discord_shards_online 1\n"
		if err := testutil.GatherAndCompare(reg, strings.NewReader(want), "leapfrog_discord_shards_online"); err != nil {
			t.Error(err)
		}
	})
}
