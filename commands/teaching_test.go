package commands

import (
	"encoding/json"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"leapfrog/internal/chat"
	"leapfrog/internal/game"
	"leapfrog/internal/game/privacy"
	"leapfrog/internal/store/storetest"
	"leapfrog/internal/supply"
	"leapfrog/internal/teach"
	"leapfrog/internal/testkit"
	"leapfrog/puzzle"
	"leapfrog/solver"
)

// offers reports whether the last reply has a button that can be pressed.
func (w *world) offers(label string) bool {
	return slices.ContainsFunc(w.reply.Messages, func(m chat.Message) bool {
		return slices.ContainsFunc(slices.Concat(m.Rows...), func(b chat.Button) bool { return b.Label == label && !b.Disabled })
	})
}

func TestHintsThatStayOnTakeOneTapAMove(t *testing.T) {
	t.Parallel()
	for _, start := range [][]string{{"/coins play 20 solo"}, {"/grid start 3 together"}, {"/in dm", "/puzzle frogs"}} {
		w := newWorld(t, storetest.Memory())
		w.do(start...)
		w.do("Hint", "Keep hints on")
		for range w.board().Round.Par {
			w.do("Play it")
		}
		if b := w.board(); !b.Seat.Won || b.Seat.Played != b.Round.Par {
			t.Errorf("%v: following hints led to %+v", start, b.Seat)
		}
	}
}

func TestALessonCatchesEveryLosingMove(t *testing.T) {
	t.Parallel()
	w, random, caught := newWorld(t, storetest.Memory()), rand.New(rand.NewPCG(1, 1)), 0
	for _, l := range teach.Ladder() {
		w.do("/learn " + l.Key)
		for !w.board().Position.Won() && !w.offers("Rewind") {
			moves := w.board().Position.Moves()
			w.do("/move " + string(moves[random.IntN(len(moves))]))
		}
		if w.board().Position.Won() || strings.Contains(w.reply.Messages[0].Text, "no longer in") {
			continue
		}
		caught++
		if text := w.reply.Messages[0].Text; !strings.Contains(text, "After **") || !regexp.MustCompile(`[+ \n]v[+ \n#]|#`).MatchString(text) {
			t.Errorf("%s: the move was caught late, or nothing is marked:\n%s", l.Key, text)
		}
		if w.offers("Show me") {
			w.do("Show me")
			w.expect("End", "where to look")
		}
	}
	if caught < 5 {
		t.Errorf("random play was caught in only %d lessons", caught)
	}
}

func TestALessonTellsARacerNothingUnasked(t *testing.T) {
	eachWorld(t, func(t *testing.T, w *world) {
		w.do("/grid start 3", "/learn 3x3")
		if got := w.expect("/move a2 a1 a3 b3", "not checking your moves"); strings.Contains(got, "no longer") {
			t.Errorf("a losing move was pointed out:\n%s", got)
		}
		w.do("Hint")
		w.expect("Confirm", "After b3, this can no longer be won")
		w.expect("#1 Play", "assisted")
	})
}

func TestASoloBoardCannotBeSteeredIntoTheDaily(t *testing.T) {
	eachWorld(t, func(_ *testing.T, w *world) {
		w.do("/daily", "/as ann", "/grid start 3 solo") // the daily is one move on from this start
		w.expect("Hint", "Next move")
		w.do("Keep hints on")
		w.expect("Play it", "cannot check this position", "give away")
		w.expect("/hint", "give away")
		w.expect("/solve", "give away")
		w.do("/puzzle x_x/xxo/ooo mode:solo")
		w.expect("Confirm", "still being played")
		w.wait(13 * time.Hour)
		w.expect("/hint", "Next move")
	})
}

func TestTrainingSkipsWhatALiveRoundReaches(t *testing.T) {
	t.Parallel()
	w := newWorld(t, storetest.Memory())
	w.do("/train")
	first := w.board().Position
	w.do("/as ann", "/puzzle "+puzzle.Code(first)+" minutes:5", "/as bob", "/train")
	if got := w.board().Position; got == first {
		t.Errorf("%v was dealt while it is being raced", got)
	}
	w.do("/as you", "/train")
	w.do("Hint")
	w.expect("Confirm", "give away")
}

func TestATrainingPuzzleIsRatedOnce(t *testing.T) {
	eachWorld(t, func(t *testing.T, w *world) {
		w.do("/train coins")
		seen := []puzzle.Position{w.board().Position}
		w.win()
		w.do("Restart", "Hint", "~ tap best", "Next", "~ again")
		next := w.last
		for range 5 {
			if p := w.board().Position; slices.Contains(seen, p) {
				t.Errorf("%v came twice", p)
			}
			seen = append(seen, w.board().Position)
			w.do("Skip", "Confirm", "~ again")
		}
		w.last = next
		w.last.ID, w.last.Time = "1", w.time()
		w.do("~ again", "/in dm") // an old Next only shows the puzzle in hand
		w.expect("/stats", "won 1 of 6")

		w.do("/profile", "Export my data")
		var all privacy.Export
		if err := json.Unmarshal(w.reply.Messages[0].Files[0].Data, &all); err != nil || all.Progress.Skills["coins"].Played != 6 || len(all.Seen["coins"]) != 7 {
			t.Errorf("the export has %+v, %v", all, err)
		}
		w.do("Erase my data", "Confirm")
		if left := w.records(); strings.Count(left, "\n") != 1 || !strings.HasPrefix(left, "bot erased/") {
			t.Errorf("left behind:\n%s", left)
		}
	})
}

func TestADMShowsOneBoardAndNoCrowd(t *testing.T) {
	testkit.Slow(t)
	eachWorld(t, func(t *testing.T, w *world) {
		w.do("/in dm")
		for _, start := range []string{"/grid start 3", "/coins play mode:race minutes:5", "/race grid", "/daily"} {
			got := w.do(start, "~ wait 1m")
			if boards := strings.Count(got, "── #"); boards != 1 {
				t.Errorf("%s showed %d messages:\n%s", start, boards, got)
			}
			got += w.win() + w.do("/stop", "~ wait 1m", "/solve")
			if lower := strings.ToLower(got); strings.Contains(lower, "everyone") || strings.Contains(lower, "others") || strings.Contains(lower, "shared") {
				t.Errorf("%s speaks of other players:\n%s", start, got)
			}
		}
	})
}

func TestReviewFindsAnUnfinishedGameInADM(t *testing.T) {
	eachWorld(t, func(_ *testing.T, w *world) {
		w.do("/in dm", "/grid start 3", "a2", "a1", "/solve all")
		w.expect("/review", "not finished, 2 moves in")
		w.do("/stop", "/coins play", "10-7", "8-6", "Restart", "/solve all")
		w.expect("/review", "10 coins", "10-7, lost the game")
	})
}

func TestAPictureBoardIsDescribed(t *testing.T) {
	t.Parallel()
	w := newWorld(t, storetest.Memory())
	w.do("/profile style:picture", "/grid start 5 solo")
	if m := w.reply.Messages[0]; len(m.Files) != 1 || !strings.Contains(m.Files[0].Description, "The gap is at c3") || strings.Contains(m.Text, "```") {
		t.Errorf("a picture board is %+v", m)
	}
}

// A board that starts before a live puzzle passes /puzzle's guard, and can be played into it.
func TestNoBoardCanBeSteeredIntoALivePuzzle(t *testing.T) {
	t.Parallel()
	start, _ := puzzle.NewGrid(5, 5, puzzle.Standard)
	known, _ := solver.Known(start)
	early, _ := puzzle.Replay(start, known.Moves[:10])
	live, _ := puzzle.Replay(start, known.Moves[:20])
	for mode, yes := range map[string]string{"solo": "Confirm", "together": "Show answer", "race": "Show answer"} {
		w := newWorld(t, storetest.Memory())
		w.do("/puzzle "+puzzle.Code(live)+" minutes:60", "/in dm")
		w.expect("/puzzle "+puzzle.Code(early)+" mode:"+mode, "0 moves so far")
		w.do("/solve")
		w.expect(yes, "give away")
		w.do("/move " + puzzle.FormatLine(known.Moves[10:20]))
		if got := w.do("/hint", "Confirm"); !strings.Contains(got, "give away") || strings.Contains(got, "Next move") {
			t.Errorf("%s:\n%s", mode, got)
		}
		w.win()
		w.expect("/review", "give away")
	}
}

func TestAClassicCannotBeSteeredIntoALiveRace(t *testing.T) {
	t.Parallel()
	start, _ := puzzle.NewGrid(5, 5, puzzle.Standard)
	known, _ := solver.Known(start)
	live, _ := puzzle.Replay(start, known.Moves[:20])
	w := newWorld(t, storetest.Memory())
	w.do("/puzzle "+puzzle.Code(live)+" minutes:60", "/move "+string(known.Moves[20]), "/in other", "/grid start 5")
	for _, player := range []string{"you", "latecomer"} { // who could still join it
		w.do("/as "+player, "/move "+puzzle.FormatLine(known.Moves[:20]), "/hint")
		w.expect("Confirm", "give away")
	}
}

func TestHelpElsewhereDoesNotSpareATrainingLoss(t *testing.T) {
	t.Parallel()
	w := newWorld(t, storetest.Memory())
	w.do("/train")
	w.expect("/puzzle "+puzzle.Code(w.board().Position)+" mode:solo", "your training")
	w.do("/train", "/solve", "Confirm", "/puzzle frogs mode:solo", "c1")
	w.expect("/coins play mode:solo", "not finished")
	w.expect("Play on", "1 move so far")
}

func TestTwentyCoinsLeaveRoomForWhatMatters(t *testing.T) {
	t.Parallel()
	w := newWorld(t, storetest.Memory())
	w.supply.RacePool = func(supply.Kind, supply.Level) game.Pool {
		start := game.Position{Position: testkit.Position(t, strings.Repeat("1", 20))}
		return game.NewPool("coins", []game.Puzzle{{Start: start, Origin: game.Fresh, Level: "hard", Par: 10, Proven: true}})
	}
	w.do("/race coins", "Start now", "/move 20-17 18-16", "Hint", "Confirm")
	for _, label := range []string{"Rewind", "Undo", "More"} {
		if !w.offers(label) {
			t.Errorf("no %s in %+v", label, w.reply.Messages[0].Rows)
		}
	}
}

// BenchmarkNextTrainingPuzzle skips puzzle after puzzle, beside a live daily and race.
func BenchmarkNextTrainingPuzzle(b *testing.B) {
	for _, kind := range supply.Kinds() {
		b.Run(string(kind), func(b *testing.B) {
			w := newWorld(b, storetest.Redis(b))
			w.do("/daily", "/race "+string(kind)+" minutes:1440", "/train "+string(kind))
			for b.Loop() {
				w.do("Skip", "Confirm")
			}
		})
	}
}
