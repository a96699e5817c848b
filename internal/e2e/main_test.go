package e2e

import (
	"bytes"
	"encoding/json"
	"errors"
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

// The program is built once, when first needed.
var (
	buildDir string
	leapfrog = sync.OnceValues(buildPatient)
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

// buildPatient builds the program with its two shortest timers made too long for
// a busy machine to trip. Their own packages test them, on a simulated clock.
func buildPatient() (string, error) {
	replaced := map[string]string{}
	for file, timer := range map[string]string{"bot/respond.go": "callbackPatience = ", "internal/record/db.go": "patience = "} {
		source, err := os.ReadFile(filepath.Join(moduleRoot, file))
		if err != nil || bytes.Count(source, []byte(timer)) != 1 {
			return "", errors.Join(fmt.Errorf("%s should set %q once", file, timer), err)
		}
		replaced[file] = filepath.Join(buildDir, filepath.Base(file))
		if err := os.WriteFile(replaced[file], bytes.Replace(source, []byte(timer), []byte(timer+"3 * "), 1), 0o600); err != nil {
			return "", err
		}
	}
	return buildWith(replaced)
}

// buildWith compiles the program with some files replaced or added, and returns its path.
func buildWith(files map[string]string) (string, error) {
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
	program, overlay := filepath.Join(dir, "leapfrog"), filepath.Join(dir, "overlay.json")
	list, _ := json.Marshal(map[string]any{"Replace": files})
	if err := os.WriteFile(overlay, list, 0o600); err != nil {
		return "", err
	}
	cmd := exec.Command("go", "build", "-buildvcs=false", "-overlay", overlay, "-o", program, "./cmd/leapfrog")
	cmd.Dir = moduleRoot
	if out, err := cmd.CombinedOutput(); err != nil {
		return "", fmt.Errorf("go build: %w\n%s", err, out)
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
