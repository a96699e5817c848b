package game

import (
	"context"
	"time"

	"leapfrog/internal/record"
)

// A Plan describes a round to start.
type Plan struct {
	Puzzle Puzzle
	Pool   *Pool // if set, the puzzle is drawn from it, and others get a countdown to join
	Mode   Mode
	Limit  time.Duration // 0 for no deadline
	Alone  bool          // see [Round]
	// Replaces is the id of the round that the caller agreed to end, although
	// it has unfinished boards.
	Replaces string
}

const (
	// CardWait is how long a new round's card is left to the reply that started it.
	CardWait = 10 * time.Second
	// ShortCountdown lets everyone's board arrive at the same moment.
	ShortCountdown = 3 * time.Second
)

// MayStart returns the refusal that [Game.Start] would, so that no search is
// spent on a round that cannot begin.
func (g *Game) MayStart(ctx context.Context, c Caller, replaces string) error {
	return g.db.View(ctx, c.Space, func(in *record.View) error {
		var r Round
		if !in.Load(headName(c.Channel), &r) || r.ID == c.ID {
			return nil
		}
		return mayReplace(in, c, r, replaces)
	})
}

// Start ends the round in the caller's channel, if they may, and seats them in
// a new one.
func (g *Game) Start(ctx context.Context, c Caller, plan Plan) (Board, error) {
	return g.start(ctx, c, c.Ref(c.ID), plan)
}

// Practise gives the caller a private board from a review, in place of any they had before.
func (g *Game) Practise(ctx context.Context, c Caller, p Puzzle) (Board, error) {
	p.Origin = Practice
	return g.start(ctx, c, c.NewRef(Practice, c.ID), Plan{Puzzle: p, Mode: Race})
}

// PlaySolo gives the caller a private board, in place of their last solo one.
func (g *Game) PlaySolo(ctx context.Context, c Caller, p Puzzle) (Board, error) {
	p.Origin = Solo
	return g.start(ctx, c, c.NewRef(Solo, "."+c.ID), Plan{Puzzle: p, Mode: Race})
}

// start closes the table's round and opens the next, in one commit.
func (g *Game) start(ctx context.Context, c Caller, ref Ref, plan Plan) (b Board, err error) {
	var old Round
	err = g.db.Update(ctx, ref.Space, func(tx *record.Tx) error {
		old = Round{}
		tx.Fetch(append(tableKeys(tx.View, ref.Table, c.User), prefsKeys(c)...)...)
		taken := tx.Load(headName(ref.Table), &old)
		if old.ID == ref.ID { // delivered again
			b, old = g.loadBoard(tx.View, c, old, false), Round{}
			return nil
		}
		if r, ended := endedRound(tx.View, ref); ended {
			return &EndedError{r}
		}
		var skipped RatingChange
		if taken {
			if err := mayReplace(tx.View, c, old, plan.Replaces); err != nil {
				return err
			}
			if skip := old.Format().skipped; skip != nil {
				skipped = skip(tx, g.loadBoard(tx.View, c, old, false))
			}
			closeRound(tx, old, Ending{At: c.Time, Cause: Replaced}, c.Time)
		}
		b = g.loadBoard(tx.View, c, g.newRound(tx, c, ref, plan), false)
		b.Skipped = skipped
		g.saveBoard(tx, c, &b)
		return nil
	})
	if err == nil && old.ID != "" && !old.Format().Private() {
		g.fileIfSmall(ctx, old.In(ref.Space), c.Time)
	}
	return b, err
}

func (g *Game) newRound(tx *record.Tx, c Caller, ref Ref, plan Plan) Round {
	r := Round{ID: ref.ID, Table: ref.Table, Puzzle: plan.Puzzle, Mode: plan.Mode, Starter: c.User, Started: c.Time, Opens: c.Time, Alone: plan.Alone}
	if plan.Pool != nil {
		r.Puzzle = g.draw(tx, *plan.Pool, r.ID)
		if !r.Alone {
			r.Opens = c.Time.Add(Countdown)
		}
	}
	if plan.Limit > 0 {
		r.Deadline = r.Opens.Add(plan.Limit)
	}
	putHead(tx, r, c.Time)
	if r.Format().InChannel() && !r.Alone {
		Schedule(tx, r.job(CardJob), c.Time.Add(CardWait))
	}
	return r
}

// mayReplace returns why the caller may not start a round in place of r.
func mayReplace(in *record.View, c Caller, r Round, agreed string) error {
	if r.EndedBy(c.Time) {
		return nil
	}
	overtaken := c.Time.Before(r.Started) || agreed != "" && agreed != r.ID
	if r.Format().Private() {
		if overtaken {
			return ErrOvertaken
		}
		return nil
	}
	s := liveStandings(in, r)
	if !s.MayEnd(c) {
		return &InUseError{s}
	}
	if overtaken {
		return ErrOvertaken
	}
	// The caller's own board is no loss until it has a move on it.
	unfinished := s.users(func(row Standing) bool {
		return !row.Finished() && !row.Done && (row.Length > 0 || row.Player != r.owner(c.User))
	})
	if s.Unlisted > 0 { // some of a crowd are sure to be playing still
		unfinished = s.Users()
	}
	if agreed == "" && len(unfinished) > 0 {
		return &UnfinishedError{r, unfinished}
	}
	return nil
}

// Skip cuts a countdown short. The race keeps its full length.
func (g *Game) Skip(ctx context.Context, c Caller, id string) (s Standings, err error) {
	err = g.db.Update(ctx, c.Space, func(tx *record.Tx) error {
		r, err := openRound(tx.View, c.Ref(id), c.Time)
		if err != nil {
			return err
		}
		if s = liveStandings(tx.View, r); s.Only(c.User) { // their board is in the reply, and must not come twice
			tx.Delete(WaiterRecord(r.ID, c.User))
		}
		if !r.Hidden(c.Time) {
			return nil
		}
		if c.User != r.Starter && !c.Moderator {
			return ErrNotStarter
		}
		opens := c.Time
		if len(s.Rows) > 1 { // or whoever asked would have a head start
			opens = opens.Add(ShortCountdown)
		}
		if opens.Before(r.Opens) {
			r.Opens, r.Deadline = opens, opens.Add(r.Deadline.Sub(r.Opens))
			s.Round = r
			putHead(tx, r, c.Time)
			nudgeCard(tx, r.Table, c.Time)
			Schedule(tx, r.job(BoardsJob), opens)
		}
		return nil
	})
	return s, err
}

// Begin opens a round of a duel or an event at its own table, and seats some players.
func (g *Game) Begin(tx *record.Tx, r Round, now time.Time, players ...Caller) Standings {
	putHead(tx, r, now)
	g.noteDealt(tx, r.Puzzle)
	s := Standings{Round: r}
	for _, player := range players {
		b := g.loadBoard(tx.View, player, r, false)
		g.saveBoard(tx, player, &b)
		s.Rows = append(s.Rows, b.Seat.Standing)
	}
	return s
}

// OpenSolo returns the caller's solo board, if they have one.
func (g *Game) OpenSolo(ctx context.Context, c Caller) (Board, bool, error) {
	return g.ownRound(ctx, c, c.NewRef(Solo, "."))
}
