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
	Kept  Day      `json:"kept,omitempty"` // when it was last shown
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
func (g *Game) KeepAnswer(ctx context.Context, c Caller, a Answer) (string, error) {
	sum := sha256.Sum256([]byte(a.Start.String() + " " + puzzle.FormatLine(a.Line)))
	id := hex.EncodeToString(sum[:10])
	a.Kept = dayOf(c.Time)
	return id, g.db.Update(ctx, c.Space, func(tx *record.Tx) error {
		var old Answer
		if !tx.Load(answerName(id), &old) || old.Kept < a.Kept {
			tx.Put(answerName(id), &a)
			g.NoteSpace(tx, c)
		}
		return nil
	})
}

// Answer returns what [Game.KeepAnswer] stored.
func (g *Game) Answer(ctx context.Context, space, id string) (Answer, error) {
	return record.Read(ctx, g.db, space, func(in *record.View) (a Answer, err error) {
		if !in.Load(answerName(id), &a) {
			return a, ErrNoResult
		}
		return a, nil
	})
}
