package commands

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"leapfrog/internal/chat"
	"leapfrog/internal/store/storetest"
	"leapfrog/puzzle"
)

// checkPings fails on any ping but an invitation's, and the daily's role's.
func (w *world) checkPings(m chat.Message) {
	invites := strings.Contains(m.Text, "challenges you")
	if users := m.Ping.Users; invites != (len(users) > 0) || invites && (len(users) > 1 || !strings.Contains(m.Text, "<@"+users[0]+">, ")) {
		w.t.Errorf("this pings %v:\n%s", m.Ping, m.Text)
	}
	if strings.Contains(m.Text, "the new daily is here") != slices.Equal(m.Ping.Roles, []string{"daily-puzzle"}) || len(m.Ping.Roles) > 1 {
		w.t.Errorf("this pings %v:\n%s", m.Ping, m.Text)
	}
}

func TestManyDuelsRunBesideTheChannelsRound(t *testing.T) {
	eachWorld(t, func(t *testing.T, w *world) {
		w.do("/coins play")
		var starts []puzzle.Position
		for i := range 3 {
			w.do(fmt.Sprint("/as a", i), fmt.Sprintf("/duel b%d coins easy", i), fmt.Sprint("/as b", i), "Accept", "~ wait 3s")
			starts = append(starts, w.board().Position)
			w.do(fmt.Sprint("/as a", i))
			if own := w.board().Position; own != starts[i] || slices.Index(starts, own) != i {
				t.Errorf("duel %d has %v and %v, after %v", i, own, starts[i], starts)
			}
			w.win()
		}
		w.do("/as you")
		w.expect("/move 4-1", "10 coins")
		w.do("/as b0")
		w.expect("/puzzle "+puzzle.Code(starts[0])+" mode:solo", "still being played")
		if got := w.do("~ wait 10m"); strings.Count(got, "wins!") != 3 {
			t.Errorf("at the deadline:\n%s", got)
		}
	})
}

func TestAnInvitationThatNobodyWouldSeeIsRefused(t *testing.T) {
	t.Parallel()
	w := newWorld(t, storetest.Memory())
	w.adjust = func(req *chat.Request) { req.ForcedPrivate = true }
	w.expect("/duel ann", "to you alone")
	w.adjust = nil
	w.do("/in dm")
	w.expect("/duel ann", "Nobody else can see")
	if left := w.records(); strings.Contains(left, "invites/") {
		t.Errorf("an invitation was stored:\n%s", left)
	}
}

func TestAnEventsPuzzleStaysHidden(t *testing.T) {
	eachWorld(t, func(t *testing.T, w *world) {
		w.do("/event create puzzles:1 puzzle:grid", "~ wait 1s")
		if card := w.do("#2"); strings.Contains(card, "+-+") || strings.Contains(card, "×") {
			t.Errorf("the card shows the puzzle:\n%s", card)
		}
		w.do("Puzzle 1")
		b := w.board()
		w.do("/as ann", "/grid start 3")
		for _, id := range []string{"rules/%s", "results/%s/0", "answer/%s", "hint-yes/%s", "mine-yes/%s/best", "compare/%s/you/0/0", "review/%s"} {
			req := w.session.Request(chat.Press)
			req.Control = "1/" + fmt.Sprintf(id, b.Round.ID)
			if m := w.Handle(t.Context(), req).Messages[0]; strings.Contains(m.Text, "×") || strings.Contains(m.Text, "```") {
				t.Errorf("%s shows it:\n%s", id, m.Text)
			}
		}
		w.do("/in dm")
		w.expect("/puzzle "+puzzle.Code(b.Position), "still being played")
	})
}

func TestCancellingALiveEventAsksFirst(t *testing.T) {
	t.Parallel()
	w := newWorld(t, storetest.Memory())
	w.do("/event create name:Cup", "~ wait 1s")
	w.expect("/event cancel Cup", "Call it off")
	w.expect("Confirm", "cancelled")
}

func TestAChallengerCannotAcceptForTheOpponent(t *testing.T) {
	t.Parallel()
	w := newWorld(t, storetest.Memory())
	w.do("/duel bob")
	w.expect("Accept", "Wait for the answer")
}

func TestTheLeaderboardPagesAndShowsTheCallersPlace(t *testing.T) {
	t.Parallel()
	w := newWorld(t, storetest.Memory()).withSmallPools()
	for i := range 24 {
		w.do(fmt.Sprintf("/as p%02d", i), "/daily")
		w.win()
	}
	w.do("/as zed", "/daily", "/move b3 b2 a2 a1 a3 a2 c2 c1 c3 c2 b2")
	w.expect("/leaderboard", "🥇 @p09", "…\n25th @zed · 9 points", "(Higher) [Lower]")
	w.expect("Lower", "🥇 @p10", "25th @zed")
	w.expect("Lower", "@p23 · 10 points\n25th @zed", "[Higher] (Lower)")

	w.wait(31 * 24 * time.Hour)
	w.do("/daily")
	w.win()
	w.expect("/leaderboard last-month", "25th @zed · 9 points")
	w.expect("/leaderboard last-week", "Nobody scored")
	w.expect("/leaderboard month", "🥇 @zed · 10 points")
}

func TestABarOutlastsErasure(t *testing.T) {
	eachWorld(t, func(t *testing.T, w *world) {
		w.do("/as zoltan", "/daily", "/as you", "/settings strike:zoltan", "Bar from standings", "/as zoltan", "/profile", "Erase my data", "Confirm", "~ wait 24h")
		if left := w.records(); strings.Contains(left, "zoltan") {
			t.Errorf("left behind:\n%s", left)
		}
		w.do("/daily")
		w.win()
		w.expect("/stats", "0 in all")
		w.do("/as you", "/settings strike:zoltan", "Let back in")
		w.expect("/leaderboard", "@zoltan · 10 points")
	})
}
