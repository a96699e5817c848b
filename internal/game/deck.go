package game

import (
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"slices"

	"leapfrog/internal/record"
)

// A Pool is a set of puzzles that a server draws from without repeats.
type Pool struct {
	name    string
	puzzles []Puzzle
	prints  []uint32
}

// NewPool returns a pool of at least one puzzle. Keep it: it takes a hash of each.
func NewPool(name string, puzzles []Puzzle) Pool {
	pool := Pool{name: name, puzzles: puzzles}
	for _, p := range puzzles {
		pool.prints = append(pool.prints, fingerprint(p))
	}
	return pool
}

// without lists the places of the puzzles that have not been used.
func (p Pool) without(used []uint32) []int {
	used = slices.Sorted(slices.Values(used))
	var left []int
	for i, own := range p.prints {
		if _, found := slices.BinarySearch(used, own); !found {
			left = append(left, i)
		}
	}
	return left
}

// A deck is what a server has drawn from one pool. It remembers positions and
// not places in the pool, so the pool may change between releases.
type deck struct {
	Secret []byte   `json:"secret"`
	Used   []uint32 `json:"used,omitempty"` // fingerprints, oldest first
}

func (d *deck) Check() error {
	if len(d.Secret) != secretSize {
		return errors.New("a deck needs a secret")
	}
	return nil
}

func fingerprint(p Puzzle) uint32 {
	sum := sha256.Sum256([]byte(p.Start.String()))
	return binary.BigEndian.Uint32(sum[:])
}

// draw picks a round's puzzle among those that the server has not had. Without
// the deck's secret, nobody can tell which it will be.
func (g *Game) draw(tx *record.Tx, pool Pool, round string) Puzzle {
	var d deck
	if !tx.Load(deckName(pool.name), &d) {
		d.Secret = g.newSecret(tx)
	}
	left := pool.without(d.Used)
	if len(left) == 0 { // start over, but not with the puzzle just played
		left, d.Used = pool.without(d.Used[len(d.Used)-1:]), nil
	}
	if len(left) == 0 {
		left = pool.without(nil)
	}
	mac := hmac.New(sha256.New, d.Secret)
	mac.Write([]byte(round))
	i := left[binary.BigEndian.Uint64(mac.Sum(nil))%uint64(len(left))]
	d.Used = append(d.Used, pool.prints[i])
	tx.Put(deckName(pool.name), &d)
	return pool.puzzles[i]
}

// Many duels may be dealt at once, so they take no turns at a deck: a space
// only remembers the latest, with its events'.
const (
	supplyDeck = "supply"
	maxDealt   = 150
)

// Dealt lists the puzzles of a space's latest duels and events.
type Dealt []uint32

// Has reports whether p is among them.
func (d Dealt) Has(p Puzzle) bool { return slices.Contains(d, fingerprint(p)) }

// Dealt returns what a space's next duel or event should avoid.
func (g *Game) Dealt(ctx context.Context, space string) (Dealt, error) {
	d, err := record.Get[deck](ctx, g.db, space, deckName(supplyDeck))
	return d.Used, err
}

func (g *Game) noteDealt(tx *record.Tx, p Puzzle) {
	var d deck
	if !tx.Peek(tx.Key(deckName(supplyDeck)), &d) { // duels that begin at once must not fight over it, and a lost note costs little
		d.Secret = g.newSecret(tx)
	}
	d.Used = append(d.Used[max(0, len(d.Used)-maxDealt+1):], fingerprint(p))
	tx.Put(deckName(supplyDeck), &d)
}
