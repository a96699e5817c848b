package store_test

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"go.etcd.io/bbolt"

	"leapfrog/internal/store"
	"leapfrog/internal/store/bolt"
)

func openBolt(t *testing.T, path string) *bolt.Store {
	t.Helper()
	s, err := bolt.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { s.Close() })
	return s
}

// boltFile returns a closed file with the commit in it.
func boltFile(t *testing.T, c store.Commit) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "new", "leapfrog.db")
	s := openBolt(t, path)
	commit(t, s, c)
	s.Close()
	return path
}

func manyRecords() store.Commit {
	c := putting("s1")
	for i := range 500 {
		c.Puts = append(c.Puts, put(fmt.Sprintf("r%03d", i), strings.Repeat("v", 100)))
	}
	return c
}

// tamper writes to a file behind the store's back.
func tamper(t *testing.T, path, bucket, key, value string) {
	t.Helper()
	db, err := bbolt.Open(path, 0o600, nil)
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	if err := db.Update(func(tx *bbolt.Tx) error {
		b, err := tx.CreateBucketIfNotExists([]byte(bucket))
		if err != nil {
			return err
		}
		return b.Put([]byte(key), []byte(value))
	}); err != nil {
		t.Fatal(err)
	}
}

func readFile(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func tempFile(t *testing.T, data []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "leapfrog.db")
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestBoltLockedAndReopened(t *testing.T) {
	t.Parallel()
	path := boltFile(t, putting("s1", put("a", "kept")))
	first := openBolt(t, path)
	_, err := bolt.Open(path)
	if wantError(t, err, path); !errors.Is(err, bolt.ErrLocked) {
		t.Errorf("a second open returned %v", err)
	}
	first.Close()
	equal(t, "the value", "kept", string(get(t, openBolt(t, path), "s1", "a").Value), nil)
}

func TestBoltUnusableFileIsLeftAlone(t *testing.T) {
	t.Parallel()
	good := readFile(t, boltFile(t, manyRecords()))
	page := os.Getpagesize()
	foreign := tempFile(t, nil)
	tamper(t, foreign, "recipes", "soup", "water")

	for name, tc := range map[string]struct{ path, want string }{
		"text":        {tempFile(t, []byte("hello")), "damaged"},
		"noise":       {tempFile(t, bytes.Repeat([]byte("noise"), 20000)), "damaged"},
		"one page":    {tempFile(t, good[:page]), "damaged"},
		"cut short":   {tempFile(t, good[:3*page]), "damaged"},
		"wiped pages": {tempFile(t, append(bytes.Clone(good[:2*page]), make([]byte, len(good))...)), "damaged"},
		"foreign":     {foreign, "another program"},
	} {
		before := readFile(t, tc.path)
		_, err := bolt.Open(tc.path)
		if wantError(t, err, tc.want); !errors.Is(err, store.ErrUnusable) || !strings.Contains(err.Error(), tc.path) {
			t.Errorf("%s: %v", name, err)
		}
		if !bytes.Equal(before, readFile(t, tc.path)) {
			t.Errorf("%s: the file was changed", name)
		}
	}
}

// Whichever page is lost, nothing panics or hangs, and no record goes missing in silence.
func TestBoltLosesAPage(t *testing.T) {
	t.Parallel()
	c := manyRecords()
	good, page := readFile(t, boltFile(t, c)), os.Getpagesize()
	used := len(bytes.TrimRight(good, "\x00"))
	noticed := 0
	for at := 2 * page; at < used; at += page {
		data := bytes.Clone(good)
		copy(data[at:], bytes.Repeat([]byte{0xa5}, page))
		s, err := bolt.Open(tempFile(t, data))
		if err != nil {
			wantError(t, err, "damaged")
			continue
		}
		records, errList := s.List(t.Context(), store.Range{Space: "s1"})
		errVerify := s.Verify()
		_, errCommit := s.Commit(t.Context(), c)
		s.Close()
		if errList == nil {
			equal(t, "records", len(c.Puts), len(records), errors.Join(errVerify, errCommit))
			continue
		}
		noticed++
		for _, err := range []error{errList, errVerify, errCommit} {
			wantError(t, err, "damaged")
		}
	}
	if noticed == 0 {
		t.Error("no loss was met after opening")
	}
}

func TestBoltMangledRecord(t *testing.T) {
	t.Parallel()
	path := boltFile(t, putting("s1", store.Put{Name: "a", Alarm: store.Alarm{At: noon}}, put("b", "fine")))
	tamper(t, path, "records", "s1 a", "junk")
	s := openBolt(t, path)
	wantError(t, s.Verify(), `"s1 a"`)
	testMangledRecord(t, s)
}

// An older release keeps no count of the records that it writes.
func TestBoltCountsWhatAnotherProgramWrote(t *testing.T) {
	t.Parallel()
	path := boltFile(t, manyRecords())
	for i := range 5 {
		tamper(t, path, "records", fmt.Sprintf("s1 r%d50+", i), "0000000000000001 0 0 ")
	}
	s := openBolt(t, path)
	for range 2 { // before the next write, and after it
		n, err := s.Count(t.Context(), store.Range{Space: "s1"})
		equal(t, "records", 505, n, err)
		commit(t, s, putting("s2", put("a", "")))
	}
}
