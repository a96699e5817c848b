package game

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"
	"time"

	"leapfrog/internal/record"
)

// A secret keys the hashes that stand for a player where their id must not.
type secret []byte

const secretSize = 32

func (s *secret) Check() error {
	if len(*s) != secretSize {
		return errors.New("a secret of the wrong size")
	}
	return nil
}

func (g *Game) newSecret(tx *record.Tx) []byte {
	s := make([]byte, secretSize)
	_, err := io.ReadFull(g.random, s)
	tx.Fail(err)
	return s
}

// HashOf returns a user's keyed hash, if the space has ever made one of anybody.
func HashOf(in *record.View, user string) (string, bool) {
	var key secret
	if !in.Load(secretName, &key) {
		return "", false
	}
	mac := hmac.New(sha256.New, key)
	mac.Write([]byte(user))
	return hex.EncodeToString(mac.Sum(nil)[:16]), true
}

// MakeHash is [HashOf], and gives the space its key if it has none.
func (g *Game) MakeHash(tx *record.Tx, user string) string {
	if _, ok := tx.Watch(secretName); !ok {
		tx.Put(secretName, new(secret(g.newSecret(tx))))
	}
	hash, _ := HashOf(tx.View, user)
	return hash
}

// A mark is what outlasts a player's erasure until its round ends, so that
// erasing is no way round a strike, a hint or a running clock.
type mark struct {
	Struck bool      `json:"struck,omitempty"`
	Help   Help      `json:"help,omitempty"`
	Joined time.Time `json:"joined,omitzero"`
	Played int       `json:"played,omitempty"`
}

func (m *mark) Check() error { return Standing{Help: m.Help}.check() }

// keepMark reports whether the seat had anything to leave a mark of.
func (g *Game) keepMark(tx *record.Tx, r Round, s Seat) bool {
	m := mark{Struck: s.Struck, Help: s.Help}
	if r.Legs > 0 {
		m.Joined, m.Played = s.Joined, s.Played
	}
	if m == (mark{}) {
		if hash, ok := HashOf(tx.View, s.Player); ok && r.Marks { // a strike has been undone
			tx.Delete(markName(r.ID, hash))
		}
		return false
	}
	tx.Put(markName(r.ID, g.MakeHash(tx, s.Player)), &m)
	return true
}

// restoreMark puts on a new seat what its player left behind.
func restoreMark(in *record.View, r Round, s *Seat) {
	if !r.Marks {
		return
	}
	var m mark
	if hash, ok := HashOf(in, s.Player); ok && in.Load(markName(r.ID, hash), &m) {
		s.Struck, s.Help, s.Played = m.Struck, m.Help, m.Played
		if !m.Joined.IsZero() {
			s.Joined = m.Joined
		}
	}
}
