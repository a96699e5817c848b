package e2e

import (
	"testing"

	"leapfrog/internal/fakediscord"
	"leapfrog/puzzle"
	"leapfrog/solver"
)

func TestRaceSurvivesKill(t *testing.T) {
	t.Parallel()
	t.Run("redis", func(t *testing.T) {
		parallel(t)
		raceAcrossKill(t, redisWorld(t, fakediscord.Config{}))
	})
	t.Run("bbolt", func(t *testing.T) {
		parallel(t)
		raceAcrossKill(t, boltWorld(t, fakediscord.Config{}))
	})
}

func raceAcrossKill(t *testing.T, w *world) {
	w.start()
	start, channel := grid(t, 5), w.Server().Channel()
	direct, best := win(t, start, solver.Direct), win(t, start, solver.Best)
	if len(direct) != 48 || len(best) != 45 {
		t.Fatalf("the lines have %d and %d moves", len(direct), len(best))
	}
	ann, card := w.racer("ann", channel)
	bob := w.player("bob", channel)
	bob.join(card, start)
	stale := bob.board
	const half = 24
	for i := range half {
		ann.tap(direct[i])
		bob.tap(best[i])
	}

	w.crash()

	// The buttons are those that the dead process drew.
	ann.tap(direct[half:]...)
	bob.expect(bob.click(stale, "/"+string(best[0])))
	bob.tap(best[half:]...)
	says(t, ann.board, "48 moves")
	says(t, bob.board, "45 moves")

	ann.awaitStanding()
	standings := bob.awaitStanding()
	ranks(t, standings, bob, ann)
	if public := channel.Messages(); len(public) != 1 || standings.ID != card.ID {
		t.Errorf("the channel should hold just the first card: %v", public)
	}

	answer := ann.Type("/solve")
	if line := winIn(t, answer, start); len(line) != 45 || answer.Private || len(answer.Files) != 1 {
		t.Errorf("want 45 moves and an animation, in public:\n%v", answer)
	}
	ranks(t, bob.AwaitButton("Show answer"), bob, ann)
}

func TestGameByButtonsAlone(t *testing.T) {
	parallel(t)
	w, _ := usual(t)
	for command, start := range map[string]puzzle.Position{
		"/grid start 3":        grid(t, 3),
		"/coins play":          coins(t, 10),
		"/coins play count:20": coins(t, 20), // two taps a move
	} {
		channel := w.Server().Channel()
		host, guest := w.player("host of "+command, channel), w.player("guest of "+command, channel)
		guest.join(host.begin(command, start), start)
		line := win(t, start, solver.Best)
		guest.tap(line[:3]...)
		guest.undid(guest.Click(guest.board, "Undo"), 1)
		guest.undid(guest.under("Restart"), 2)
		guest.played(guest.Click(guest.board, "Put moves back"), line[:2]...)

		// A double tap is two interactions from one board.
		first, second := guest.Click(guest.board, "Undo"), guest.Click(guest.board, "Undo")
		guest.undid(first, 1)
		guest.expect(guest.reply(second))

		guest.tap(line[1:]...)
		says(t, guest.board, "Solved")
		if public := channel.Messages(); len(public) != 1 || len(guest.Sees()) != 2 {
			t.Errorf("%s: the guest should see a card and one board: %v", command, guest.Sees())
		}
	}
}

func TestThreadsAndDMsHoldTheirOwnRounds(t *testing.T) {
	parallel(t)
	w, _ := usual(t)
	channel := w.Server().Channel()
	outside, _ := w.racer("ann", channel)
	inside := w.player("ann", channel.Thread())
	inside.begin("/grid start 3", grid(t, 3))
	alone := &player{Player: w.User("ann").DM(), w: w}
	alone.begin("/coins play", coins(t, 10))
	if len(alone.Sees()) != 1 || alone.board.Private || !inside.board.Private {
		t.Error("a DM should hold one public board and no card, and a thread private boards")
	}
	for range 5 {
		for _, p := range []*player{outside, inside, alone} {
			p.typeLine(p.next())
		}
	}
	says(t, alone.board, "Solved")
	winIn(t, alone.Type("/solve"), alone.start)
	inside.awaitStanding()
	winIn(t, inside.Type("/solve"), inside.start)
	outside.step()
	outside.awaitStanding()
}

func TestSharedBoard(t *testing.T) {
	parallel(t)
	w, _ := usual(t)
	channel, start := w.Server().Channel(), grid(t, 3)
	ann, bob := w.player("ann", channel), w.player("bob", channel)
	ann.begin("/grid start 3 mode:together", start)
	bob.sit(start, ann.board)
	for range win(t, start, solver.Best) {
		// Both tap at once, and one move is made.
		move := ann.next()
		hers, his := ann.startTap(move), bob.startTap(move)
		ann.played(hers, move)
		bob.played(his, move)
	}
	says(t, bob.board, "Solved")
}
