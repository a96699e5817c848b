package commands

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"slices"
	"strings"
	"testing"

	"leapfrog/internal/chat"
	"leapfrog/internal/control"
	"leapfrog/internal/game/score"
	"leapfrog/internal/store/storetest"
)

func TestStartTimesAreSuggestedAsTheyAreRead(t *testing.T) {
	s := newScene(t)
	suggest := func(typed string) (labels []string) {
		req := s.commandBy("boss", "event create", "start", typed)
		req.Kind, req.Focused, req.Locale = chat.Autocomplete, "start", "en-US"
		for _, c := range s.Handle(t.Context(), req).Choices {
			labels = append(labels, c.Name)
		}
		return labels
	}
	if got := suggest("6pm friday"); len(got) != 1 || !strings.Contains(got[0], "18:00 UTC · ") {
		t.Errorf("with no zone set, the suggestions are %q", got)
	}
	s.runs("boss", "settings", "timezone", "New York")
	labels := suggest("1h30")
	if len(labels) != 3 { // a length of time, or either half past one
		t.Fatalf("the readings of 1h30 are %q", labels)
	}
	for i, label := range labels { // a client may send the label in place of the value
		s.runs("boss", "event create", "start", label)
		events, err := s.contests.Events(t.Context(), s.callerFor("boss").Space)
		if s.must(err); len(events) != i+1 || !strings.Contains(label, events[i].Wall.Format("15:04")) || !strings.Contains(label, "New_York") {
			t.Errorf("%q made %+v", label, events)
		}
	}
}

func TestANameInASheetIsNoFormula(t *testing.T) {
	s := newScene(t)
	for i, name := range []string{"=1+1", " +1", "-2", "@SUM(A1)", "a;=cmd", `b,"=x`, "＝1", "Ann-Marie"} {
		s.where = func(req *chat.Request) { req.Name = name }
		s.winsDaily(fmt.Sprint("p", i))
	}
	file := s.presses("boss", control.ID("season-sheet", score.AllTime)).Messages[0].Files[0]
	rows, err := csv.NewReader(bytes.NewReader(file.Data)).ReadAll()
	s.must(err)
	var got []string
	for _, row := range rows[1:] {
		got = append(got, row[1])
	}
	if want := []string{"'=1+1", "'+1", "'-2", "'@SUM(A1)", "a;'=cmd", `b,'"=x`, "'＝1", "Ann-Marie"}; !slices.Equal(got, want) {
		t.Errorf("the names are %q, want %q", got, want)
	}
	if m := s.presses("p1", control.ID("season-sheet", score.AllTime)).Messages[0]; len(m.Files) > 0 {
		t.Error("a player who is no manager got the file")
	}
}

func TestDuelsThatCannotBePlayedAreRefusedPrivately(t *testing.T) {
	s := newScene(t)
	refused := func(reply chat.Reply, want string) {
		t.Helper()
		if m := reply.Messages[0]; !m.Private || !strings.Contains(m.Text, want) {
			t.Errorf("want %q in private, got %+v", want, m)
		}
	}
	absent := s.commandBy("ann", "duel", "opponent", "gone")
	absent.People = map[string]chat.Person{"gone": {Absent: true}}
	refused(s.Handle(t.Context(), absent), "this server")

	first, second := s.runs("ann", "duel", "opponent", "bob"), s.runs("cat", "duel", "opponent", "bob")
	s.presses("bob", control.ID("accept", "ann", "v"+first))
	refused(s.presses("bob", control.ID("accept", "cat", "v"+second)), "still playing a duel")
	refused(s.Handle(t.Context(), s.commandBy("ann", "duel", "opponent", "cat")), "still playing a duel")
}

func TestAnErasedChallengersInvitationLosesItsButtons(t *testing.T) {
	w := newWorld(t, storetest.Memory())
	w.do("/duel bob", "/profile", "Erase my data", "Confirm", "~ wait 1s")
	if got := w.expect("#1", "taken back"); strings.Contains(got, "Accept") || strings.Contains(w.records(), "card/") {
		t.Errorf("shown:\n%s\nstored:\n%s", got, w.records())
	}
}

func TestOnlyManagersAndThePlayerSeeABar(t *testing.T) {
	s := newScene(t)
	s.presses("boss", control.ID("bar", "cheat", true))
	s.winsDaily("cheat")
	s.winsDaily("ann")
	for user, sees := range map[string]bool{"boss": true, "cheat": true, "ann": false} {
		m := s.presses(user, control.ID("results", s.boardOf("ann").Round.ID, 0)).Messages[0]
		if strings.Contains(m.Text, "barred") != sees || !m.Private {
			t.Errorf("%s sees:\n%s", user, m.Text)
		}
	}
	if card := s.Handle(t.Context(), s.commandBy("cheat", "grid start", "size", "3")).Messages[0]; strings.Contains(card.Text, "barred") {
		t.Errorf("the card says:\n%s", card.Text)
	}
}
