package app

import (
	"context"
	"errors"

	"leapfrog/internal/game"
	"leapfrog/internal/teach"
	"leapfrog/internal/words"
	"leapfrog/solver"
)

// An Answer is a solver's result for a round.
type Answer struct {
	teach.Answer
	Round    game.Round
	Stored   string // the id of its line, if there is one to step through
	Board    Board  // the player's, if the answer was charged to it
	Revealed bool   // if it ended the round, and is for everyone
}

// The questions that [App.Solve] asks about a round with other players.
const (
	AskToReveal words.ID = "solve.endsForAll" // [App.Reveal] or [App.OwnAnswer]; with Players
	AskIfOwn    words.ID = "solve.justMe"     // only [App.OwnAnswer]
)

// Solve answers the player's board in the least harmful way, or asks who should see the answer.
func (a *App) Solve(ctx context.Context, who Player, method solver.Method) (Answer, error) {
	b, err := a.game.Look(ctx, who.Caller, game.Target{})
	if e, ok := errors.AsType[*game.EndedError](err); ok {
		if e.Round.Ended.Action == who.ID { // delivered again
			return a.reveal(ctx, who, e.Round, method)
		}
		return a.pastAnswer(ctx, who, e.Round, method)
	}
	if err != nil {
		return Answer{}, err
	}
	r := b.Round
	if r.Format().Private() {
		return a.ownAnswer(ctx, who, b, method, false)
	}
	s := game.Standings{Round: r}
	if r.Format().InChannel() { // no other round's seats bear on who may end it
		if s, err = a.game.Standings(ctx, r.In(who.Space), who.Time); err != nil {
			return Answer{}, err
		}
	}
	q := &Refusal{Code: AskIfOwn, Round: forPlayers(r, who.Time), Players: who.others(s.Playing()), Asks: true}
	if s.MayEnd(who.Caller) {
		// Anyone can look up a classic, but other puzzles may be waiting for players.
		if len(q.Players) == 0 && r.Format().Bests && !r.Timed() {
			return a.reveal(ctx, who, r, method)
		}
		q.Code = AskToReveal
	}
	if method != solver.Best { // better refused now than after two questions
		if _, err := a.answerFromStart(ctx, r, method); err != nil {
			return Answer{}, err
		}
	}
	return Answer{}, q
}

// Reveal ends a round, and answers it for everyone.
func (a *App) Reveal(ctx context.Context, who Player, round string, method solver.Method) (Answer, error) {
	b, err := a.game.Look(ctx, who.Caller, game.Target{Round: round})
	if e, ok := errors.AsType[*game.EndedError](err); ok && e.Round.Ended.Action == who.ID {
		b.Round, err = e.Round, nil // delivered again
	}
	if err != nil {
		return Answer{}, err
	}
	return a.reveal(ctx, who, b.Round, method)
}

// reveal finds the answer first, so that a method that does not apply ends nothing.
func (a *App) reveal(ctx context.Context, who Player, r game.Round, method solver.Method) (Answer, error) {
	answer, err := a.wholeAnswer(ctx, who, r, method)
	if err != nil {
		return Answer{}, err
	}
	if _, err := a.game.End(ctx, who.Caller, r.ID, game.Revealed); err != nil {
		return Answer{}, err
	}
	answer.Revealed = true
	return answer, nil
}

// OwnAnswer answers a round for one player, from their own position. It asks
// first, unless the answer is free or its price has been agreed.
func (a *App) OwnAnswer(ctx context.Context, who Player, round string, method solver.Method, agreed bool) (Answer, error) {
	b, err := a.game.Look(ctx, who.Caller, game.Target{Round: round})
	if err != nil {
		return Answer{}, err
	}
	return a.ownAnswer(ctx, who, b, method, agreed)
}

func (a *App) ownAnswer(ctx context.Context, who Player, b game.Board, method solver.Method, agreed bool) (Answer, error) {
	terms, err := a.guard.MayHelp(ctx, who.Caller, b.Round)
	if err != nil {
		return Answer{}, err
	}
	costs := !b.HintIsFree() || b.Round.Ranked() && b.Seat.Help != game.Unranked || len(terms.Racing) > 0
	posed := terms.Posed && b.Round.Format().Private() && !b.Seat.Finished()
	if (costs || posed) && !agreed {
		return Answer{}, askPrice(b, terms, "solve.price", "solve.priceWithPoints")
	}
	found, err := a.answerFromBoard(ctx, b, method)
	if err == nil {
		err = terms.MayTell(ctx, found.From, found.Win(), true)
	}
	if err != nil {
		return Answer{}, err
	}
	answer, err := a.keep(ctx, who, b.Round, found)
	if err == nil {
		answer.Board, err = who.opened(a.charge(ctx, who, b, terms, game.Unranked, nil))
	}
	if err != nil {
		return Answer{}, err
	}
	return answer, nil
}

// PastAnswer answers an ended round for the player alone, as others may still want to try it.
func (a *App) PastAnswer(ctx context.Context, who Player, round string) (Answer, error) {
	s, err := a.game.Standings(ctx, who.Ref(round), who.Time)
	switch {
	case errors.Is(err, game.ErrNoRound):
		return Answer{}, game.ErrNoResult
	case err != nil:
		return Answer{}, err
	case !s.Round.Closed():
		return Answer{}, Refuse("refuse.stillPlayed")
	}
	return a.pastAnswer(ctx, who, s.Round, solver.Best)
}

func (a *App) pastAnswer(ctx context.Context, who Player, r game.Round, method solver.Method) (Answer, error) {
	if r.Hidden(r.Deadline) {
		return Answer{}, Refuse("refuse.calledOff")
	}
	if err := a.guard.MayStudy(ctx, who.Caller, r.Start.Position); err != nil {
		return Answer{}, err
	}
	return a.wholeAnswer(ctx, who, r, method)
}

// wholeAnswer answers a round from its start, unless that line runs through a live puzzle.
func (a *App) wholeAnswer(ctx context.Context, who Player, r game.Round, method solver.Method) (Answer, error) {
	terms, err := a.guard.MayHelp(ctx, who.Caller, r)
	if err != nil {
		return Answer{}, err
	}
	found, err := a.answerFromStart(ctx, r, method)
	if err == nil {
		err = terms.MayTell(ctx, found.From, found.Win(), true)
	}
	if err != nil {
		return Answer{}, err
	}
	return a.keep(ctx, who, r, found)
}

func (a *App) answerFromStart(ctx context.Context, r game.Round, method solver.Method) (teach.Answer, error) {
	ctx, cancel := context.WithTimeout(ctx, searchTime)
	defer cancel()
	inHand := teach.Win{Line: r.Answer, Proven: r.Proven}
	if known, ok := solver.Known(r.Start.Position); ok && len(r.Answer) == 0 {
		inHand = teach.Win{Line: known.Moves, Proven: known.Optimal}
	}
	return teach.Solve(ctx, a.solver, r.Start.Position, method, inHand)
}

// answerFromBoard goes on from the player's own moves. The books' methods, and
// a finished board, start from the start.
func (a *App) answerFromBoard(ctx context.Context, b game.Board, method solver.Method) (teach.Answer, error) {
	if len(b.Seat.Line) == 0 || b.Position.Won() || method == solver.Direct || method == solver.Rotation {
		return a.answerFromStart(ctx, b.Round, method)
	}
	ctx, cancel := context.WithTimeout(ctx, 2*searchTime)
	defer cancel()
	g, wins := coached(b)
	return teach.SolveGame(ctx, a.solver, g, method, wins...)
}

// keep stores an answer's line, so that it can be stepped through.
func (a *App) keep(ctx context.Context, who Player, r game.Round, found teach.Answer) (answer Answer, err error) {
	answer = Answer{Answer: found, Round: r}
	if line := found.Win(); len(line) > 0 {
		answer.Stored, err = a.game.KeepAnswer(ctx, who.Caller, game.Answer{Start: game.Position{Position: teach.PlayedFrom(found.From, found.Result)}, Line: line})
	}
	return answer, err
}
