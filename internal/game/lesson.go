package game

import (
	"context"
	"slices"

	"leapfrog/internal/record"
)

// Progress is what a player has learnt, in any server.
type Progress struct {
	Lessons []string         `json:"lessons,omitempty"` // the keys of those passed
	Skills  map[string]Skill `json:"skills,omitempty"`  // by kind of puzzle
}

// Check implements [record.Value].
func (*Progress) Check() error { return nil }

func loadProgress(in *record.View) Progress {
	p := Progress{Skills: map[string]Skill{}}
	in.Load(progressName, &p)
	return p
}

// Progress returns a player's lessons and ratings.
func (g *Game) Progress(ctx context.Context, user string) (Progress, error) {
	return record.Read(ctx, g.db, OwnSpace(user), func(in *record.View) (Progress, error) { return loadProgress(in), nil })
}

// Learn opens a lesson, in place of the caller's last one.
func (g *Game) Learn(ctx context.Context, c Caller, p Puzzle) (Board, error) {
	p.Origin = Lesson
	return g.start(ctx, c, c.NewRef(Lesson, "."+c.ID), Plan{Puzzle: p, Mode: Race})
}

// OpenLesson returns the lesson that the caller last opened, if there is one.
func (g *Game) OpenLesson(ctx context.Context, c Caller) (Board, bool, error) {
	return g.ownRound(ctx, c, c.NewRef(Lesson, "."))
}

// ownRound returns whichever board is at one of the caller's own tables.
func (g *Game) ownRound(ctx context.Context, c Caller, table Ref) (Board, bool, error) {
	b, err := record.Read(ctx, g.db, table.Space, func(in *record.View) (Board, error) {
		in.Fetch(append(tableKeys(in, table.Table, c.User), prefsKeys(c)...)...)
		var r Round
		if !in.Load(headName(table.Table), &r) {
			return Board{}, nil
		}
		return g.loadBoard(in, c, r, false), nil
	})
	return b, b.Round.ID != "", err
}

// Passed reports whether the board shows a win within its lesson's limit.
func (b Board) Passed() bool {
	return b.Seat.Won && (b.Round.Within == 0 || len(b.Seat.Line) <= b.Round.Within)
}

func passLesson(tx *record.Tx, b *Board) {
	if !b.Passed() {
		return
	}
	progress := loadProgress(tx.View)
	if slices.Contains(progress.Lessons, b.Round.Topic) {
		return
	}
	progress.Lessons = append(progress.Lessons, b.Round.Topic)
	tx.Put(progressName, &progress)
	var p Profile
	tx.Load(profileName, &p)
	p.Taught = true
	tx.Put(profileName, &p)
}
