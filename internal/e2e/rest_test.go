package e2e

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"leapfrog/internal/fakediscord"
)

func TestPlayOutlastsRESTFaults(t *testing.T) {
	parallel(t)
	w, _ := usual(t)
	ann, card := w.racer("ann", w.Server().Channel())
	for _, fault := range []fakediscord.Fault{
		{Status: http.StatusTooManyRequests, RetryAfter: 200 * time.Millisecond},
		{Status: http.StatusBadGateway},
		{Status: http.StatusRequestTimeout, HTML: true},
		{Status: http.StatusInternalServerError, Apply: true},
		{Lose: true},
		{Delay: 500 * time.Millisecond},
	} {
		for _, fault.Route = range []fakediscord.Route{fakediscord.Callback, fakediscord.EditReply} {
			w.Inject(fault)
		}
		ann.step()
		ann.awaitStanding()
	}
	if public := ann.Channel.Messages(); len(public) != 1 || public[0].ID != card.ID {
		t.Errorf("the channel should hold just the first card: %v", public)
	}
}

func TestABlockedAddressIsNamedAtStart(t *testing.T) {
	parallel(t)
	w := boltWorld(t, fakediscord.Config{})
	w.Inject(fakediscord.Fault{Status: http.StatusTooManyRequests, RetryAfter: time.Hour, HTML: true, Times: -1})
	bot := w.serve()
	w.Until("the log to name the cause", func() bool { return strings.Contains(bot.log(), "blocked this machine's address") })
	if n := w.Refusals(http.StatusTooManyRequests); n != 1 {
		t.Errorf("%d calls were refused, want 1", n)
	}
}

func TestCardCatchesUpAfterAnOutage(t *testing.T) {
	parallel(t)
	w, _ := usual(t)
	ann, card := w.racer("ann", w.Server().Channel())
	for _, fault := range []fakediscord.Fault{{Status: http.StatusServiceUnavailable}, {Hang: true}} {
		fault.Route, fault.Times = fakediscord.EditReply, -1
		w.awaitQuiet()
		before := w.Calls(fault.Route)
		w.Inject(fault)
		ann.step()
		w.Until("an edit", func() bool { return w.Calls(fault.Route) > before })
		ann.step()
		w.Heal()
		ann.awaitStanding()
	}
	if public := ann.Channel.Messages(); len(public) != 1 || public[0].ID != card.ID {
		t.Errorf("the channel should hold just the first card: %v", public)
	}
}

func TestCardOutlivesItsTokenAndDeletion(t *testing.T) {
	parallel(t)
	w, _ := usual(t)
	ann, card := w.racer("ann", w.Server().Channel())
	w.awaitQuiet()
	w.Advance(16 * time.Minute)
	ann.step()
	if ann.awaitStanding().ID != card.ID {
		t.Error("an old card should be edited, not posted again")
	}

	ann.Channel.DeleteMessage(card.ID)
	w.Inject(fakediscord.Fault{Route: fakediscord.Post, Lose: true})
	ann.check()
	card = ann.awaitStanding()
	bob := w.player("bob", ann.Channel)
	bob.join(card, ann.start)
	bob.step()
	bob.awaitStanding()
	if public := ann.Channel.Messages(); len(public) != 1 {
		t.Errorf("want one card: %v", public)
	}
}

func TestSureFailuresAreNotRepeated(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		spoil    func(thread, parent *fakediscord.Channel, card string)
		playable bool
	}{
		"channel hidden": {func(_, parent *fakediscord.Channel, _ string) { parent.SetBotPermissions(0) }, true},
		"card deleted, posts forbidden": {func(thread, parent *fakediscord.Channel, card string) {
			parent.SetBotPermissions(fakediscord.ViewChannel)
			thread.DeleteMessage(card)
		}, true},
		"thread archived": {func(thread, _ *fakediscord.Channel, _ string) { thread.Archive(true) }, false},
		"channel deleted": {func(thread, _ *fakediscord.Channel, _ string) { thread.Delete() }, false},
	} {
		t.Run(name, func(t *testing.T) {
			parallel(t)
			w, _ := usual(t)
			server := w.Server()
			parent := server.Channel()
			ann, card := w.racer("ann", parent.Thread())
			w.awaitQuiet()
			w.Advance(16 * time.Minute) // so that the card needs the bot's own permissions

			// The refresh is kept failing until the channel has changed under it.
			w.Inject(fakediscord.Fault{Route: fakediscord.Edit, Status: http.StatusBadGateway, Times: -1})
			ann.step()
			c.spoil(ann.Channel, parent, card.ID)
			w.Heal()
			w.awaitQuiet()

			calls := func() int {
				return w.Calls(fakediscord.Edit) + w.Calls(fakediscord.Post) + w.Calls(fakediscord.EditReply)
			}
			before := calls()
			if before == 0 {
				t.Fatal("the bot never tried")
			}
			if c.playable {
				ann.step()
				w.awaitQuiet()
			}
			if again := calls() - before; again > 0 {
				t.Errorf("%d more calls, sure to fail", again)
			}
			if c.playable {
				ann.Type("/board") // which carries the card itself
				ann.awaitStanding()
				if answer := ann.Type("/solve"); len(winIn(t, answer, ann.start)) != 45 || len(answer.Files) == 0 {
					t.Errorf("want the answer with its animation:\n%v", answer)
				}
			}
			bob, _ := w.racer("bob", server.Channel())
			bob.step()
			bob.awaitStanding()
		})
	}
}
