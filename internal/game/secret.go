package game

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"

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
