package reason

import (
	"context"
	"fmt"

	"leapfrog/puzzle"
)

const (
	// widestStrip is the most columns that are played on their own.
	widestStrip = 4
	// widestTangle is the most that a reason calls unfinishable and says no more of.
	widestTangle = 3
	// stripEffort is how many states the strips of columns may try in all.
	stripEffort = 60_000
	// rowShare divides it for rows. The goal lies in rows, so far more has to
	// cross between them than between columns, and they seldom run short.
	rowShare = 12
)

// A prover looks for the reason of one position, and of those soon after it.
type prover struct {
	ctx   context.Context
	views [2]*strips // by columns, and by rows
}

func newProver(ctx context.Context, effort int) *prover {
	return &prover{ctx, [...]*strips{{map[span]*strip{}, effort}, {map[span]*strip{}, effort / rowShare}}}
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
	panic(fmt.Sprintf("reason: no flaws are known for a %T", p))
}

// ofStrips finds a flaw by playing a few columns or rows on their own, the
// fewest first. It needs a position with no plain flaw.
func (pr *prover) ofStrips(p puzzle.Position) *flaw {
	g, ok := p.(puzzle.Grid)
	if !ok || g.Rows() == 1 || g.Cols() == 1 {
		return nil
	}
	boards := [...]*board{newBoard(g, false), newBoard(g, true)}
	for _, widths := range [...]struct{ least, most int }{{1, 1}, {2, widestStrip}} {
		for i, b := range boards {
			for width := widths.least; width <= widths.most && pr.ctx.Err() == nil; width++ {
				if f := pr.views[i].flaw(b, width); f != nil {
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
