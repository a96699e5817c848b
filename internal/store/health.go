package store

import (
	"context"
	"slices"
)

// Probe checks that s takes writes, and leaves nothing behind.
func Probe(ctx context.Context, s Store) error {
	const name = "probe"
	if _, err := s.Commit(ctx, Commit{Space: OwnSpace, Puts: []Put{{Name: name, Value: []byte(`{"v":1}`)}}}); err != nil {
		return err
	}
	_, err := s.Commit(ctx, Commit{Space: OwnSpace, Deletes: []string{name}})
	return err
}

// HasGames reports whether s holds anything but the bot's own records.
func HasGames(ctx context.Context, s Store) (bool, error) {
	spaces, err := s.Spaces(ctx)
	return slices.ContainsFunc(spaces, func(space string) bool { return space != OwnSpace }), err
}
