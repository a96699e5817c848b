package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"leapfrog/internal/fakediscord"
	"leapfrog/internal/game"
	"leapfrog/internal/supply"
)

// A fleet is a number of replicas that are killed and started together. They
// take interactions over HTTP, which spares each start the wait for a session.
type fleet struct {
	*world
	size int
}

func withEachFleet(t *testing.T, test func(*testing.T, fleet)) {
	t.Parallel()
	for name, c := range map[string]struct {
		world func(testing.TB, fakediscord.Config) *world
		size  int
	}{"bbolt": {boltWorld, 1}, "two replicas": {redisWorld, 2}} {
		t.Run(name, func(t *testing.T) {
			parallel(t)
			f := fleet{c.world(t, fakediscord.Config{}), c.size}
			f.useHTTP()
			f.start()
			test(t, f)
		})
	}
}

func (f fleet) start() {
	f.t.Helper()
	for range f.size {
		f.serve()
	}
	for _, p := range f.running {
		p.awaitReady()
	}
	f.balance()
}

func (f fleet) kill() {
	f.t.Helper()
	for len(f.running) > 0 {
		f.running[0].kill()
	}
}

// downFor kills every replica, and starts others after a time.
func (f fleet) downFor(dt time.Duration) {
	f.t.Helper()
	f.kill()
	f.Leap(dt)
	f.start()
}

// killDuring kills every replica at the worst moment: a call that begin leads to
// has taken effect, and no replica has heard so. The call hangs: with its
// connection cut, the replicas would retry until they met the rate limit.
func (f fleet) killDuring(route fakediscord.Route, begin func(), tookEffect func() bool) {
	f.t.Helper()
	const lease = 30 * time.Second // by when a dead replica's jobs are free
	f.Inject(fakediscord.Fault{Route: route, Hang: true, Apply: true, Times: -1})
	begin()
	f.Until("the call to take effect", tookEffect)
	f.kill()
	f.Heal()
	f.Leap(lease)
	f.start()
}

func expectOnePost(t *testing.T, in *fakediscord.Channel, text string) {
	t.Helper()
	if got := len(posts(in, text)); got != 1 {
		t.Fatalf("%d messages have %q: %v", got, text, in.Messages())
	}
}

func TestDuelSurvivesKill(t *testing.T) {
	withEachFleet(t, func(t *testing.T, f fleet) {
		ann, bob := f.friends(fakediscord.MemberServer)
		channel := ann.Channel
		invitation := ann.Type("/duel " + bob.ID + " puzzle:grid level:easy")
		f.downFor(time.Minute)
		bob.click(invitation, "Accept")
		f.downFor(game.ShortCountdown)

		ann.take(ann.AwaitButton("Hint"), easyGrids())
		bob.sit(ann.start, bob.AwaitButton("Hint"))
		f.awaitJob(game.BoardsJob)
		ann.step()
		bob.step()
		f.downFor(time.Minute)
		bob.tapOut()
		f.killDuring(fakediscord.Post, ann.tapOut, func() bool { return len(posts(channel, "Head to head")) > 0 })

		f.awaitJob(game.ResultsJob)
		expectOnePost(t, channel, "Head to head")
		says(t, f.awaitPost(channel, "Head to head"), bob.shown()+" wins!", "1–0")
		f.Until("the card to end", func() bool {
			_, ended := channel.Messages()[0].Button("Rematch")
			return ended
		})
		if public := channel.Messages(); len(public) != 2 || public[0].ID != invitation.ID || len(ann.Sees()) != 3 || len(bob.Sees()) != 3 {
			t.Errorf("each should see the card, one board and the results:\n%v\n%v", ann.Sees(), bob.Sees())
		}
		if pings := f.Pings(); !slices.Equal(pings, []string{bob.Mention()}) {
			t.Errorf("pinged %v, want only bob, once", pings)
		}
		f.expectNoRefusal()
	})
}

// winEvent opens the one puzzle of the player's first event, and solves it.
func (p *player) winEvent() {
	p.w.t.Helper()
	p.Press("Puzzle 1")
	p.take(p.AwaitButton("Hint"), easyGrids())
	p.finish()
}

const weeklyEvent = "/event create name:Cup puzzles:1 puzzle:grid level:easy hours:1 weekly:true prize:champion"

func TestEventSurvivesKill(t *testing.T) {
	withEachFleet(t, func(t *testing.T, f fleet) {
		const card, results = "fresh puzzle", "· results"
		ann, bob := f.friends(fakediscord.MemberServer)
		channel := ann.Channel
		server := withRoles(ann)
		holders := func() []string { return server.RoleNamed("champion").Holders() }
		holds := func(p *player) func() bool {
			return func() bool { return slices.Equal(holders(), []string{p.Name}) }
		}
		posted := func(text string) func() bool { return func() bool { return len(posts(channel, text)) > 0 } }

		f.killDuring(fakediscord.Post, func() { f.manager(channel).Type(weeklyEvent) }, posted(card))
		f.awaitJob(game.CardJob)
		expectOnePost(t, channel, card)
		ann.winEvent()
		bob.take(bob.Press("Puzzle 1"), easyGrids())
		f.downFor(time.Minute)
		bob.tapOut()

		f.killDuring(fakediscord.Post, func() {
			f.downFor(time.Hour)
			f.awaitJob(game.TrophyJob)
		}, posted(results))
		f.awaitJob(game.ResultsJob)
		expectOnePost(t, channel, results)
		ranks(t, f.awaitPost(channel, results), ann, bob)
		if n := f.Calls(fakediscord.GiveRole); n != 1 || !holds(ann)() {
			t.Fatalf("the role was given %d times, and %v have it", n, holders())
		}

		// The second week, the bot dies as the role passes on.
		f.downFor(7*24*time.Hour - time.Hour)
		f.Until("the second card", func() bool { return len(channel.Messages()) == 4 })
		bob.take(bob.Press("Puzzle 1"), easyGrids())
		bob.finish()
		f.killDuring(fakediscord.GiveRole, func() { f.downFor(time.Hour) }, holds(bob))
		f.awaitJob(game.TrophyJob)
		f.Until("the second results", func() bool { return len(posts(channel, results)) > 1 })
		if public := channel.Messages(); len(public) != 5 || !holds(bob)() {
			t.Errorf("%v have the role; want bob, the announcement, two cards and two results: %v", holders(), public)
		}
		if pings := f.Pings(); len(pings) > 0 {
			t.Errorf("%v were pinged", pings)
		}
		f.expectNoRefusal()
	})
}

func TestRolesAreRefusedAtSetUp(t *testing.T) {
	parallel(t)
	w, _ := usual(t)
	admin := w.manager(w.Server().Channel())
	refused := func(cure string) {
		says(t, admin.Type(weeklyEvent), cure)
		says(t, admin.Type("/settings post:true ping:true"), cure)
		says(t, admin.Type("/event list"), "no events")
		says(t, admin.Type("/settings"), "not posted anywhere")
	}
	refused("Manage Roles")
	withRoles(admin).RequireTwoFactor()
	refused("two-factor")

	// Nobody can tell what this opens in a channel that is hidden from the bot.
	admin = w.manager(w.Server().Channel())
	staff := withRoles(admin).Role("staff")
	says(t, admin.Type("/event create role:"+staff.ID), "only roles that I made")
	says(t, admin.Type("/settings role:"+staff.ID), "would not reach")
	says(t, admin.Type(fmt.Sprintf("/settings post:true hour:%d role:%s", farHour(), staff.Mentionable().ID)), "only roles that I made")
	if post := admin.AwaitButton("Play"); strings.Contains(post.String(), "Ping me") || !slices.Equal(w.Pings(), []string{staff.Mention()}) {
		t.Errorf("pinged %v, with:\n%v", w.Pings(), post)
	}
}

func TestARushOnPingMeServesEveryone(t *testing.T) {
	parallel(t)
	w, _ := usual(t)
	admin := w.manager(w.Server().Channel())
	server := withRoles(admin)
	admin.Type(fmt.Sprintf("/settings post:true hour:%d ping:true", farHour()))
	post := admin.AwaitButton("Ping me")
	const crowd = 14 // Discord gives ten roles in ten seconds
	taps := map[*player]*fakediscord.Interaction{}
	for i := range crowd {
		p := w.player(fmt.Sprint("fan ", i), admin.Channel)
		taps[p] = p.Click(post, "Ping me")
	}
	for p, tap := range taps {
		says(t, p.reply(tap), "You now have")
	}
	w.Until("everyone to have the role", func() bool { return len(server.RoleNamed("Daily puzzle").Holders()) == crowd })
}

func TestDailyPingsItsRole(t *testing.T) {
	parallel(t)
	w, _ := usual(t)
	ann, bob := w.friends(fakediscord.MemberServer)
	server, admin := withRoles(ann), w.manager(ann.Channel)
	admin.Type(fmt.Sprintf("/settings post:true hour:%d ping:true", farHour()))
	role := server.RoleNamed("Daily puzzle")
	post := ann.AwaitButton("Ping me")
	ann.click(post, "Ping me")
	bob.click(bob.click(post, "Ping me"), "Stop pinging me")
	ann.take(ann.click(post, "Play"), supply.Dailies())
	ann.finish() // which redraws the post

	w.leap(24 * time.Hour)
	post = w.awaitPost(ann.Channel, "Yesterday")
	w.awaitQuiet()
	if pings := w.Pings(); !slices.Equal(pings, []string{role.Mention(), role.Mention()}) {
		t.Errorf("pinged %v, want the role once a day", pings)
	}

	role.Grant(fakediscord.ManageMessages)
	says(t, bob.click(post, "Ping me"), "never hand out power")
	role.Revoke(fakediscord.ManageMessages)
	server.BotRole().Revoke(fakediscord.ManageRoles)
	says(t, bob.click(post, "Ping me"), "Manage Roles")
	if holders := role.Holders(); !slices.Equal(holders, []string{ann.Name}) {
		t.Errorf("%v have the role, want ann", holders)
	}

	role.Delete()
	w.leap(24 * time.Hour)
	w.Until("the third daily", func() bool { return len(ann.Channel.Messages()) == 3 })
	admin.Type("/stats")
	admin.Await("has been deleted")
}

func TestEventKeepsBackARoleThatGainedPower(t *testing.T) {
	inEachPlace(t, []fakediscord.Place{fakediscord.MemberServer}, func(t *testing.T, w *world, ann, _ *player) {
		server := withRoles(ann)
		w.manager(ann.Channel).Type(weeklyEvent)
		ann.winEvent()
		server.RoleNamed("champion").Grant(fakediscord.ManageServer)
		w.leap(61 * time.Minute)
		w.awaitPost(ann.Channel, "wins!")
		w.awaitPost(ann.Channel, "never hand out power")
		if n := w.Calls(fakediscord.GiveRole); n > 0 {
			t.Errorf("the role was given %d times", n)
		}
	})
}
