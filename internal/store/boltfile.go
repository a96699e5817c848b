package store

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

	bolt "go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"
)

// ErrLocked means that another process has the embedded file open.
var ErrLocked = errors.New("another process has the file open")

var errDamaged = errors.New("the file is damaged")

// lockWait lets a process that is just exiting release the file.
const lockWait = 500 * time.Millisecond

func openFile(path string) (*bolt.DB, error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return nil, err
	}
	if err := inspectFile(path); err != nil {
		return nil, err
	}
	db, err := openGuarded(path, bolt.Options{})
	if err != nil {
		return nil, err
	}
	if err := guard(func() error { return createBuckets(db) }); err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return db, nil
}

func openGuarded(path string, opts bolt.Options) (db *bolt.DB, err error) {
	var file *os.File
	opts.Timeout = lockWait
	opts.FreelistType = bolt.FreelistMapType
	opts.OpenFile = func(name string, flag int, perm os.FileMode) (f *os.File, err error) {
		file, err = os.OpenFile(name, flag, perm)
		return file, err
	}
	err = guard(func() (err error) {
		db, err = bolt.Open(path, 0o600, &opts)
		return err
	})
	if errors.Is(err, errDamaged) {
		file.Close() // bbolt panicked before it could
	}
	return db, err
}

// inspectFile looks at an existing file without writing to it, so that one
// which is cut short, foreign or too new stays as it was found.
func inspectFile(path string) error {
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) || err == nil && info.Size() == 0 {
		return nil
	} else if err != nil {
		return err
	}
	if info.IsDir() {
		return fmt.Errorf("%w: it is a directory", ErrUnusable)
	}
	db, err := openGuarded(path, bolt.Options{ReadOnly: true})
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
		return db.View(func(tx *bolt.Tx) error {
			if tx.Size() > info.Size() {
				return fmt.Errorf("%w (it has %d of its %d bytes)", errDamaged, info.Size(), tx.Size())
			}
			if meta := tx.Bucket([]byte(metaBucket)); meta != nil && meta.Get([]byte("layout")) != nil {
				return checkLayout(string(meta.Get([]byte("layout"))))
			}
			if first, _ := tx.Cursor().First(); first != nil {
				return fmt.Errorf("%w: it belongs to another program", ErrUnusable)
			}
			return nil
		})
	})
}

// createBuckets writes only to a new file, so a full disk can still be read.
func createBuckets(db *bolt.DB) error {
	var ready bool
	err := db.View(func(tx *bolt.Tx) error { ready = tx.Bucket([]byte(metaBucket)) != nil; return nil })
	if ready || err != nil {
		return err
	}
	return db.Update(func(tx *bolt.Tx) error {
		for _, name := range []string{recordsBucket, alarmsBucket, metaBucket} {
			if _, err := tx.CreateBucket([]byte(name)); err != nil {
				return err
			}
		}
		return tx.Bucket([]byte(metaBucket)).Put([]byte("layout"), []byte(layout))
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

// explainFile names the file and, where it can, the cure.
func explainFile(path string, err error) error {
	if err == nil || errors.Is(err, ErrConflict) {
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
		return fmt.Errorf("%s: %w: %w; %s", path, ErrUnusable, err, restore)
	case is(bolterrors.ErrInvalid, bolterrors.ErrChecksum, bolterrors.ErrVersionMismatch, errors.New("file size too small")):
		return fmt.Errorf("%s: %w: %w (%w); %s", path, ErrUnusable, errDamaged, err, restore)
	case is(syscall.ENOSPC, syscall.EDQUOT, syscall.EFBIG):
		return fmt.Errorf("%s: the disk is full; free some space: %w", path, err)
	case is(fs.ErrPermission, syscall.EROFS, syscall.ENOTDIR):
		return fmt.Errorf("%s: %w: %w; choose a directory that this user may write to", path, ErrUnusable, err)
	}
	return fmt.Errorf("%s: %w", path, err)
}
