package game

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"io"
	"slices"

	"leapfrog/internal/record"
)

// A Pool is a set of puzzles that a server draws from without repeats.
type Pool struct {
	Name    string
	Puzzles []Puzzle // at least one
}

// A deck is what a server has drawn from one pool. It remembers positions and
// not places in the pool, so the pool may change between releases.
type deck struct {
	Secret []byte   `json:"secret"`
	Used   []uint32 `json:"used,omitempty"` // fingerprints, oldest first
}

const secretSize = 32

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
	if !tx.Load(deckName(pool.Name), &d) {
		d.Secret = make([]byte, secretSize)
		_, err := io.ReadFull(g.random, d.Secret)
		tx.Fail(err)
	}
	without := func(used []uint32) []Puzzle {
		return slices.DeleteFunc(slices.Clone(pool.Puzzles), func(p Puzzle) bool { return slices.Contains(used, fingerprint(p)) })
	}
	left := without(d.Used)
	if len(left) == 0 { // start over, but not with the puzzle just played
		left, d.Used = without(d.Used[len(d.Used)-1:]), nil
	}
	if len(left) == 0 {
		left = pool.Puzzles
	}
	mac := hmac.New(sha256.New, d.Secret)
	mac.Write([]byte(round))
	p := left[binary.BigEndian.Uint64(mac.Sum(nil))%uint64(len(left))]
	d.Used = append(d.Used, fingerprint(p))
	tx.Put(deckName(pool.Name), &d)
	return p
}
