package store

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// An import commits this much at a time.
const (
	importRecords = 500
	importBytes   = 4 << 20
)

var (
	// ErrOccupied means that an import would mix a backup with other games.
	ErrOccupied = errors.New("the store already holds data")
	// ErrHalfImported means that an import was begun and never finished.
	ErrHalfImported = errors.New(`an import stopped part way; run "leapfrog import" again`)
	// ErrHalfMoved is the same for a [Move].
	ErrHalfMoved = errors.New("a move from the embedded file stopped part way; start the bot again where that file is")
)

// pendingImport is there from the start of an import to its end. It holds the
// start of the backup's checksum, or pendingMove.
var pendingImport = Key{OwnSpace, "import/pending"}

const pendingMove = `{"v":1,"move":true}`

// isImportMark picks out the records that tell of a store's own imports, and so
// stay out of its backups.
func isImportMark(k Key) bool { return k.Space == OwnSpace && strings.HasPrefix(k.Name, "import/") }

// CheckImports returns [ErrHalfImported] or [ErrHalfMoved] while the store holds
// part of a backup or of another store.
func CheckImports(ctx context.Context, s Store) error {
	marks, err := s.Get(ctx, pendingImport)
	switch {
	case err != nil || marks[0].Version == Absent:
		return err
	case string(marks[0].Value) == pendingMove:
		return ErrHalfMoved
	}
	return ErrHalfImported
}

// Load writes the backup to s. If a space of the backup already holds records, it
// returns [ErrOccupied], unless replace lets it empty that space first. Other
// spaces are left alone. It calls finish once all is written, and until that
// has succeeded the import counts as cut off, and can be repeated.
//
// A store left with no games but the backup's takes its [Binding] too, or its
// lack of one. Otherwise it keeps its own, and refuses another application's games.
func (b *Backup) Load(ctx context.Context, s Store, replace bool, finish func() error) error {
	pending, err := s.Get(ctx, pendingImport)
	if err != nil {
		return err
	}
	mark := fmt.Appendf(nil, `{"v":1,"digest":%q}`, b.sum[:32])
	if !replace && !bytes.Equal(pending[0].Value, mark) {
		if err := checkVacant(ctx, s, b.spaces); err != nil {
			return err
		}
	}
	return b.load(ctx, s, mark, ErrHalfImported, finish)
}

// Move copies all of src, to which nobody may be writing, into a store that holds
// no games or has a move half done. It calls finish as [Backup.Load] does.
func Move(ctx context.Context, src, dst Store, finish func() error) (records int, err error) {
	b := &Backup{each: func(visit func(Record) error) (string, error) { return walk(ctx, src, visit) }}
	if b.sum, err = b.each(func(r Record) error { b.note(r); return nil }); err != nil {
		return 0, err
	}
	held, err := dst.Spaces(ctx)
	if err != nil {
		return 0, err
	}
	held = slices.DeleteFunc(held, func(space string) bool { return space == OwnSpace })
	if err = CheckImports(ctx, dst); err == nil && len(held) > 0 {
		return 0, ErrOccupied
	} else if err != nil && !errors.Is(err, ErrHalfMoved) {
		return 0, err
	}
	for _, space := range held { // src may have been played on since
		if err := emptySpace(ctx, dst, space); err != nil {
			return 0, err
		}
	}
	return b.Records, b.load(ctx, dst, []byte(pendingMove), ErrHalfMoved, finish)
}

// load leaves mark in the store while it works, and wraps any failure in half.
func (b *Backup) load(ctx context.Context, s Store, mark []byte, half error, finish func() error) error {
	begin, err := b.rebind(ctx, s)
	if err != nil {
		return err
	}
	begin.Puts = append(begin.Puts, Put{Name: pendingImport.Name, Value: mark})
	if _, err := s.Commit(ctx, begin); err != nil {
		return err
	}
	if err = b.write(ctx, s); err == nil {
		err = finish()
	}
	if err == nil {
		_, err = s.Commit(ctx, Commit{Space: OwnSpace, Deletes: []string{pendingImport.Name}})
	}
	if err != nil {
		return fmt.Errorf("%w: %w", half, err)
	}
	return nil
}

// rebind returns what importing the backup does to the store's binding.
func (b *Backup) rebind(ctx context.Context, s Store) (Commit, error) {
	c := Commit{Space: OwnSpace}
	held, err := s.Spaces(ctx)
	if err != nil {
		return c, err
	}
	mixed := slices.ContainsFunc(held, func(space string) bool {
		_, covered := slices.BinarySearch(b.spaces, space)
		return space != OwnSpace && !covered
	})
	if !mixed && b.binding == nil {
		c.Deletes = []string{bindingKey.Name}
	} else if !mixed {
		c.Puts = []Put{{Name: bindingKey.Name, Value: b.binding}}
	}
	if !mixed || b.binding == nil {
		return c, nil
	}
	ours, err := ReadBinding(ctx, s)
	if theirs := applicationIn(b.binding); err == nil && ours.Application != "" && ours.Application != theirs {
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

// write empties each of the backup's spaces but the bot's own, and fills it.
func (b *Backup) write(ctx context.Context, s Store) error {
	var batch Commit
	size := 0
	flush := func() (err error) {
		if len(batch.Puts) > 0 {
			_, err = s.Commit(ctx, batch)
		}
		batch.Puts, size = nil, 0
		return err
	}
	sum, err := b.each(func(r Record) error {
		if r.Key == bindingKey {
			return nil
		}
		if r.Space != batch.Space || len(batch.Puts) == importRecords || size > importBytes {
			if err := flush(); err != nil {
				return err
			}
		}
		if r.Space != batch.Space && r.Space != OwnSpace {
			if err := emptySpace(ctx, s, r.Space); err != nil {
				return err
			}
		}
		batch.Space, batch.Puts, size = r.Space, append(batch.Puts, r.put()), size+len(r.Value)
		return nil
	})
	if err != nil {
		return err
	}
	if sum != b.sum {
		return errors.New("the backup changed while it was read")
	}
	return flush()
}

func emptySpace(ctx context.Context, s Store, space string) error {
	for {
		records, err := s.List(ctx, Range{Space: space, Limit: importRecords})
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
