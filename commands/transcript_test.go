package commands

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"leapfrog/internal/store"
	"leapfrog/internal/store/storetest"
)

var update = flag.Bool("update", false, "rewrite the transcripts with what the bot says now")

var typedLine = regexp.MustCompile(`^[a-z]+> (.*)$`)

// TestTranscripts replays each file in testdata on both stores. In a file,
// "name> line" is typed into the console, "~" starts a stage direction (see
// world.direct), "//" a comment, and all the rest is what the player saw.
func TestTranscripts(t *testing.T) {
	files, err := filepath.Glob("testdata/*.txt")
	if err != nil || len(files) == 0 {
		t.Fatal("no transcripts", err)
	}
	for _, file := range files {
		t.Run(strings.TrimSuffix(filepath.Base(file), ".txt"), func(t *testing.T) {
			t.Parallel()
			storetest.Each(t, func(t *testing.T, s store.Store) {
				want, err := os.ReadFile(file)
				if err != nil {
					t.Fatal(err)
				}
				w := newWorld(t, s).withSmallPools()
				for line := range strings.SplitSeq(string(want), "\n") {
					if typed := typedLine.FindStringSubmatch(line); typed != nil {
						w.do(typed[1])
					} else if strings.HasPrefix(line, "~ ") {
						w.do(line)
					} else if strings.HasPrefix(line, "//") {
						fmt.Fprintln(&w.out, line)
					}
				}
				if strings.Contains(w.logged.String(), "level=ERROR") {
					t.Errorf("a fault was logged:\n%s", w.logged.String())
				}
				if *update {
					err = os.WriteFile(file, w.out.Bytes(), 0o644)
				} else if diff := cmp.Diff(string(want), w.out.String()); diff != "" {
					t.Errorf("%s (-want +got); -update rewrites it:\n%s", file, diff)
				}
				if err != nil {
					t.Fatal(err)
				}
			})
		})
	}
}
