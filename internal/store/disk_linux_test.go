package store_test

import (
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
)

// A limit on the size of a process's files stands in for a full disk, which
// would need a mount. It returns a function that lifts the limit.
func fillDisk(t *testing.T, size int) (free func()) {
	t.Helper()
	var old syscall.Rlimit
	if err := syscall.Getrlimit(syscall.RLIMIT_FSIZE, &old); err != nil {
		t.Fatal(err)
	}
	set := func(limit uint64) {
		if err := syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: limit, Max: old.Max}); err != nil {
			t.Fatal(err)
		}
	}
	set(uint64(size))
	return func() { set(old.Cur) }
}

func TestBoltFullDisk(t *testing.T) {
	// The limit binds a whole process, so the test runs in one of its own.
	if os.Getenv("LEAPFROG_TEST_CHILD") == "" {
		t.Parallel()
		child := exec.Command(os.Args[0], "-test.run=^TestBoltFullDisk$", "-test.v")
		child.Env = append(os.Environ(), "LEAPFROG_TEST_CHILD=1")
		if out, err := child.CombinedOutput(); err != nil || !strings.Contains(string(out), "--- PASS") {
			t.Fatalf("%v\n%s", err, out)
		}
		return
	}
	path := boltFile(t, putting("s1", put("a", "old")))
	free := fillDisk(t, len(readFile(t, path)))
	s := openBolt(t, path)
	big := putting("s1", put("a", "new"), put("b", strings.Repeat("x", 4<<20)))
	_, err := s.Commit(t.Context(), big)
	wantError(t, err, "the disk is full")
	equal(t, "the value", "old", string(get(t, s, "s1", "a").Value), nil)

	free()
	commit(t, s, big)
}
