package game

import (
	"cmp"
	"context"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"math"
	"slices"
	"strings"

	"leapfrog/internal/rating"
	"leapfrog/internal/record"
)

// A Skill is a player's rating in one kind of puzzle.
type Skill struct {
	Rating rating.Rating `json:"rating"`
	Played int           `json:"played"`
	Won    int           `json:"won"`
	Recent []int         `json:"recent"` // the rating after each of the latest puzzles
}

const maxRecentRatings = 24

// Skill returns the player's rating in a kind of puzzle, or a beginner's.
func (p Progress) Skill(kind string) Skill {
	if s, ok := p.Skills[kind]; ok {
		return s
	}
	return Skill{Rating: rating.New()}
}

// Value returns the rating as it is shown.
func (s Skill) Value() int { return int(math.Round(s.Rating.Value)) }

// After returns the skill after a puzzle with a rating. The score is as for [rating.Rating.After].
func (s Skill) After(puzzle int, score float64) Skill {
	s.Rating = s.Rating.After(puzzle, score)
	s.Played++
	if score > 0 {
		s.Won++
	}
	s.Recent = slices.Concat(s.Recent[max(0, len(s.Recent)-maxRecentRatings+1):], []int{s.Value()})
	return s
}

// A RatingChange is what one training puzzle did to a player's rating.
type RatingChange struct {
	Before      int  `json:"before"`
	After       int  `json:"after"`
	Provisional bool `json:"provisional,omitempty"`
}

// Seen lists, in order, the ids of the training puzzles that a player has been dealt.
type Seen []uint32

// Has reports whether a puzzle is among them.
func (s Seen) Has(id uint32) bool {
	_, found := slices.BinarySearch(s, id)
	return found
}

// Check implements [record.Value].
func (s *Seen) Check() error {
	if !slices.IsSorted(*s) {
		return errors.New("out of order")
	}
	return nil
}

// MarshalText packs the ids, as there may be twenty thousand.
func (s *Seen) MarshalText() ([]byte, error) {
	packed, err := binary.Append(nil, binary.BigEndian, []uint32(*s))
	return base64.StdEncoding.AppendEncode(nil, packed), err
}

// UnmarshalText implements [encoding.TextUnmarshaler].
func (s *Seen) UnmarshalText(text []byte) error {
	packed, err := base64.StdEncoding.AppendDecode(nil, text)
	if err != nil {
		return err
	}
	*s = make(Seen, len(packed)/4)
	_, err = binary.Decode(packed, binary.BigEndian, []uint32(*s))
	return err
}

// Seen returns the puzzles of a kind that a player has trained on.
func (g *Game) Seen(ctx context.Context, user, kind string) (Seen, error) {
	return record.Get[Seen](ctx, g.db, OwnSpace(user), seenName(kind))
}

// OpenTraining returns the caller's latest training puzzle of a kind, if there is one.
func (g *Game) OpenTraining(ctx context.Context, c Caller, kind string) (Board, bool, error) {
	return g.ownRound(ctx, c, c.NewRef(Training, kind+"."))
}

// TrainingKind returns the kind of puzzle that a training round's id names.
func TrainingKind(id string) string {
	kind, _, _ := strings.Cut(strings.TrimPrefix(id, Training.Format().prefix), ".")
	return kind
}

// Train deals a puzzle in place of the round with the id after. Leaving that unsolved is a loss.
func (g *Game) Train(ctx context.Context, c Caller, p Puzzle, after string) (Board, error) {
	p.Origin = Training
	return g.start(ctx, c, c.NewRef(Training, p.Topic+"."+c.ID), Plan{Puzzle: p, Mode: Race, Replaces: cmp.Or(after, "none")})
}

// noteSeen adds a puzzle to those seen. If it is there already, the player has
// been through them all, and starts again.
func noteSeen(tx *record.Tx, _ Caller, b *Board) {
	var s Seen
	tx.Load(seenName(b.Round.Topic), &s)
	i, again := slices.BinarySearch(s, b.Round.Number)
	if again {
		s, i = nil, 0
	}
	tx.Put(seenName(b.Round.Topic), new(slices.Insert(s, i, b.Round.Number)))
}

// rate settles a training puzzle, once: at the first win, or at the first help.
func rate(tx *record.Tx, b *Board) {
	s := &b.Seat
	if s.Done || !s.Finished() && s.Help == Unassisted {
		return
	}
	progress := loadProgress(tx.View)
	skill, score := progress.Skill(b.Round.Topic), 0.0
	if s.Help == Unassisted {
		score = rating.Score(b.Round.Par, s.Best.Moves, s.Best.Played)
	}
	next := skill.After(b.Round.Rating, score)
	s.Done, s.Rated = true, RatingChange{skill.Value(), next.Value(), next.Rating.Provisional()}
	progress.Skills[b.Round.Topic] = next
	tx.Put(progressName, &progress)
}

// rateSkipped settles a puzzle that is left for another, unless it has been already.
func rateSkipped(tx *record.Tx, b Board) RatingChange {
	b.Seat.Help, b.Seat.Rated = Unranked, RatingChange{}
	rate(tx, &b)
	return b.Seat.Rated
}
