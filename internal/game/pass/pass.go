// Package pass keeps the secrets that let a player into the browser page.
//
// A link works once and briefly, and is traded for a session. Both lie in the
// player's own space, so erasure ends them, and only their hashes are stored.
package pass

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"time"

	"leapfrog/internal/game"
	"leapfrog/internal/record"
)

const (
	// LinkLife is how long a link waits to be opened.
	LinkLife = 5 * time.Minute
	// SessionLife is how long a session lasts.
	SessionLife = 24 * time.Hour
	// Most is how many links a player may hold, and how many sessions. One more
	// ends the oldest.
	Most = 5

	recordName = "passes"
)

// ErrUnknown refuses a secret that is wrong, spent or expired.
var ErrUnknown = errors.New("no such link or session")

// A Place is the one server or DM in which a pass lets its holder play.
type Place struct {
	Server  string `json:"server,omitempty"`
	Channel string `json:"channel"`
	Name    string `json:"name,omitempty"`  // the player's, there
	Alone   bool   `json:"alone,omitempty"` // it is a DM with the bot
	Guest   bool   `json:"guest,omitempty"` // the bot is no member of the server
}

// A Pass is a link or a session.
type Pass struct {
	Place
	Hash    string    `json:"hash"`
	Expires time.Time `json:"expires"`
}

// Held is a player's passes, oldest first.
type Held struct {
	Links    []Pass `json:"links,omitempty"`
	Sessions []Pass `json:"sessions,omitempty"`
}

// Check implements [record.Value].
func (*Held) Check() error { return nil }

// Load returns the passes in a player's own space.
func Load(in *record.View) (h Held) {
	in.Load(recordName, &h)
	return h
}

// Link returns the secret of a new link.
func Link(ctx context.Context, db *record.DB, user string, at Place, now time.Time) (link string, err error) {
	link = newSecret(user)
	return link, edit(ctx, db, user, now, func(h *Held) error {
		h.Links = add(h.Links, Pass{at, hash(link), now.Add(LinkLife)})
		return nil
	})
}

// Trade spends a link, and returns the secret of a session.
func Trade(ctx context.Context, db *record.DB, link string, now time.Time) (session string, err error) {
	user, err := holder(link)
	if err != nil {
		return "", err
	}
	session = newSecret(user)
	return session, edit(ctx, db, user, now, func(h *Held) error {
		i := find(h.Links, link, now)
		if i < 0 {
			return ErrUnknown
		}
		h.Sessions = add(h.Sessions, Pass{h.Links[i].Place, hash(session), now.Add(SessionLife)})
		h.Links = slices.Delete(h.Links, i, i+1)
		return nil
	})
}

// Check returns who holds a session, and where they may play.
func Check(ctx context.Context, db *record.DB, session string, now time.Time) (user string, at Place, err error) {
	user, err = holder(session)
	if err != nil {
		return "", at, err
	}
	at, err = record.Read(ctx, db, game.OwnSpace(user), func(in *record.View) (Place, error) {
		sessions := Load(in).Sessions
		if i := find(sessions, session, now); i >= 0 {
			return sessions[i].Place, nil
		}
		return Place{}, ErrUnknown
	})
	return user, at, err
}

// edit changes a player's passes, and drops those that have expired.
func edit(ctx context.Context, db *record.DB, user string, now time.Time, change func(*Held) error) error {
	expired := func(p Pass) bool { return !now.Before(p.Expires) }
	return db.Update(ctx, game.OwnSpace(user), func(tx *record.Tx) error {
		h := Load(tx.View)
		h.Links, h.Sessions = slices.DeleteFunc(h.Links, expired), slices.DeleteFunc(h.Sessions, expired)
		err := change(&h)
		tx.Put(recordName, &h)
		return err
	})
}

func add(passes []Pass, p Pass) []Pass { return append(passes[max(0, len(passes)-Most+1):], p) }

func find(passes []Pass, secret string, now time.Time) int {
	want := hash(secret)
	return slices.IndexFunc(passes, func(p Pass) bool { return p.Hash == want && now.Before(p.Expires) })
}

// A secret starts with its holder's id, which says where its hash lies.
func newSecret(user string) string { return user + "." + rand.Text() }

var secretForm = regexp.MustCompile(`^(\w{1,32})\.\w{26,52}$`)

func holder(secret string) (user string, err error) {
	if parts := secretForm.FindStringSubmatch(secret); parts != nil {
		return parts[1], nil
	}
	return "", ErrUnknown
}

func hash(secret string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(secret))) }
