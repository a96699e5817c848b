package reason

import (
	"slices"

	"leapfrog/internal/words"
	"leapfrog/puzzle"
)

const (
	// fewMoves is the longest line that is easier to picture than a flaw of some columns.
	fewMoves = 3
	// mostMoves is the longest line that a reason spells out.
	mostMoves = 8
	// mostChoices keeps looking ahead cheap. It is every move of 20 coins in a ring.
	mostChoices = 40
)

// A finder returns a flaw of a position, or nil.
type finder func(puzzle.Position) *flaw

// forced follows a few moves that are each the only legal one, up to a flaw.
func forced(p puzzle.Position, find finder) *Reason {
	var line []puzzle.Move
	for len(line) < fewMoves {
		moves := p.Moves()
		if len(moves) != 1 {
			return nil
		}
		line = append(line, moves[0])
		p, _ = p.Play(moves[0])
		if f := find(p); f != nil {
			if len(line) == 1 {
				return f.after(line, "reason.onlyMove")
			}
			return f.after(line, "reason.onlyMoves")
		}
	}
	return nil
}

// narrow follows a line while every move but one leads straight to a flaw, and
// ends where they all do. It gives up as soon as there are two ways on.
func narrow(p puzzle.Position, find finder) *Reason {
	var line []puzzle.Move
	for len(line) < mostMoves {
		moves := p.Moves()
		if len(moves) == 0 || len(moves) > mostChoices {
			return nil
		}
		flaws, open := make([]*flaw, len(moves)), -1
		for i, m := range moves {
			next, _ := p.Play(m)
			flaws[i] = find(next)
			if flaws[i] == nil && open >= 0 {
				return nil
			}
			if flaws[i] == nil {
				open = i
			}
		}
		if open < 0 {
			return deadEnd(line, moves, flaws)
		}
		line = append(line, moves[open])
		p, _ = p.Play(moves[open])
	}
	return nil
}

// deadEnd words a line after which each of the moves has a flaw.
func deadEnd(line, moves []puzzle.Move, flaws []*flaw) *Reason {
	// Tell of the move whose flaw is the hardest to see for oneself.
	i := max(0, slices.IndexFunc(flaws, func(f *flaw) bool { return f.Kind != Jam && f.Kind != OffTarget }))
	switch {
	case len(line) > 0:
		last := words.Text("Move", string(moves[i]))
		r := flaws[i].after(line, "reason.narrow")
		r.Phrase.Args = append(r.Phrase.Args, last)
		return r
	case len(moves) == 1:
		return flaws[0].after(moves, "reason.onlyMove")
	case len(moves) > 2:
		r := flaws[i].after(moves[i:i+1], "reason.everyMove")
		r.Kind = Fork
		return r
	}
	return &Reason{
		Kind: Fork,
		Phrase: words.New("reason.twoMoves",
			words.Text("First", string(moves[0])), words.Inner("FirstThen", flaws[0].outcome),
			words.Text("Second", string(moves[1])), words.Inner("SecondThen", flaws[1].outcome)),
		Pointed: union(flaws[0].Pointed, flaws[1].Pointed),
	}
}

// after words a flaw that lies at the end of a line.
func (f *flaw) after(line []puzzle.Move, sentences words.ID) *Reason {
	moves := make([]string, len(line))
	for i, m := range line {
		moves[i] = string(m)
	}
	return &Reason{Forced, words.New(sentences, words.And("Moves", moves), words.Inner("Then", f.outcome)), f.Pointed}
}

func union(a, b []string) []string {
	return append(slices.Clone(a), slices.DeleteFunc(slices.Clone(b), func(s string) bool { return slices.Contains(a, s) })...)
}
