package store

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"
)

// OwnSpace holds what belongs to the bot as a whole. In it, this package uses
// the names that start with "application", "budget/", "import/" and "probe".
const OwnSpace = "bot"

const ledgerFormat = 1

// A ledger lists what was lately taken from a budget, oldest first.
type ledger struct {
	Format int     `json:"v"`
	Grants []grant `json:"grants"`
}

type grant struct {
	At int64 `json:"at"` // Unix milliseconds
	N  int   `json:"n"`
}

// Take takes n from the budget called name, which all processes on the store
// share, and which grants at most limit in any stretch of time as long as
// window. A wait of 0 means granted; otherwise nothing was taken, and there
// will be room after that long unless someone else takes it.
func Take(ctx context.Context, s Store, now time.Time, name string, n, limit int, window time.Duration) (wait time.Duration, err error) {
	if n < 1 || n > limit || window < time.Millisecond {
		return 0, fmt.Errorf("budget %s: cannot take %d of %d in %v", name, n, limit, window)
	}
	key := Key{OwnSpace, "budget/" + name}
	for {
		records, err := s.Get(ctx, key)
		if err != nil {
			return 0, err
		}
		var l ledger
		if r := records[0]; r.Version == Absent {
			l.Format = ledgerFormat
		} else if r.Version == Mangled || json.Unmarshal(r.Value, &l) != nil || l.Format != ledgerFormat {
			return 0, fmt.Errorf("budget %s: the record is corrupt or from a newer Leapfrog", name)
		}
		if wait := l.take(now.UnixMilli(), n, limit, window.Milliseconds()); wait > 0 {
			return time.Duration(wait) * time.Millisecond, nil
		}
		value, err := json.Marshal(l)
		if err != nil {
			return 0, err
		}
		_, err = s.Commit(ctx, Commit{
			Space:  key.Space,
			Expect: map[string]Version{key.Name: records[0].Version},
			Puts:   []Put{{Name: key.Name, Value: value}},
		})
		if !errors.Is(err, ErrConflict) {
			return 0, err
		}
	}
}

// take records a grant and returns 0, or returns the milliseconds to wait.
func (l *ledger) take(now int64, n, limit int, window int64) int64 {
	// A grant far ahead was made by a wrong clock, and must not block for ever.
	horizon := now + max(window, time.Minute.Milliseconds())
	l.Grants = slices.DeleteFunc(l.Grants, func(g grant) bool { return g.At <= now-window || g.At > horizon })
	room := limit - n
	for _, g := range slices.Backward(l.Grants) {
		if room -= g.N; room < 0 {
			return g.At + window - now
		}
	}
	l.Grants = append(l.Grants, grant{now, n})
	slices.SortStableFunc(l.Grants, func(a, b grant) int { return cmp.Compare(a.At, b.At) })
	return 0
}
