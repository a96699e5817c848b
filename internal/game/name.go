package game

import (
	"context"

	"leapfrog/internal/record"
	"leapfrog/internal/store"
)

// A displayName is what a player was called when they last played in a space.
type displayName string

func (*displayName) Check() error { return nil }

func noteName(tx *record.Tx, c Caller) {
	if c.Name == "" {
		return
	}
	var old displayName
	tx.Peek(tx.Key(nameName(c.User)), &old)
	if string(old) != c.Name {
		tx.Watch(MemberName(c.User)) // so that an erasure leaves no name behind
		tx.Put(nameName(c.User), new(displayName(c.Name)))
	}
}

// Names returns the names of those users who have one in a space.
func (g *Game) Names(ctx context.Context, space string, users []string) (map[string]string, error) {
	return record.Read(ctx, g.db, space, func(in *record.View) (map[string]string, error) {
		keys := make([]store.Key, len(users))
		for i, user := range users {
			keys[i] = in.Key(nameName(user))
		}
		in.Fetch(keys...)
		names := map[string]string{}
		for i, k := range keys {
			var name displayName
			if in.Peek(k, &name) {
				names[users[i]] = string(name)
			}
		}
		return names, nil
	})
}
