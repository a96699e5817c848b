package bolt

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime/debug"
	"strings"
	"syscall"
	"time"

	"go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"

	"leapfrog/internal/store"
)

// ErrLocked means that another process has the embedded file open.
var ErrLocked = errors.New("another process has the file open")

var errDamaged = errors.New("the file is damaged")

// lockWait lets a process that is just exiting release the file.
const lockWait = 500 * time.Millisecond

func openFile(path string) (*bbolt.DB, error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return nil, err
	}
	if err := inspectFile(path); err != nil {
		return nil, err
	}
	db, err := openGuarded(path, bbolt.Options{})
	if err != nil {
		return nil, err
	}
	if err := guard(func() error { return createBuckets(db) }); err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return db, nil
}

func openGuarded(path string, opts bbolt.Options) (db *bbolt.DB, err error) {
	var file *os.File
	opts.Timeout = lockWait
	opts.FreelistType = bbolt.FreelistMapType
	opts.OpenFile = func(name string, flag int, perm os.FileMode) (f *os.File, err error) {
		file, err = os.OpenFile(name, flag, perm)
		return file, err
	}
	err = guard(func() (err error) {
		db, err = bbolt.Open(path, 0o600, &opts)
		return err
	})
	if errors.Is(err, errDamaged) {
		file.Close() // bbolt panicked before it could
	}
	return db, err
}

// inspectFile looks at an existing file without writing to it, so that one
// which is cut short or foreign stays as it was found.
func inspectFile(path string) error {
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) || err == nil && info.Size() == 0 {
		return nil
	} else if err != nil {
		return err
	}
	if info.IsDir() {
		return fmt.Errorf("%w: it is a directory", store.ErrUnusable)
	}
	db, err := openGuarded(path, bbolt.Options{ReadOnly: true})
	if err != nil {
		return err
	}
	defer db.Close()
	// The last owner may have grown the file while we waited for the lock.
	info, err = os.Stat(path)
	if err != nil {
		return err
	}
	return guard(func() error {
		return db.View(func(tx *bbolt.Tx) error {
			if tx.Size() > info.Size() {
				return fmt.Errorf("%w (it has %d of its %d bytes)", errDamaged, info.Size(), tx.Size())
			}
			if meta := tx.Bucket([]byte(metaBucket)); meta != nil && meta.Get([]byte(markKey)) != nil {
				return nil
			}
			if first, _ := tx.Cursor().First(); first != nil {
				return fmt.Errorf("%w: it belongs to another program", store.ErrUnusable)
			}
			return nil
		})
	})
}

// createBuckets writes only to a new file, so a full disk can still be read.
func createBuckets(db *bbolt.DB) error {
	var ready bool
	err := db.View(func(tx *bbolt.Tx) error { ready = tx.Bucket([]byte(metaBucket)) != nil; return nil })
	if ready || err != nil {
		return err
	}
	return db.Update(func(tx *bbolt.Tx) error {
		for _, name := range []string{recordsBucket, alarmsBucket, metaBucket} {
			if _, err := tx.CreateBucket([]byte(name)); err != nil {
				return err
			}
		}
		return putMark(tx, store.Mark{Format: store.Unmarked})
	})
}

// guard turns bbolt's ways of meeting a bad page, a panic or a fault in the
// memory map, into an error.
func guard(f func() error) (err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if p := recover(); p != nil {
			err = fmt.Errorf("%w (%.120s)", errDamaged, fmt.Sprint(p))
		}
	}()
	return f()
}

// explain names the file and, where it can, the cure.
func explain(path string, err error) error {
	if err == nil || errors.Is(err, store.ErrConflict) {
		return err
	}
	// bbolt flattens some causes into text.
	is := func(causes ...error) bool {
		for _, cause := range causes {
			if errors.Is(err, cause) || strings.Contains(err.Error(), cause.Error()) {
				return true
			}
		}
		return false
	}
	const restore = "it was left as it is: move it away, then import a backup or start afresh"
	switch {
	case errors.Is(err, bolterrors.ErrTimeout):
		return fmt.Errorf("%s: %w; stop the other Leapfrog, or use Redis to run several", path, ErrLocked)
	case errors.Is(err, errDamaged):
		return fmt.Errorf("%s: %w: %w; %s", path, store.ErrUnusable, err, restore)
	case is(bolterrors.ErrInvalid, bolterrors.ErrChecksum, bolterrors.ErrVersionMismatch, errors.New("file size too small")):
		return fmt.Errorf("%s: %w: %w (%w); %s", path, store.ErrUnusable, errDamaged, err, restore)
	case is(syscall.ENOSPC, syscall.EDQUOT, syscall.EFBIG):
		return fmt.Errorf("%s: the disk is full; free some space: %w", path, err)
	case is(fs.ErrPermission, syscall.EROFS, syscall.ENOTDIR):
		return fmt.Errorf("%s: %w: %w; choose a directory that this user may write to", path, store.ErrUnusable, err)
	}
	return fmt.Errorf("%s: %w", path, err)
}

// Verify reads every page of the file, and reports damage that opening it does not meet.
func (s *Store) Verify() error {
	return explain(s.path, guard(func() error {
		return s.db.View(func(tx *bbolt.Tx) error {
			// Check runs where guard cannot catch a fault, so walk the pages here first.
			err := tx.Bucket([]byte(recordsBucket)).ForEach(func(k, v []byte) error {
				if store.Unpack(store.SplitKey(string(k)), v).Version == store.Mangled {
					return fmt.Errorf("%w (at the record %.80q)", errDamaged, k)
				}
				return nil
			})
			if err = errors.Join(err, tx.Bucket([]byte(alarmsBucket)).ForEach(func(_, _ []byte) error { return nil })); err != nil {
				return err
			}
			for fault := range tx.Check() {
				if err == nil {
					err = fmt.Errorf("%w (%.120s)", errDamaged, fault.Error())
				}
			}
			return err
		})
	}))
}
