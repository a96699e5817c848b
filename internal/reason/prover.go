package reason

import (
	"context"

	"leapfrog/puzzle"
)

// widestStrip is the most columns that a reason speaks of at once.
const widestStrip = 4

// A prover looks for the reason of one position, and of those soon after it.
type prover struct {
	ctx   context.Context
	views [2]*strips // by columns, and by rows
}

// reason tries the kinds in the order that a beginner finds them easiest.
func (pr *prover) reason(p puzzle.Position) *Reason {
	if f := pr.plain(p); f != nil {
		return &f.Reason
	}
	if g, ok := p.(puzzle.Grid); ok && g.Rules() == puzzle.Free {
		return nil // every move can be taken back, so no move spoils anything
	}
	if r := forced(p, pr.plain); r != nil {
		return r
	}
	if f := pr.ofStrips(p); f != nil {
		return &f.Reason
	}
	return narrow(p, pr.either)
}

// plain finds a flaw that can be checked by looking and counting.
func (pr *prover) plain(p puzzle.Position) *flaw {
	if p.Won() || pr.ctx.Err() != nil {
		return nil
	}
	switch p := p.(type) {
	case puzzle.Grid:
		return gridFlaw(p)
	case puzzle.Coins:
		return coinFlaw(p)
	}
	return nil
}

// ofStrips finds a flaw by playing a few columns or rows on their own, the
// fewest first. It needs a position with no plain flaw.
func (pr *prover) ofStrips(p puzzle.Position) *flaw {
	g, ok := p.(puzzle.Grid)
	if !ok || g.Rows() == 1 || g.Cols() == 1 {
		return nil
	}
	boards := [...]*board{newBoard(g, false), newBoard(g, true)}
	for width := 1; width <= widestStrip; width++ {
		for _, find := range [...]func(*strips, *board, int) *flaw{(*strips).tangled, (*strips).clash} {
			for i, b := range boards {
				if pr.ctx.Err() != nil {
					return nil
				}
				if f := find(pr.views[i], b, width); f != nil {
					return f
				}
			}
		}
	}
	return nil
}

func (pr *prover) either(p puzzle.Position) *flaw {
	if f := pr.plain(p); f != nil {
		return f
	}
	return pr.ofStrips(p)
}
