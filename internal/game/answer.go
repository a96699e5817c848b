package game

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"

	"leapfrog/internal/record"
	"leapfrog/puzzle"
)

// An Answer is a line that was shown to someone, kept so that they can step
// through it. It names no player.
type Answer struct {
	Start Position `json:"start"`
	Line  Line     `json:"line"`
}

// Check implements [record.Value].
func (a *Answer) Check() error {
	if a.Start.Position == nil {
		return errors.New("an answer needs a start")
	}
	_, err := puzzle.Replay(a.Start.Position, a.Line)
	return err
}

// KeepAnswer stores an answer and returns its id. Equal answers share one record.
func (g *Game) KeepAnswer(ctx context.Context, space string, a Answer) (string, error) {
	sum := sha256.Sum256([]byte(a.Start.String() + " " + puzzle.FormatLine(a.Line)))
	id := hex.EncodeToString(sum[:10])
	return id, g.db.Update(ctx, space, func(tx *record.Tx) error {
		if !tx.Load(answerName(id), new(Answer)) {
			tx.Put(answerName(id), &a)
		}
		return nil
	})
}

// Answer returns what [Game.KeepAnswer] stored.
func (g *Game) Answer(ctx context.Context, space, id string) (a Answer, err error) {
	err = g.db.Update(ctx, space, func(tx *record.Tx) error {
		if !tx.Load(answerName(id), &a) {
			return ErrNoRound
		}
		return nil
	})
	return a, err
}
