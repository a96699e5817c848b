package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"leapfrog/internal/fakediscord"
	"leapfrog/internal/game"
	"leapfrog/internal/game/contest"
	"leapfrog/internal/supply"
	"leapfrog/internal/teach"
)

// inEachPlace runs a test on two friends in each place, of whom only the first
// is sure to have the commands. Discord must refuse none of the bot's calls.
func inEachPlace(t *testing.T, places []fakediscord.Place, test func(t *testing.T, w *world, ann, bob *player)) {
	t.Parallel()
	for _, place := range places {
		t.Run(string(place), func(t *testing.T) {
			parallel(t)
			w, _ := usual(t)
			ann, bob := w.friends(place)
			test(t, w, ann, bob)
			w.awaitQuiet()
			w.expectNoRefusal()
		})
	}
}

// closedPlaces are those where the bot cannot post.
func closedPlaces() []fakediscord.Place {
	return slices.DeleteFunc(fakediscord.Places(), func(p fakediscord.Place) bool { return p == fakediscord.MemberServer })
}

// raceWith starts a race of five minutes with a friend, and returns its card
// once both have been sent their boards.
func (p *player) raceWith(friend *player) fakediscord.Message {
	p.w.t.Helper()
	card := p.Type("/race grid level:easy minutes:5")
	friend.click(card, "Join")
	friend.Await("You are in")
	p.click(card, "Start now")
	p.take(p.AwaitButton("Hint"), supply.AtLevel(supply.Rows(supply.ForRaces, "grid"), supply.Easy))
	friend.sit(p.start, friend.AwaitButton("Hint"))
	return card
}

func TestWholeGamesInEveryInstall(t *testing.T) {
	inEachPlace(t, fakediscord.Places(), func(t *testing.T, w *world, ann, bob *player) {
		channel := ann.Channel
		card := ann.raceWith(bob)
		if !ann.board.Private || !bob.board.Private {
			t.Error("a racer's board is public")
		}
		bob.step()
		if bob.awaitStanding().ID != card.ID {
			t.Error("the card was posted again")
		}
		bob.tapOut()
		ann.step()
		w.leap(5 * time.Minute)
		results := w.awaitPost(channel, "The winning line")
		ranks(t, results, bob, ann)
		winIn(t, results, ann.start)
		w.awaitQuiet()
		if public := channel.Messages(); len(public) != 2 || !strings.Contains(public[0].Text, "time is up") {
			t.Errorf("want an ended card and the results: %v", public)
		}

		ann.Type("/daily")
		ann.take(ann.Await("Daily for"), supply.Dailies())
		ann.tapOut()
		bob.click(ann.click(ann.board, "Share"), "Play the daily")
		bob.sit(ann.start, bob.Await("ends <t:"+deadlineOf(t, ann.board)))
		bob.tapOut()
		ranks(t, bob.click(bob.board, "Standings"), ann, bob)

		ladder := teach.Ladder()
		ann.sit(ladder[0].Start, ann.Type("/learn"))
		ann.tapOut()
		ann.sit(ladder[1].Start, ann.click(ann.board, "Next lesson"))
		says(t, ann.Type("/stats"), "Lessons passed: 1 of")
		if pings := w.Pings(); len(pings) > 0 {
			t.Errorf("%v were pinged", pings)
		}
	})
}

// deadlineOf returns the time at which a board says that it ends.
func deadlineOf(t *testing.T, board fakediscord.Message) string {
	t.Helper()
	says(t, board, "ends <t:")
	_, rest, _ := strings.Cut(board.Text, "ends <t:")
	deadline, _, _ := strings.Cut(rest, ">")
	return deadline
}

func TestResultsArriveWithTheNextPress(t *testing.T) {
	inEachPlace(t, closedPlaces(), func(t *testing.T, w *world, ann, bob *player) {
		card := ann.race(5)
		bob.join(card, ann.start)
		ann.finish()
		w.leap(20 * time.Minute)
		w.awaitJob(game.ResultsJob)
		w.awaitQuiet()
		public := ann.Channel.Messages()
		if len(public) != 1 || strings.Contains(public[0].Text, "time is up") {
			t.Fatalf("nothing could have reached the channel: %v", public)
		}

		says(t, bob.click(public[0], "Play"), "time is up")
		ranks(t, w.awaitPost(ann.Channel, "The winning line"), ann, bob)
		ann.Type("/help")
		w.awaitQuiet()
		if public := ann.Channel.Messages(); len(public) != 2 {
			t.Errorf("want the card, and the results once: %v", public)
		}
	})
}

// One token carries five messages, and the rest wait for other tokens.
func TestManyResultsWaitForTheirTokens(t *testing.T) {
	inEachPlace(t, []fakediscord.Place{fakediscord.UserInstall}, func(t *testing.T, w *world, ann, _ *player) {
		const duels = 11
		for i := range duels {
			challenger := w.player(fmt.Sprint("challenger ", i), ann.Channel)
			challenger.Install()
			opponent := w.player(fmt.Sprint("opponent ", i), ann.Channel)
			opponent.click(challenger.Type("/duel "+opponent.ID), "Accept")
		}
		w.leap(10*time.Minute + 10*time.Second)
		w.Until("the first results", func() bool { return len(posts(ann.Channel, "Head to head")) > 0 })
		w.awaitQuiet()
		for range 2 {
			ann.Type("/help")
			w.awaitQuiet()
		}
		if n := len(posts(ann.Channel, "Head to head")); n != duels {
			t.Errorf("%d of %d results arrived", n, duels)
		}
	})
}

func TestEventOnTokensAlone(t *testing.T) {
	inEachPlace(t, []fakediscord.Place{fakediscord.CommandsOnly, fakediscord.PrivateThread}, func(t *testing.T, w *world, ann, _ *player) {
		w.manager(ann.Channel).Type("/event create name:Cup puzzles:1 puzzle:grid level:easy hours:1")
		ann.AwaitButton("Puzzle 1")
		w.leap(30 * time.Minute)
		ann.winEvent()
		w.Until("the card to show the win", func() bool { return len(posts(ann.Channel, "1 of 1 solved")) == 1 })

		w.leap(time.Hour)
		w.awaitJob(game.ResultsJob)
		ann.Type("/help")
		says(t, w.awaitPost(ann.Channel, "wins!"), ann.shown())
	})
}

// An event's card is the only way into it.
func TestEventCardWaitsForAClosedChannel(t *testing.T) {
	t.Parallel()
	for name, reopens := range map[string]bool{"by a token": false, "once it is open again": true} {
		t.Run(name, func(t *testing.T) {
			parallel(t)
			w, _ := usual(t)
			ann, _ := w.friends(fakediscord.MemberServer)
			w.manager(ann.Channel).Type("/event create puzzles:1 puzzle:grid level:easy start:" + w.Now().UTC().Add(time.Hour).Format("2006-01-02 15:04"))
			ann.Channel.Hide()
			w.leap(time.Hour)
			w.awaitJob(game.CardJob)
			if reopens {
				ann.Channel.SetBotPermissions(fakediscord.Everyday)
			}
			ann.Type("/profile")
			ann.winEvent()
			w.awaitQuiet()
			expectOnePost(t, ann.Channel, "1 of 1 solved")
			if refused := w.Refused(); len(refused) != 1 {
				t.Errorf("Discord refused %q, want just the first post", refused)
			}
		})
	}
}

func TestAVoiceChannelsChatNeedsConnect(t *testing.T) {
	parallel(t)
	w, _ := usual(t)
	voice := w.Server().VoiceChannel()
	admin, command := w.manager(voice.Server().Channel()), fmt.Sprintf("/settings channel:%s hour:%d", voice.ID, farHour())
	says(t, admin.Type(command), "Connect")
	voice.SetBotPermissions(fakediscord.Everyday | fakediscord.JoinVoice)
	admin.Type(command)
	w.awaitPost(voice, "Daily for")
	w.expectNoRefusal()
}

func TestInvitationLapses(t *testing.T) {
	inEachPlace(t, []fakediscord.Place{fakediscord.FriendsDM}, func(t *testing.T, w *world, ann, bob *player) {
		invitation := ann.Type("/duel " + bob.ID)
		w.Leap(contest.InviteTime)
		ann.Type("/help")
		if m := bob.Await("has lapsed"); m.ID != invitation.ID || len(m.Rows) > 0 {
			t.Errorf("want the invitation without its buttons:\n%v", m)
		}
	})
}

func TestRepliesForcedPrivate(t *testing.T) {
	inEachPlace(t, []fakediscord.Place{fakediscord.UserInstall}, func(t *testing.T, w *world, ann, bob *player) {
		ann.Player = ann.Without(fakediscord.UseExternalApps)
		says(t, ann.Type("/duel "+bob.ID), "to you alone")
		ann.race(5)
		ann.tapOut()
		w.leap(6 * time.Minute)
		w.awaitJob(game.ResultsJob)
		ranks(t, ann.click(ann.click(ann.board, "Undo"), "Results"), ann)
		w.awaitQuiet()
		if public := ann.Channel.Messages(); len(public) > 0 {
			t.Errorf("all can see %v", public)
		}

		// The results keep until someone comes whose replies all can see.
		bob.Install()
		bob.Type("/help")
		ranks(t, w.awaitPost(ann.Channel, "The winning line"), ann)
	})
}

// The card that is owed and the standings of a move fall due together.
func TestOwedCardArrivesOnce(t *testing.T) {
	inEachPlace(t, []fakediscord.Place{fakediscord.UserInstall}, func(t *testing.T, w *world, ann, bob *player) {
		ann.Player = ann.Without(fakediscord.UseExternalApps)
		ann.begin("/grid start 3", grid(t, 3))
		w.Leap(game.CardWait)
		ann.step()
		w.awaitJob(game.CardJob)
		w.awaitQuiet()

		w.Inject(fakediscord.Fault{Route: fakediscord.FollowUp, Delay: 3 * time.Second})
		bob.Install()
		bob.start = ann.start
		bob.typeLine(bob.next())
		bob.awaitStanding()
		w.awaitQuiet()
		expectOnePost(t, ann.Channel, "3×3 grid")
	})
}

func TestMutedStarterStillGetsACard(t *testing.T) {
	inEachPlace(t, []fakediscord.Place{fakediscord.MemberServer}, func(t *testing.T, _ *world, ann, bob *player) {
		ann.Player = ann.Without(fakediscord.SendMessages)
		if reply := ann.begin("/grid start 3", grid(t, 3)); reply.Private {
			t.Fatalf("forced private, which only a user install is:\n%v", reply)
		}
		ann.step()
		bob.join(ann.awaitStanding(), ann.start)
		bob.tapOut()
	})
}

func TestSettingsNameAClosedChannel(t *testing.T) {
	parallel(t)
	w, _ := usual(t)
	server := w.Server()
	open, hidden, readOnly := server.Channel(), server.Channel(), server.Channel()
	hidden.Hide()
	readOnly.SetBotPermissions(fakediscord.Everyday &^ fakediscord.SendMessages)
	admin := w.manager(open)
	for _, closed := range []*fakediscord.Channel{hidden, readOnly} {
		says(t, admin.Type("/settings channel:"+closed.ID), "cannot post in that channel")
		says(t, w.manager(closed).Type("/settings post:true"), "cannot post in that channel")
	}
	says(t, admin.Type("/settings"), "not posted anywhere")
	guest := w.CommandsOnlyServer().Channel()
	says(t, w.manager(guest).Type("/settings channel:"+guest.ID), "not a member")

	w.manager(hidden).Type(fmt.Sprintf("/settings channel:%s hour:%d", open.ID, farHour()))
	w.awaitPost(open, "Daily for")
	w.awaitQuiet()
	w.expectNoRefusal()
}

func TestDuelInFriendsDM(t *testing.T) {
	inEachPlace(t, []fakediscord.Place{fakediscord.FriendsDM}, func(t *testing.T, w *world, ann, bob *player) {
		if _, err := bob.Slash("/profile").Reply(); err == nil {
			t.Fatal("bob has the commands")
		}
		card := ann.duel(bob)
		bob.tapOut()
		ann.tapOut()
		results := w.awaitPost(ann.Channel, "wins!")
		says(t, results, bob.shown()+" wins!")
		w.awaitQuiet()
		if pings := w.Pings(); !slices.Equal(pings, []string{bob.Mention()}) {
			t.Errorf("pinged %v, want only bob, once", pings)
		}

		profile := bob.click(bob.click(results, "Results"), "My profile")
		export := bob.click(profile, "Export my data")
		if len(export.Files) != 1 || !export.Private || !strings.Contains(string(export.Files[0].Data), bob.Name) {
			t.Fatalf("want a private file with bob's name:\n%v", export)
		}
		says(t, bob.click(bob.click(profile, "Erase my data"), "Confirm"), "Erased")
		left := ann.click(results, "Results")
		if says(t, left, "A former player", ann.shown()); strings.Contains(left.Text, bob.Name) {
			t.Errorf("bob is still in:\n%v", left)
		}
		says(t, bob.click(card, "My profile"), "Your profile")
	})
}
