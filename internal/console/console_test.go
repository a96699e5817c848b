package console

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"leapfrog/commands"
	"leapfrog/internal/app"
	"leapfrog/internal/chat"
	"leapfrog/internal/words"
)

// An echo has the real commands, and answers with what it was asked.
type echo struct{ *commands.Handlers }

func (echo) Work(ctx context.Context, _ chat.Poster) { <-ctx.Done() }

func (echo) Handle(_ context.Context, req chat.Request) chat.Reply {
	return chat.Reply{Messages: []chat.Message{{
		Text:  fmt.Sprintf("got %s%s %v from %s in %s", req.Command, req.Control, req.Options, req.User, req.Channel),
		Rows:  [][]chat.Button{{{Label: "c2 ↓", ID: "down"}, {Label: "Show answer", ID: "show"}, {Label: "Undo", ID: "undo", Disabled: true}}},
		Files: []chat.File{{Name: "a.gif", Data: []byte("GIF")}},
	}}}
}

func play(t *testing.T, input string, o Options) string {
	var out bytes.Buffer
	if err := Run(t.Context(), echo{commands.New(app.New(app.Config{}), commands.Config{})}, strings.NewReader(input), &out, o); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestLinesAsPeopleTypeThem(t *testing.T) {
	for input, want := range map[string]string{
		"/grid start 5":                      "got grid start map[size:5] from you in general",
		"\ufeff /Grid  START size: 5\r\n":    "got grid start map[size:5]",
		"/grid start 5 together 10 classic":  "map[minutes:10 mode:together rules:classic size:5]",
		"/move 4 to 1, 6-9":                  "map[moves:4 to 1, 6-9]",
		"/puzzle grid:free:x_o mode:race":    "map[mode:race which:grid:free:x_o]",
		"/settings timezone:New York hour:9": "map[hour:9 timezone:New York]",
		"/stats @Ann":                        "map[player:ann]",
		"/as Ann\n/in dm\nc2":                "got move map[moves:c2] from ann in dm-ann",
		"/board\nC2":                         "got down",
		"/board\nshow answer":                "got show",
		"/board\n/board\n#1 c2":              "got down",
		"/board\nundo":                       "Undo is greyed out",
		"/board\n/in other\n#1":              `you see no message "#1" here`,
		"/grid":                              "try /grid start size [rules] [mode] [minutes]",
		"/move":                              "moves is missing",
		"/stop now":                          `no place for "now"`,
		"/dance":                             `there is no command "/dance"`,
		"/as {x}":                            "A name is up to 20 letters",
		"/settings post:maybe":               "true or false",
	} {
		if got := play(t, input, Options{}); !strings.Contains(got, want) {
			t.Errorf("%q: want %q in:\n%s", input, want, got)
		}
	}
}

func TestQuitStopsReading(t *testing.T) {
	if got := play(t, "/quit\n/board\n", Options{}); strings.Contains(got, "got") {
		t.Error(got)
	}
}

func TestAttachmentsAreSaved(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "files")
	out := play(t, "/board", Options{FileDir: dir})
	saved, _ := filepath.Glob(filepath.Join(dir, "*a.gif"))
	if len(saved) != 1 || !strings.Contains(out, saved[0]) {
		t.Fatalf("saved %v, and said:\n%s", saved, out)
	}
	if data, err := os.ReadFile(saved[0]); err != nil || string(data) != "GIF" {
		t.Errorf("the file holds %q, %v", data, err)
	}
}

func TestMarkupBecomesText(t *testing.T) {
	got := plain(words.English(), "**<@ann>** in <#games> <t:300:R> ||c2|| \\*\\* `x_o`\n```\n** ||\n```\n-# small", time.Unix(0, 0))
	if want := "@ann in #games in 5 minutes c2 ** x_o\n\n** ||\n\nsmall"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
