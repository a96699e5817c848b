package e2e

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"leapfrog/internal/fakediscord"
	"leapfrog/puzzle"
)

// forgotten is the age past which an action can no longer take effect: the bot
// drops one that is 15 s old, and a frozen Redis may hold a write for a few more.
const forgotten = 25 * time.Second

// An action plays moves, takes some back, or with neither only looks.
type action struct {
	moves    []puzzle.Move
	undo     int
	tapped   bool
	revision int // of the board that was tapped
	sent     time.Time
}

// A state is one thing that may be true of a board.
type state struct {
	line     []puzzle.Move
	revision int
	pending  []*action // unanswered: each may yet take effect, once
}

// A model holds every state that a player's board may be in, given what they
// did and what they were told.
type model struct {
	start  puzzle.Position
	states []state
}

func (s state) after(start puzzle.Position, a *action) (_ state, changed bool) {
	line := slices.Concat(s.line[:max(0, len(s.line)-a.undo)], a.moves)
	if _, err := puzzle.Replay(start, line); err != nil || len(line) == len(s.line) || a.tapped && a.revision != s.revision {
		return s, false
	}
	s.line, s.revision = line, s.revision+1
	return s, true
}

// spread adds the states that pending actions lead to, and drops repeats.
func (m *model) spread() {
	seen, queue := map[string]bool{}, m.states
	for m.states = nil; len(queue) > 0; queue = queue[1:] {
		s := queue[0]
		key := fmt.Sprint(s)
		if seen[key] {
			continue
		}
		seen[key], m.states = true, append(m.states, s)
		for i, a := range s.pending {
			if next, changed := s.after(m.start, a); changed {
				next.pending = slices.Delete(slices.Clone(s.pending), i, i+1)
				queue = append(queue, next)
			}
		}
	}
}

// unanswered records an action whose fate the player was not told.
func (m *model) unanswered(a *action) {
	for i, s := range m.states {
		m.states[i].pending = append(slices.Clip(s.pending), a)
	}
}

// answered records an action and the board that answered it. It fails unless
// that board follows from the action being taken exactly once.
func (m *model) answered(a *action, drawing string, revision int) error {
	m.spread()
	before := m.states
	m.states = nil
	for _, s := range before {
		s, _ = s.after(m.start, a)
		m.states = append(m.states, s)
	}
	m.spread()
	m.states = slices.DeleteFunc(m.states, func(s state) bool {
		return s.revision != revision || !shows(drawing, m.start, s.line...)
	})
	if len(m.states) == 0 {
		return fmt.Errorf("from any of %+v, %+v cannot lead to revision %d of\n%s", before, *a, revision, drawing)
	}
	for i, s := range m.states {
		m.states[i].pending = slices.DeleteFunc(slices.Clone(s.pending), func(p *action) bool {
			return p.tapped && p.revision < revision || a.sent.Sub(p.sent) > forgotten
		})
	}
	return nil
}

// revisionOf reads a board's revision from its Undo button, whose id ends in it.
func revisionOf(m fakediscord.Message) (revision int, isBoard bool) {
	for _, b := range slices.Concat(m.Rows...) {
		if b.Label == "Undo" {
			n, err := strconv.Atoi(b.ID[strings.LastIndexByte(b.ID, '/')+1:])
			return n, err == nil
		}
	}
	return 0, false
}

// The chaos run is worth only as much as its model can tell.
func TestModelCatchesLostAndRepeatedMoves(t *testing.T) {
	start, line := grid(t, 5), []puzzle.Move{"c2", "c4", "c5"}
	for _, c := range []struct {
		name              string
		answered          bool
		length, revision  int // of the board after an undo
		consistentWithOne bool
	}{
		{"answered and made", true, 2, 4, true},
		{"answered and lost", true, 3, 3, false},
		{"answered and made twice", true, 1, 5, false},
		{"unanswered and made", false, 2, 4, true},
		{"unanswered and lost", false, 3, 3, true},
		{"unanswered and made twice", false, 1, 5, false},
	} {
		m, last := model{start, []state{{line: line, revision: 3}}}, &action{undo: 1}
		if !c.answered {
			m.unanswered(last)
			last = &action{}
		}
		drawing := "```\n" + ascii(after(start, line[:c.length])) + "\n```"
		if err := m.answered(last, drawing, c.revision); (err == nil) != c.consistentWithOne {
			t.Errorf("%s: %v", c.name, err)
		}
	}
}
