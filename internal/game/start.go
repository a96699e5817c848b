package game

import (
	"context"
	"errors"
	"time"

	"leapfrog/internal/jobs"
	"leapfrog/internal/record"
)

// A Plan describes a round to start.
type Plan struct {
	Puzzle Puzzle
	Pool   *Pool // if set, the puzzle is drawn from it and has a countdown
	Mode   Mode
	Limit  time.Duration // 0 for no deadline
	// Over is the id of the round that the caller agreed to end, although it
	// has unfinished boards.
	Over string
}

// CardWait is how long a new round's card is left to the reply that started it.
const CardWait = 10 * time.Second

// errTaken means that another round reached the table first.
var errTaken = errors.New("the table is taken")

// MayStart returns the refusal that [Game.Start] would, so that no search is
// spent on a round that cannot begin.
func (g *Game) MayStart(ctx context.Context, c Caller, over string) error {
	return g.db.Update(ctx, c.Space, func(tx *record.Tx) error {
		_, _, err := inTheWay(tx, c, c.Ref(c.ID), over)
		return err
	})
}

// Start ends the round in the caller's channel, if they may, and seats them in
// a new one.
func (g *Game) Start(ctx context.Context, c Caller, plan Plan) (Board, error) {
	return g.start(ctx, c, c.Ref(c.ID), plan)
}

// Practise gives the caller a private board, in place of any they had before.
func (g *Game) Practise(ctx context.Context, c Caller, p Puzzle) (Board, error) {
	p.Origin = Practice
	return g.start(ctx, c, c.Ref(practicePrefix+c.ID), Plan{Puzzle: p, Mode: Race})
}

func (g *Game) start(ctx context.Context, c Caller, ref Ref, plan Plan) (b Board, err error) {
	for {
		err = g.db.Update(ctx, c.Space, func(tx *record.Tx) error {
			var r Round
			if tx.Load(headName(ref.Table), &r) {
				if r.ID != ref.ID {
					return errTaken
				}
				b, _ = loadBoard(tx, c, r) // delivered again
				return nil
			}
			if v, ok := archived(tx, ref); ok {
				return &EndedError{v.Round}
			}
			b, _ = loadBoard(tx, c, g.newRound(tx, c, ref, plan))
			g.join(ctx, tx, c, &b)
			tx.Put(seatName(ref.Table, b.Seat.Player), &b.Seat)
			setFocus(tx, c, b.Round)
			return nil
		})
		if !errors.Is(err, errTaken) {
			return b, err
		}
		if err := g.clear(ctx, c, ref, plan.Over); err != nil {
			return Board{}, err
		}
	}
}

func (g *Game) newRound(tx *record.Tx, c Caller, ref Ref, plan Plan) Round {
	r := Round{ID: ref.ID, Table: ref.Table, Puzzle: plan.Puzzle, Mode: plan.Mode, Starter: c.User, Started: c.Time, Opens: c.Time}
	if plan.Pool != nil {
		r.Puzzle, r.Opens = g.draw(tx, *plan.Pool, r.ID), c.Time.Add(Countdown)
	}
	if plan.Limit > 0 {
		r.Deadline = r.Opens.Add(plan.Limit)
	}
	putHead(tx, r, c.Time)
	if r.InChannel() {
		jobs.Schedule(tx, roundJob(CardJob, r), c.Time.Add(CardWait))
	}
	return r
}

// clear ends and settles whatever round keeps a new one from its table.
func (g *Game) clear(ctx context.Context, c Caller, ref Ref, over string) error {
	err := g.db.Update(ctx, c.Space, func(tx *record.Tx) error {
		r, open, err := inTheWay(tx, c, ref, over)
		if open {
			closeRound(tx, r, Ending{At: c.Time, Cause: Replaced})
		}
		return err
	})
	if err != nil {
		return err
	}
	return g.settle(ctx, c.Space, ref.Table, c.Time)
}

// inTheWay returns the open round that a new one would end, or a refusal.
func inTheWay(tx *record.Tx, c Caller, ref Ref, over string) (r Round, open bool, err error) {
	if !tx.Load(headName(ref.Table), &r) || r.ID == ref.ID || r.Over(c.Time) {
		return r, false, nil
	}
	if r.Origin == Practice {
		return r, true, nil
	}
	v := liveView(tx, r)
	if !v.MayEnd(c) {
		return r, false, &InUseError{v}
	}
	if c.Time.Before(r.Started) || over != "" && over != r.ID {
		return r, false, ErrOvertaken
	}
	// The caller's own board is no loss until it has a move on it.
	unfinished := v.users(func(s Standing) bool {
		return !s.Finished() && (s.Length > 0 || s.Player != r.owner(c.User))
	})
	if over == "" && len(unfinished) > 0 {
		return r, false, &UnfinishedError{r, unfinished}
	}
	return r, true, nil
}

// Skip ends a countdown early. The race keeps its full length.
func (g *Game) Skip(ctx context.Context, c Caller, id string) (v View, err error) {
	err = g.db.Update(ctx, c.Space, func(tx *record.Tx) error {
		r, err := openRound(tx, c.Ref(id), c.Time)
		if err != nil {
			return err
		}
		if r.Hidden(c.Time) {
			if c.User != r.Starter && !c.Moderator {
				return ErrNotStarter
			}
			r.Opens, r.Deadline = c.Time, c.Time.Add(r.Deadline.Sub(r.Opens))
			putHead(tx, r, c.Time)
			jobs.Nudge(tx, tableJob(StandingsJob, r.Table), c.Time)
		}
		v = liveView(tx, r)
		return nil
	})
	return v, err
}
