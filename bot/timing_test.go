package bot

import (
	"context"
	"reflect"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"leapfrog/internal/chat"
	"leapfrog/internal/fakediscord"
)

func TestAHandlerIsDeferredOnlyIfSlow(t *testing.T) {
	for took, want := range map[time.Duration]bool{1999 * time.Millisecond: false, 2001 * time.Millisecond: true, 30 * time.Second: true} {
		for _, skew := range []time.Duration{0, 5 * time.Hour, -5 * time.Hour} {
			simulated(t, fakediscord.Config{Skew: skew}, func(t *testing.T, tb table) {
				tb.start(func(context.Context, chat.Request) chat.Reply {
					time.Sleep(took)
					return say(board("hint", true))
				})
				if deferred := tb.ann.Slash("/go").Deferred(); deferred != want || deferred && screen(tb.ann) != "(private) (thinking)" {
					t.Errorf("after %v with a skew of %v, deferred: %v, and the player sees %q", took, skew, deferred, screen(tb.ann))
				}
				tb.ann.Await("hint")
			})
		}
	}
}

func TestALateUploadIsDeferred(t *testing.T) {
	simulated(t, fakediscord.Config{}, func(t *testing.T, tb table) {
		tb.start(func(context.Context, chat.Request) chat.Reply {
			time.Sleep(deferAfter * 6 / 10)
			return say(chat.Message{Text: "answer", Files: picture()})
		})
		deferred := tb.ann.Slash("/go").Deferred()
		tb.idle()
		if got := screen(tb.ann); !deferred || got != "answer\n<line.gif>" {
			t.Errorf("deferred: %v, and the player sees %q", deferred, got)
		}
	})
}

func TestASpentBucketIsNotCalled(t *testing.T) {
	simulated(t, fakediscord.Config{}, func(t *testing.T, tb table) {
		post := func(ctx context.Context, n int) error {
			_, err := tb.Post(ctx, tb.ann.Channel.ID, strconv.Itoa(n), chat.Message{Text: "x"})
			return err
		}
		for n := range 5 {
			if err := post(t.Context(), n); err != nil {
				t.Fatal(err)
			}
		}
		hurried, cancel := context.WithTimeout(t.Context(), 500*time.Millisecond)
		defer cancel()
		if err := post(hurried, 5); err == nil || tb.discord.Calls(fakediscord.Post) != 5 {
			t.Errorf("after %d posts: %v", tb.discord.Calls(fakediscord.Post), err)
		}
	})
}

func TestAutocomplete(t *testing.T) {
	simulated(t, fakediscord.Config{}, func(t *testing.T, tb table) {
		cancelled := make(chan struct{})
		tb.start(func(ctx context.Context, req chat.Request) (r chat.Reply) {
			switch typed := req.Options[req.Focused]; typed {
			case "none":
			case "panic":
				panic("oops")
			case "slow":
				<-ctx.Done()
				close(cancelled)
			default:
				for n := range 30 {
					r.Choices = append(r.Choices, chat.Choice{Name: req.Focused + "=" + typed, Value: strconv.Itoa(n)})
				}
			}
			return r
		})
		for line, name := range map[string]string{"/go c2 c": "text=c2 c", "/go ": "text=", "/grid start minutes:1x": "minutes=1x"} {
			if got := tb.ann.Suggest(line); len(got) != 25 || !reflect.DeepEqual(got[24], chat.Choice{Name: name, Value: "24"}) {
				t.Errorf("%q offers %v", line, got)
			}
		}
		for _, line := range []string{"/go none", "/go panic", "/go slow"} {
			if got := tb.ann.Suggest(line); len(got) != 0 {
				t.Errorf("%q offers %v", line, got)
			}
		}
		<-cancelled
	})
}

func TestEachMoveReplacesThePicture(t *testing.T) {
	simulated(t, fakediscord.Config{}, func(t *testing.T, tb table) {
		var moves atomic.Int32
		draw := func() chat.Message {
			m := board("board", false)
			m.Files = []chat.File{{Name: "board.png", ContentType: "image/png", Data: []byte{byte(moves.Add(1))}}}
			return m
		}
		var delay atomic.Int64
		told := make(chan chat.Address, 1)
		tb.start(func(context.Context, chat.Request) chat.Reply {
			time.Sleep(time.Duration(delay.Load()))
			return chat.Reply{Update: true, Messages: []chat.Message{draw()}, Sent: func(_ context.Context, at chat.Address) { told <- at }}
		})
		check := func(how string) {
			t.Helper()
			tb.idle()
			if seen := tb.ann.Sees(); len(seen) != 1 || len(seen[0].Files) != 1 || int32(seen[0].Files[0].Data[0]) != moves.Load() {
				t.Fatalf("after %s the player sees %v", how, seen)
			}
		}
		tb.ann.Type("/go")
		at := <-told
		for how, wait := range map[string]time.Duration{"a quick move": 0, "a late upload": deferAfter * 6 / 10, "a deferral": deferAfter * 11 / 10} {
			delay.Store(int64(wait))
			tb.ann.Press("Move")
			check(how)
		}
		for how, at := range map[string]chat.Address{"an edit by token": at, "an edit by channel": {Channel: at.Channel, Message: at.Message}} {
			if err := tb.Edit(t.Context(), at, draw()); err != nil {
				t.Fatal(err)
			}
			check(how)
		}
	})
}

func TestRepliesSurviveRESTFaults(t *testing.T) {
	const whole = "card | (private) board | news"
	type fault = fakediscord.Fault
	type spoiled struct {
		fault fault
		want  string
	}
	eachCase(t, map[string]spoiled{
		"500":            {fault{Route: fakediscord.Callback, Status: 500, Times: 2}, whole},
		"502 yet done":   {fault{Route: fakediscord.Callback, Status: 502, Apply: true}, whole},
		"429":            {fault{Route: fakediscord.Callback, Status: 429, RetryAfter: 200 * time.Millisecond}, whole},
		"429 of no time": {fault{Route: fakediscord.Callback, Status: 429}, whole},
		"hang":           {fault{Route: fakediscord.Callback, Hang: true}, whole},
		"slow":           {fault{Route: fakediscord.Callback, Delay: 1200 * time.Millisecond}, whole},
		"lost response":  {fault{Route: fakediscord.Callback, Lose: true}, whole},
		"follow-up 503":  {fault{Route: fakediscord.FollowUp, Status: 503, Times: 2}, whole},
		"follow-up 502":  {fault{Route: fakediscord.FollowUp, Status: 502}, whole},
		// A private follow-up is repeated to be sure; a public one is not.
		"follow-ups lost": {fault{Route: fakediscord.FollowUp, Lose: true, Times: -1}, "card" + strings.Repeat(" | (private) board", maxTries) + " | news"},
	}, func(t *testing.T, c spoiled) {
		tb := newTable(t, true)
		told := make(chan chat.Address, 1)
		tb.start(func(context.Context, chat.Request) chat.Reply {
			return chat.Reply{
				Messages: []chat.Message{{Text: "card"}, board("board", true), {Text: "news"}},
				Sent:     func(_ context.Context, at chat.Address) { told <- at },
			}
		})
		tb.discord.Inject(c.fault)
		card := tb.ann.Type("/go")
		tb.idle()
		if got := screen(tb.ann); got != c.want {
			t.Fatalf("the player sees %q, want %q", got, c.want)
		}
		if at := <-told; at.Message != card.ID {
			t.Errorf("Sent got message %q, want %q", at.Message, card.ID)
		}
	})
}

func TestTheBotKeepsDiscordsTime(t *testing.T) {
	for _, skew := range []time.Duration{5 * time.Hour, -5 * time.Hour} {
		simulated(t, fakediscord.Config{Skew: skew}, func(t *testing.T, tb table) {
			d, told := tb.discord, make(chan chat.Address, 1)
			if r, err := tb.Check(t.Context(), nil); err != nil || (r.Skew+skew).Abs() > time.Second {
				t.Errorf("Check finds a skew of %v: %v", r.Skew, err)
			}
			tb.start(func(context.Context, chat.Request) chat.Reply {
				return chat.Reply{Messages: []chat.Message{{Text: "card"}}, Sent: func(_ context.Context, at chat.Address) { told <- at }}
			})
			tb.ann.Type("/go")
			at := <-told
			if err := tb.Edit(t.Context(), at, chat.Message{Text: "live"}); err != nil || d.Calls(fakediscord.EditReply) != 1 {
				t.Errorf("the live token was not used: %v", err)
			}

			d.Leap(time.Hour) // as if this machine had slept
			tb.ann.Type("/go")
			if off := tb.Now().Sub(d.Now()).Abs(); off > time.Second {
				t.Errorf("the clock is %v out", off)
			}
			if err := tb.Edit(t.Context(), at, chat.Message{Text: "old"}); err != nil || d.Calls(fakediscord.EditReply) != 1 {
				t.Errorf("the dead token was used: %v", err)
			}
		})
	}
}

func TestAnUrgentPostOvertakesTheBacklog(t *testing.T) {
	simulated(t, fakediscord.Config{SkipSpec: true}, func(t *testing.T, tb table) {
		post := func(u chat.Urgency) {
			if _, err := tb.Post(chat.WithUrgency(t.Context(), u), tb.ann.Channel.Server().Channel().ID, "n", chat.Message{Text: "x"}); err != nil {
				t.Error(err)
			}
		}
		var wg sync.WaitGroup
		defer wg.Wait()
		for range 200 { // at 50 a second, which the fake enforces
			wg.Go(func() { post(chat.Bulk) })
		}
		synctest.Wait()
		began := time.Now()
		if post(chat.OnTime); time.Since(began) > 0 {
			t.Errorf("it waited %v", time.Since(began))
		}
	})
}
