package privacy

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"log/slog"
	"path"
	"strings"
	"time"

	"leapfrog/internal/game"
	"leapfrog/internal/game/score"
	"leapfrog/internal/record"
	"leapfrog/internal/store"
)

// An erasure outlasts its player's data, so that no backup brings that back. It
// is named by a plain hash, as a restore may replace any key, and by its time.
type erasure struct{}

func (*erasure) Check() error { return nil }

const erasurePrefix = "erased/"

func erasuresOf(user string) string {
	return fmt.Sprintf("%s%x/", erasurePrefix, sha256.Sum256([]byte(user)))
}

func (k *Keeper) noteErasure(ctx context.Context, user string, now time.Time) error {
	return k.db.Update(ctx, store.OwnSpace, func(tx *record.Tx) error {
		tx.Put(fmt.Sprint(erasuresOf(user), now.UnixMilli()), &erasure{})
		return nil
	})
}

// EraseAgain erases the players whom a backup has brought back: those with an
// erasure that the store knows of, and the backup does not. It returns how many they were.
func EraseAgain(ctx context.Context, s store.Store, backup *store.Backup, log *slog.Logger, now time.Time) (n int, err error) {
	db := record.New(s, log)
	k := New(db, game.New(db, score.Rules{}, rand.Reader, 0))
	erasures, listErr := s.List(ctx, store.Range{Space: store.OwnSpace, Prefix: erasurePrefix})
	all, err := s.Spaces(ctx)
	if err := cmp.Or(listErr, err); err != nil {
		return 0, err
	}
	since := map[string]bool{}
	for _, e := range erasures {
		if !backup.HasOwn(e.Name) {
			since[path.Dir(e.Name)+"/"] = true
		}
	}
	for _, space := range all {
		user, own := strings.CutPrefix(space, game.OwnSpace(""))
		if !own || !since[erasuresOf(user)] {
			continue
		}
		spaces, err := k.SpacesOf(ctx, user, now)
		if err == nil {
			err = k.erase(ctx, user, spaces, now)
		}
		if err != nil {
			return n, err
		}
		n++
	}
	return n, nil
}
