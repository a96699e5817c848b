package storetest

import (
	"context"
	"io"

	"leapfrog/internal/store"
)

// Import reads a backup and loads it as it is, and returns how many records it held.
func Import(ctx context.Context, s store.Store, backup io.Reader, replace bool) (int, error) {
	b, err := store.ReadBackup(ctx, backup)
	if err != nil {
		return 0, err
	}
	return b.Records, b.Load(ctx, s, replace, func() error { return nil })
}
