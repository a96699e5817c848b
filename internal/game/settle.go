package game

import (
	"context"
	"errors"
	"time"

	"leapfrog/internal/jobs"
	"leapfrog/internal/record"
	"leapfrog/internal/store"
)

// batch bounds the records that one commit works through.
const batch = 100

// A pointer names the last round that ended at a table.
type pointer struct {
	Round string `json:"round"`
}

func (p *pointer) Check() error {
	if p.Round == "" {
		return errors.New("no round")
	}
	return nil
}

// settle frees a table whose round is over. Each step is one commit, and any
// replica may take the next, so a crash loses nothing and awards nothing twice.
func (g *Game) settle(ctx context.Context, space, table string, now time.Time) error {
	for done := false; !done; {
		err := g.db.Update(ctx, space, func(tx *record.Tx) error {
			done = settleStep(tx, table, now)
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func settleStep(tx *record.Tx, table string, now time.Time) (done bool) {
	var r Round
	if !tx.Load(headName(table), &r) || !r.Over(now) {
		return true
	}
	if !r.Closed() {
		closeRound(tx, r, r.timeUp())
		return false
	}
	seats := listSeats(tx, table)
	var v View
	if r.Origin != Practice {
		if !tx.Load(archiveName(r.ID), &v) {
			v = newView(r, seats)
			tx.Put(archiveName(r.ID), &v)
			moveMedals(tx, nil, v.medals())
		}
		for _, s := range seats[:min(batch, len(seats))] {
			file(tx, r, s)
			if r.Hidden(now) {
				refundRace(tx, s)
			}
		}
	}
	for _, s := range seats[:min(batch, len(seats))] {
		tx.Load(seatName(table, s.Player), &s)
		tx.Delete(seatName(table, s.Player))
	}
	if len(seats) > batch {
		return false
	}
	tx.Delete(headName(table))
	jobs.Cancel(tx, tableJob(ClockJob, table))
	if r.Origin != Practice {
		tx.Put(lastName(table), &pointer{r.ID})
		jobs.Schedule(tx, roundJob(CardJob, r), now)
	}
	// Whoever stops or reveals a round has its results in the reply.
	won := len(v.Standings) > 0 && v.Standings[0].Finished()
	if r.InChannel() && (r.Ended.Cause == TimeUp || r.Ended.Cause == Replaced && r.Timed() && won) {
		jobs.Schedule(tx, roundJob(ResultsJob, r), now)
	}
	return true
}

func listSeats(tx *record.Tx, table string) []Seat {
	return record.List[Seat](tx.View, store.Range{Prefix: seatName(table, "")})
}

func liveView(tx *record.Tx, r Round) View { return newView(r, listSeats(tx, r.Table)) }

// archived returns an ended round: with no id, the last one at its table.
func archived(tx *record.Tx, ref Ref) (v View, ok bool) {
	last := pointer{ref.ID}
	if ref.ID == "" && !tx.Peek(tx.Key(lastName(ref.Table)), &last) {
		return v, false
	}
	ok = tx.Load(archiveName(last.Round), &v)
	return v, ok
}

// View returns a round with its standings: with no id, the table's latest. A
// round that is over comes back ended, whether or not its job has run.
func (g *Game) View(ctx context.Context, ref Ref, now time.Time) (v View, err error) {
	for {
		unsettled := false
		err = g.db.Update(ctx, ref.Space, func(tx *record.Tx) error {
			var r Round
			if tx.Load(headName(ref.Table), &r) && (ref.ID == "" || ref.ID == r.ID) {
				if unsettled = r.Closed() || r.Timed() && !now.Before(r.Closes()); unsettled {
					return nil
				}
				if r.Over(now) { // but a move made in time may yet arrive, so it is not recorded
					r.Ended = r.timeUp()
				}
				v = liveView(tx, r)
				return nil
			}
			var ok bool
			if v, ok = archived(tx, ref); !ok {
				return ErrNoRound
			}
			return nil
		})
		if err != nil || !unsettled {
			return v, err
		}
		if err := g.settle(ctx, ref.Space, ref.Table, now); err != nil {
			return View{}, err
		}
	}
}
