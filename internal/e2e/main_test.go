package e2e

import (
	"flag"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/redis/go-redis/v9/logging"
)

const moduleRoot = "../.."

// The programs are built once, when first needed.
var (
	buildDir string
	leapfrog = sync.OnceValues(func() (string, error) { return build("./cmd/leapfrog") })
)

func TestMain(m *testing.M) {
	// The tests mostly wait, so the cores are no measure of how many may run
	// at once: see [crowd].
	if err := flag.Set("test.parallel", "256"); err != nil {
		panic(err)
	}
	logging.Disable() // go-redis reports each failover
	var err error
	if buildDir, err = os.MkdirTemp("", "leapfrog-e2e"); err != nil {
		panic(err)
	}
	defer os.RemoveAll(buildDir)
	m.Run()
}

// build compiles a main package of this module, and returns the program's path.
func build(pkg string, flags ...string) (string, error) {
	// Listing the sources makes go test's cache depend on them.
	err := filepath.WalkDir(moduleRoot, func(path string, d fs.DirEntry, err error) error {
		if err == nil && d.IsDir() && path != moduleRoot && strings.HasPrefix(d.Name(), ".") {
			return filepath.SkipDir
		}
		return nil
	})
	if err != nil {
		return "", err
	}
	dir, err := os.MkdirTemp(buildDir, "")
	if err != nil {
		return "", err
	}
	program := filepath.Join(dir, filepath.Base(pkg))
	cmd := exec.Command("go", append(append([]string{"build", "-buildvcs=false", "-o", program}, flags...), pkg)...)
	cmd.Dir = moduleRoot
	if out, err := cmd.CombinedOutput(); err != nil {
		return "", fmt.Errorf("go build %s: %w\n%s", pkg, err, out)
	}
	return program, nil
}

// crowd limits the tests that run at once, and busy those among them that keep
// a core busy.
var crowd, busy = make(chan struct{}, 16), make(chan struct{}, 1)

// parallel runs a test beside others, when there is room.
func parallel(t *testing.T) {
	t.Parallel()
	occupy(t, crowd)
}

// heavy is [parallel] for a test that keeps a core busy.
func heavy(t *testing.T) {
	t.Parallel()
	occupy(t, busy)
}

func occupy(t *testing.T, room chan struct{}) {
	room <- struct{}{}
	t.Cleanup(func() { <-room })
}
