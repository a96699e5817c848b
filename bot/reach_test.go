package bot

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"leapfrog/internal/chat"
	"leapfrog/internal/fakediscord"
	"leapfrog/internal/testkit"
)

// reach sums up what a request says of its place.
func reach(req chat.Request) string {
	var all []string
	for _, f := range []struct {
		name string
		set  bool
	}{{"shared", req.SharedDM}, {"guest", req.Guest}, {"closed", req.CannotPost}, {"forced", req.ForcedPrivate}} {
		if f.set {
			all = append(all, f.name)
		}
	}
	return strings.Join(all, " ")
}

func TestEveryPlaceIsRecognised(t *testing.T) {
	onBothTransports(t, func(t *testing.T, tb table) {
		ask, d := tb.ask(), tb.discord
		for place, want := range map[fakediscord.Place]string{
			fakediscord.MemberServer: "", fakediscord.HiddenChannel: "closed", fakediscord.PrivateThread: "closed",
			fakediscord.CommandsOnly: "guest closed", fakediscord.UserInstall: "guest closed",
			fakediscord.FriendsDM: "shared guest closed", fakediscord.GroupDM: "shared guest closed",
		} {
			players := d.Seat(place, "cat", "dan")
			typed := ask(players[0].Slash("/go"))
			pressed := ask(players[1].Click(players[1].Await("board"), "Hint"))
			if reach(typed) != want || reach(pressed) != want || pressed.User != players[1].ID {
				t.Errorf("%s: a command is %q and a press %q, want %q", place, reach(typed), reach(pressed), want)
			}
		}

		server := d.Server()
		joined, moderated, silent := server.Channel().PrivateThread(), server.Channel(), server.Channel()
		joined.AddBot()
		moderated.SetBotPermissions(fakediscord.Everyday | fakediscord.ManageThreads)
		silent.SetBotPermissions(fakediscord.Everyday &^ fakediscord.SendInThreads)
		ann, foreign := tb.ann.User, d.Seat(fakediscord.UserInstall, "cat")[0]
		for n, c := range []struct {
			player *fakediscord.Player
			want   string
		}{
			{ann.In(joined), ""},
			{ann.In(moderated.PrivateThread()), ""},
			{ann.In(silent), ""},
			{ann.In(silent.Thread()), "closed"},
			{ann.DM(), ""},
			{d.User("eve").Install().DM(), "guest closed"},
			{foreign.Without(fakediscord.UseExternalApps), "guest closed forced"},
			{foreign.In(server.Channel()).Without(fakediscord.UseExternalApps), ""},
			{d.Seat(fakediscord.CommandsOnly, "cat")[0].Without(fakediscord.UseExternalApps), "guest closed"},
			{tb.ann.Without(fakediscord.SendMessages), ""},
			{foreign.Without(fakediscord.SendMessages), "guest closed forced"},
			{ann.In(joined).Without(fakediscord.SendMessages), ""},
		} {
			if got := reach(ask(c.player.Slash("/go"))); got != c.want {
				t.Errorf("case %d is %q, want %q", n, got, c.want)
			}
		}
		if refused := d.Refused(); len(refused) > 0 {
			t.Errorf("refused: %q", refused)
		}
	})
}

func TestAnInviteIsNoticedWhenAManagerTriesAgain(t *testing.T) {
	onBothTransports(t, func(t *testing.T, tb table) {
		ask, mia := tb.ask(), tb.discord.Seat(fakediscord.CommandsOnly, "mia")[0]
		tb.discord.Until("the first list of servers", func() bool { return tb.dispatcher.Load().has(tb.ann.Channel.Server().ID) })
		before := tb.discord.Calls(fakediscord.ListServers)
		for range 5 {
			ask(mia.Slash("/go"))
			ask(tb.ann.Slash("/go"))
		}
		if n := tb.discord.Calls(fakediscord.ListServers) - before; n > 1 {
			t.Errorf("Discord was asked %d times", n)
		}
		elsewhere := mia.Channel.Server().Channel()
		closed := func() bool { return ask(mia.Slash("/grid start 5 where:" + elsewhere.Mention())).Closed[elsewhere.ID] }
		if !closed() {
			t.Error("a channel is open to a bot that is no member")
		}
		mia.Channel.Server().AddBot()
		if closed() || ask(mia.Slash("/go")).Guest {
			t.Error("the invite went unnoticed")
		}
	})
}

func TestAFailingLookupHoldsUpNoReply(t *testing.T) {
	simulate(t, func(t *testing.T) {
		tb := newTable(t, true)
		ask := tb.ask()
		tb.discord.Inject(fakediscord.Fault{Hang: true, Times: -1})
		if got := reach(ask(tb.discord.Seat(fakediscord.PrivateThread, "cat")[0].Slash("/go"))); got != "closed" {
			t.Errorf("the thread is %q", got)
		}
	})
}

// A game's card, board and results all arrive by token, and nothing is refused.
func TestEveryPlaceWorksOnTokensAlone(t *testing.T) {
	places := map[string]fakediscord.Place{}
	for _, place := range fakediscord.Places() {
		places[string(place)] = place
	}
	testkit.Together(t, places, func(t *testing.T, place fakediscord.Place) {
		onBothTransports(t, func(t *testing.T, tb table) {
			cards, presses, ctx := make(chan chat.Address, 1), make(chan chat.Address, 1), t.Context()
			tb.start(func(_ context.Context, req chat.Request) chat.Reply {
				if req.Kind == chat.Slash {
					return chat.Reply{Messages: []chat.Message{board("card", false)}, Sent: func(_ context.Context, at chat.Address) { cards <- at }}
				}
				presses <- chat.Address{Message: chat.Original, Token: req.Token, Expires: req.Expires}
				time.Sleep(50 * time.Millisecond) // in which a job already has the token
				return say(board("board", true))
			})
			players := tb.discord.Seat(place, "cat", "dan")
			cat, dan := players[0], players[1]
			shown := cat.Type("/go")
			card := <-cards
			if (card.Channel != "") != (place == fakediscord.MemberServer) {
				t.Errorf("the card's channel is %q", card.Channel)
			}
			dan.Click(shown, "Hint")
			press := <-presses
			_, err := tb.FollowUp(ctx, press, chat.Message{Text: "results"})
			err = errors.Join(err, tb.Edit(ctx, press, chat.Message{Text: "solved"}), tb.Edit(ctx, card, chat.Message{Text: "over"}))
			if got := screen(dan) + " / " + screen(cat); err != nil || got != "over | (private) solved | results / over | results" {
				t.Errorf("the players see %q: %v", got, err)
			}

			tb.discord.Leap(15 * time.Minute)
			tb.rest.CheckClock(ctx)
			_, late := tb.FollowUp(ctx, press, chat.Message{Text: "late"})
			press.Channel = cat.Channel.ID // where no message is called @original
			if edit := tb.Edit(ctx, press, chat.Message{Text: "late"}); !errors.Is(late, chat.ErrUnreachable) || !errors.Is(edit, chat.ErrUnreachable) {
				t.Errorf("with a dead token: %v, and %v", late, edit)
			}
			if err := tb.Edit(ctx, card, chat.Message{Text: "late"}); errors.Is(err, chat.ErrUnreachable) != (card.Channel == "") {
				t.Errorf("an old card: %v", err)
			}
			if refused := tb.discord.Refused(); len(refused) > 0 {
				t.Errorf("refused: %q", refused)
			}
		})
	})
}

func TestAnotherReplicaWaitsForTheAnswer(t *testing.T) {
	simulate(t, func(t *testing.T) {
		tb, tokens := newTable(t, false), make(chan chat.Address, 1)
		tb.start(func(_ context.Context, req chat.Request) chat.Reply {
			tokens <- chat.Address{Token: req.Token, Expires: req.Expires}
			for end := time.Now().Add(time.Second); tb.discord.Refusals(10015) == 0 && time.Now().Before(end); {
				time.Sleep(time.Millisecond)
			}
			return say(chat.Message{Text: "first"})
		})
		tb.ann.Slash("/go")
		if _, err := newProcess(t, tb.discord, Config{}).FollowUp(t.Context(), <-tokens, chat.Message{Text: "second"}); err != nil || screen(tb.ann) != "first | second" {
			t.Errorf("the player sees %q: %v", screen(tb.ann), err)
		}
		if v := tb.discord.Violations(); len(v) > 1 {
			t.Errorf("violations: %q, want at most the early try", v)
		}
	})
}

func TestATokenHasFiveFollowUps(t *testing.T) {
	eachCase(t, map[string]bool{"direct": false, "deferred": true}, func(t *testing.T, slow bool) {
		tb, told := newTable(t, false), make(chan chat.Address, 1)
		tb.start(func(context.Context, chat.Request) chat.Reply {
			for slow && tb.discord.Calls(fakediscord.Callback) == 0 {
				time.Sleep(time.Millisecond)
			}
			r := chat.Reply{Sent: func(_ context.Context, at chat.Address) { told <- at }}
			for n := range 5 {
				r.Messages = append(r.Messages, chat.Message{Text: fmt.Sprint(n)})
			}
			return r
		})
		cat := tb.discord.Seat(fakediscord.GroupDM, "cat")[0]
		cat.Slash("/go")
		at, want := <-told, "0 | 1 | 2 | 3 | 4"
		tb.idle()
		if !slow {
			want += " | more"
		}
		more := chat.Message{Text: "more"}
		_, _ = tb.FollowUp(t.Context(), at, more)
		if _, err := tb.FollowUp(t.Context(), at, more); !errors.Is(err, chat.ErrUnreachable) || screen(cat) != want || len(tb.discord.Refused()) > 0 {
			t.Errorf("the player sees %q, with %q refused: %v", screen(cat), tb.discord.Refused(), err)
		}
		other := newProcess(t, tb.discord, Config{}) // which learns it from Discord, once
		for range 2 {
			if _, err := other.FollowUp(t.Context(), at, more); !errors.Is(err, chat.ErrUnreachable) || tb.discord.Refusals(codeTooManyFollowUps) != 1 {
				t.Errorf("after %d refusals: %v", tb.discord.Refusals(codeTooManyFollowUps), err)
			}
		}
	})
}

func TestSentIsNotToldOfAReplyForcedPrivate(t *testing.T) {
	onBothTransports(t, func(t *testing.T, tb table) {
		tb.start(func(context.Context, chat.Request) chat.Reply {
			return chat.Reply{Messages: []chat.Message{{Text: "a"}, {Text: "b"}}, Sent: func(context.Context, chat.Address) { t.Error("Sent was called") }}
		})
		for _, foreseen := range []bool{true, false} {
			if !foreseen {
				tb.discord.Rewrite(func(event []byte) []byte {
					return []byte(strings.Replace(string(event), `"permissions":"`, `"permissions":"8","old":"`, 1))
				})
			}
			cat := tb.discord.Seat(fakediscord.UserInstall, "cat")[0].Without(fakediscord.UseExternalApps)
			cat.Type("/go")
			tb.idle()
			if got := screen(cat); got != "(private) a | (private) b" {
				t.Errorf("the player sees %q", got)
			}
		}
	})
}

func TestALostFollowUpLeavesAWayBack(t *testing.T) {
	type loss struct {
		slow, privateFirst bool
		fault              fakediscord.Fault
		want               string
	}
	unavailable := func(times int) fakediscord.Fault {
		return fakediscord.Fault{Route: fakediscord.FollowUp, Status: http.StatusServiceUnavailable, Times: times}
	}
	eachCase(t, map[string]loss{
		"by a follow-up":     {fault: unavailable(maxTries), want: "first | (private) lost"},
		"after a refusal":    {fault: fakediscord.Fault{Route: fakediscord.FollowUp, Status: http.StatusNotFound}, want: "first | (private) lost"},
		"under the answer":   {privateFirst: true, fault: unavailable(-1), want: "(private) first\n\nlost"},
		"in the placeholder": {slow: true, fault: unavailable(-1), want: "(private) lost"},
	}, func(t *testing.T, c loss) {
		tb := newTable(t, false)
		tb.start(func(context.Context, chat.Request) chat.Reply {
			for c.slow && tb.discord.Calls(fakediscord.Callback) == 0 {
				time.Sleep(time.Millisecond)
			}
			return chat.Reply{
				Messages: []chat.Message{board("first", c.privateFirst), board("board", true)},
				Rescue:   &chat.Message{Text: "lost", Rows: [][]chat.Button{{{Label: "My board", ID: "board"}, {Label: "Hint", ID: "hint"}}}},
			}
		})
		tb.discord.Inject(c.fault)
		tb.ann.Slash("/go")
		tb.ann.AwaitButton("My board")
		tb.idle()
		if got := screen(tb.ann); got != c.want {
			t.Errorf("the player sees %q, want %q", got, c.want)
		}
	})
}

func TestADeferredUpdateInAHiddenChannelIsSentAnew(t *testing.T) {
	simulate(t, func(t *testing.T) {
		tb := newTable(t, false)
		tb.start(func(_ context.Context, req chat.Request) chat.Reply {
			for req.Kind == chat.Press && tb.discord.Calls(fakediscord.Callback) < 2 {
				time.Sleep(time.Millisecond)
			}
			return chat.Reply{Update: true, Messages: []chat.Message{board("card"+req.Control, false)}}
		})
		cat := tb.discord.Seat(fakediscord.HiddenChannel, "cat")[0]
		cat.Type("/go")
		cat.Press("Hint")
		tb.idle()
		if got := screen(cat); got != "card | cardhint" || len(tb.discord.Refused()) > 0 {
			t.Errorf("the player sees %q, with %q refused", got, tb.discord.Refused())
		}
	})
}
