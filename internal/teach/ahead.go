package teach

import (
	"context"
	"math"
	"slices"

	"leapfrog/internal/words"
	"leapfrog/puzzle"
)

const (
	// MaxAhead is the most moves that a reason looks ahead, and that any puzzle on offer needs.
	MaxAhead = 7
	// mostOptions keeps looking ahead cheap. It is every move of 20 coins in a ring.
	mostOptions = 40
)

// A reasoner reasons as a person can: with the checks, and a short look ahead.
type reasoner struct {
	ctx    context.Context // once it has ended, nothing new is seen
	sights map[puzzle.Position]sight
}

func newReasoner(ctx context.Context) *reasoner {
	return &reasoner{ctx: ctx, sights: map[puzzle.Position]sight{}}
}

// A sight says that every line from a position meets a check within so many
// moves, and no fewer; or else that some line does not.
type sight struct {
	moves int8
	fails bool
}

// failsIn returns the moves within which every line from p meets a check, and
// whether those are at most depth.
func (r *reasoner) failsIn(p puzzle.Position, depth int) (int, bool) {
	s, known := r.sights[p]
	switch {
	case known:
	case p.Won() || r.ctx.Err() != nil:
		s.moves = math.MaxInt8
	default:
		s.fails = subjectOf(p).flaw() != nil
	}
	if !s.fails && int(s.moves) < depth {
		s, known = r.look(p, depth), false
	}
	if !known {
		r.sights[p] = s
	}
	return int(s.moves), s.fails && int(s.moves) <= depth
}

func (r *reasoner) look(p puzzle.Position, depth int) sight {
	options, longest := subjectOf(p).options(), 0
	if len(options) > mostOptions {
		return sight{moves: math.MaxInt8}
	}
	for _, m := range options {
		n, fails := r.failsIn(after(p, m), depth-1)
		if !fails {
			return sight{moves: int8(depth)}
		}
		longest = max(longest, n)
	}
	return sight{int8(longest + 1), true}
}

// Why proves that p cannot be won, by a check that holds now, or soon in every
// line. The zero reason does not mean that p can be won.
func Why(ctx context.Context, p puzzle.Position) Reason { return newReasoner(ctx).why(p) }

// why follows the moves that hold out longest.
func (r *reasoner) why(p puzzle.Position) Reason {
	left, fails := r.failsIn(p, MaxAhead-1)
	if !fails {
		return Reason{}
	}
	var line []puzzle.Move
	way := words.ID("reason.forced")
	for ; left > 0; left-- {
		if len(p.Moves()) > 1 {
			way = "reason.everyWay"
		}
		move := p.Moves()[0] // if there is no option, every move is plainly wrong
		for _, m := range subjectOf(p).options() {
			if n, _ := r.failsIn(after(p, m), left-1); n == left-1 {
				move = m
				break
			}
		}
		p, line = after(p, move), append(line, move)
	}
	return subjectOf(p).flaw().reachedBy(line, way)
}

// reachedBy words a flaw that lies at the end of a line.
func (r *Reason) reachedBy(line []puzzle.Move, way words.ID) Reason {
	if len(line) > 0 {
		r.Line = line
		r.Phrase = words.New(way, words.Text("Moves", puzzle.FormatLine(line)), words.Count(len(line)), words.Inner("Then", r.Phrase))
	}
	return *r
}

// Flaw returns the check that holds on p as it stands, if one does.
func Flaw(p puzzle.Position) Reason {
	if r := subjectOf(p).flaw(); r != nil && !p.Won() {
		return *r
	}
	return Reason{}
}

// A Rejection is some moves that one check rules out.
type Rejection struct {
	Check words.Phrase
	Moves []puzzle.Move
	Ahead int // how many moves one must look ahead to see it, the first included
}

// rejections lists the moves from p that the checks rule out, the plainest first.
func rejections(ctx context.Context, p puzzle.Position) (all []Rejection) {
	r := newReasoner(ctx)
	for _, m := range subjectOf(p).options() {
		why := r.why(after(p, m))
		if why.IsZero() {
			continue
		}
		ahead := 1 + len(why.Line)
		i := slices.IndexFunc(all, func(old Rejection) bool { return old.Check.ID == why.Check.ID && old.Ahead == ahead })
		if i < 0 {
			i, all = len(all), append(all, Rejection{Check: why.Check, Ahead: ahead})
		}
		all[i].Moves = append(all[i].Moves, m)
	}
	slices.SortStableFunc(all, func(a, b Rejection) int { return a.Ahead - b.Ahead })
	return all
}

// WhyLost explains a position that is known to be lost. Where the proof is too
// long to follow, it shows how a careful try ends.
func WhyLost(ctx context.Context, p puzzle.Position) Reason {
	r := newReasoner(ctx)
	var line []puzzle.Move
	for been := map[puzzle.Position]bool{}; !been[p] && len(line) < mostTried; {
		if why := r.why(p); !why.IsZero() {
			if line == nil {
				return why
			}
			return subjectOf(why.At).flaw().reachedBy(append(line, why.Line...), "reason.oneTry")
		}
		been[p] = true
		for _, m := range subjectOf(p).options() { // one holds out, or there would be a reason
			if _, fails := r.failsIn(after(p, m), MaxAhead-2); !fails {
				p, line = after(p, m), append(line, m)
				break
			}
		}
	}
	return Reason{}
}

// mostTried is longer than any game on the largest board on offer.
const mostTried = 800
