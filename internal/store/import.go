package store

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
)

const importBatch = 500

// ErrOccupied means that an import would mix a backup with other games.
var ErrOccupied = errors.New("the store already holds data")

// An import leaves marks that hold the start of its backup's checksum:
// pendingImport while it runs, and then one named for it.
var pendingImport = Key{OwnSpace, "import/pending"}

const markDigits = 32

func importMark(sum string) Key { return Key{OwnSpace, "import/" + sum[:markDigits]} }

// isImportMark picks out the records that tell of a store's own imports, and so
// stay out of its backups.
func isImportMark(k Key) bool { return k.Space == OwnSpace && strings.HasPrefix(k.Name, "import/") }

// A manifest is what a backup holds.
type manifest struct {
	sum     string
	records int
	spaces  []string // sorted
	binding []byte   // nil if it names no application
}

func readManifest(ctx context.Context, backup io.Reader) (m manifest, err error) {
	m.sum, err = readBackup(backup, func(space string, p Put) error {
		m.records++
		if len(m.spaces) == 0 || m.spaces[len(m.spaces)-1] != space {
			m.spaces = append(m.spaces, space)
		}
		if (Key{space, p.Name}) == bindingKey {
			m.binding = p.Value
		}
		return ctx.Err()
	})
	return m, err
}

// Import loads a backup and returns how many records it held. It checks the
// whole file before it writes anything. If a space of the backup already holds
// records, it returns [ErrOccupied], unless replace lets it empty that space
// first. Other spaces are left alone. An import that was cut off can be repeated.
//
// A store left with no games but the backup's takes its [Binding] too, or its
// lack of one. Otherwise it keeps its own, and refuses another application's games.
func Import(ctx context.Context, s Store, backup io.ReadSeeker, replace bool) (int, error) {
	m, err := readManifest(ctx, backup)
	if err != nil {
		return 0, err
	}
	if _, err := backup.Seek(0, io.SeekStart); err != nil {
		return 0, err
	}
	pending, err := s.Get(ctx, pendingImport)
	if err != nil {
		return 0, err
	}
	mark := fmt.Appendf(nil, `{"v":1,"digest":%q}`, m.sum[:markDigits])
	if !replace && !bytes.Equal(pending[0].Value, mark) {
		if err := checkVacant(ctx, s, m.spaces); err != nil {
			return 0, err
		}
	}
	begin, err := m.rebind(ctx, s)
	if err != nil {
		return 0, err
	}

	begin.Puts = append(begin.Puts, Put{Name: pendingImport.Name, Value: mark})
	if _, err := s.Commit(ctx, begin); err != nil {
		return 0, err
	}
	if err = load(ctx, s, backup, replace); err == nil {
		_, err = s.Commit(ctx, Commit{
			Space:   OwnSpace,
			Puts:    []Put{{Name: importMark(m.sum).Name, Value: mark}},
			Deletes: []string{pendingImport.Name},
		})
	}
	if err != nil {
		return 0, fmt.Errorf("%w: %w", ErrHalfImported, err)
	}
	return m.records, nil
}

// rebind returns what importing the backup does to the store's binding.
func (m manifest) rebind(ctx context.Context, s Store) (Commit, error) {
	c := Commit{Space: OwnSpace}
	held, err := s.Spaces(ctx)
	if err != nil {
		return c, err
	}
	mixed := slices.ContainsFunc(held, func(space string) bool {
		_, covered := slices.BinarySearch(m.spaces, space)
		return space != OwnSpace && !covered
	})
	if !mixed && m.binding == nil {
		c.Deletes = []string{bindingKey.Name}
	} else if !mixed {
		c.Puts = []Put{{Name: bindingKey.Name, Value: m.binding}}
	}
	if !mixed || m.binding == nil {
		return c, nil
	}
	ours, err := ReadBinding(ctx, s)
	if theirs := applicationIn(m.binding); err == nil && ours.Application != "" && ours.Application != theirs {
		err = fmt.Errorf("the backup is of application %s, and the store has other games, of application %s; nothing was changed. Import it into an empty store", theirs, ours.Application)
	}
	return c, err
}

// checkVacant lets the bot's own space be: a bot that has merely been started
// has written there.
func checkVacant(ctx context.Context, s Store, spaces []string) error {
	for _, space := range spaces {
		records, err := s.List(ctx, Range{Space: space, Limit: 1})
		if err != nil {
			return err
		}
		if len(records) > 0 && space != OwnSpace {
			return fmt.Errorf("%w for %s", ErrOccupied, space)
		}
	}
	return nil
}

func load(ctx context.Context, s Store, backup io.Reader, replace bool) error {
	var batch Commit
	flush := func() (err error) {
		if len(batch.Puts) > 0 {
			_, err = s.Commit(ctx, batch)
		}
		batch.Puts = nil
		return err
	}
	_, err := readBackup(backup, func(space string, p Put) error {
		if (Key{space, p.Name}) == bindingKey {
			return nil
		}
		if space != batch.Space || len(batch.Puts) == importBatch {
			if err := flush(); err != nil {
				return err
			}
		}
		if space != batch.Space && space != OwnSpace && replace {
			if err := emptySpace(ctx, s, space); err != nil {
				return err
			}
		}
		batch.Space, batch.Puts = space, append(batch.Puts, p)
		return nil
	})
	if err != nil {
		return err
	}
	return flush()
}

func emptySpace(ctx context.Context, s Store, space string) error {
	for {
		records, err := s.List(ctx, Range{Space: space, Limit: importBatch})
		if err != nil || len(records) == 0 {
			return err
		}
		c := Commit{Space: space}
		for _, r := range records {
			c.Deletes = append(c.Deletes, r.Name)
		}
		if _, err := s.Commit(ctx, c); err != nil {
			return err
		}
	}
}

// Imported reports whether src, as it stands now, was imported into dst. A
// store that holds no games counts as imported.
func Imported(ctx context.Context, src, dst Store) (bool, error) {
	games := false
	sum, err := walk(ctx, src, func(r Record) error {
		games = games || r.Space != OwnSpace
		return nil
	})
	if err != nil || !games {
		return err == nil, err
	}
	mark, err := dst.Get(ctx, importMark(sum))
	return err == nil && mark[0].Version != Absent, err
}

// ErrHalfImported means that an import was begun and never finished.
var ErrHalfImported = errors.New(`an import stopped part way; run "leapfrog import" again`)

// CheckImports returns [ErrHalfImported] while the store holds part of a backup.
func CheckImports(ctx context.Context, s Store) error {
	marks, err := s.Get(ctx, pendingImport)
	if err == nil && marks[0].Version != Absent {
		return ErrHalfImported
	}
	return err
}
