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
	"leapfrog/internal/testkit"
)

var update = flag.Bool("update", false, "rewrite the transcripts with what the bot says now")

var typedLine = regexp.MustCompile(`^[a-z]+> (.*)$`)

// TestTranscripts replays each file in testdata on both stores. In a file,
// "name> line" is typed into the console, "~" starts a stage direction (see
// world.direct), "//" a comment, and all the rest is what the player saw.
func TestTranscripts(t *testing.T) {
	testkit.Slow(t)
	for name, want := range transcripts(t) {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			storetest.Each(t, func(t *testing.T, s store.Store) {
				w := newWorld(t, s).withSmallPools()
				w.observe = w.checkPings
				w.replay(want)
				if !*update {
					if diff := cmp.Diff(want, w.out.String()); diff != "" {
						t.Errorf("(-want +got); -update rewrites it:\n%s", diff)
					}
				} else if err := os.WriteFile(filepath.Join("testdata", name+".txt"), w.out.Bytes(), 0o644); err != nil {
					t.Fatal(err)
				}
			})
		})
	}
}

// transcripts returns the text of each, by its name.
func transcripts(t *testing.T) map[string]string {
	files, err := filepath.Glob("testdata/*.txt")
	if err != nil || len(files) == 0 {
		t.Fatal("no transcripts", err)
	}
	all := map[string]string{}
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		all[strings.TrimSuffix(filepath.Base(file), ".txt")] = string(text)
	}
	return all
}

func (w *world) replay(transcript string) {
	w.t.Helper()
	for line := range strings.SplitSeq(transcript, "\n") {
		typed := typedLine.FindStringSubmatch(line)
		switch {
		case typed != nil:
			w.do(typed[1])
		case strings.HasPrefix(line, "~ "):
			w.do(line)
		case strings.HasPrefix(line, "//"):
			fmt.Fprintln(&w.out, line)
		}
	}
	if strings.Contains(w.logged.String(), "level=ERROR") || strings.Contains(w.logged.String(), "a job failed") {
		w.t.Errorf("a fault was logged:\n%s", w.logged.String())
	}
}
