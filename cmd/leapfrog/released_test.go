package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"leapfrog/commands"
	"leapfrog/internal/app"
	"leapfrog/internal/chat"
	"leapfrog/internal/config"
	"leapfrog/internal/fakediscord"
	"leapfrog/internal/store/storetest"
	"leapfrog/internal/testkit"
)

// These tests hold what the last release offered to players, operators and
// scripts. More may be added, but nothing taken away or narrowed.

var recordRelease = flag.Bool("record-release", false, "rewrite testdata/released from this source; only when making a release")

// A releaseRecord is a file of testdata/released, with one fact on each line.
type releaseRecord string

// releasedIn must be called before the test changes directory.
func releasedIn(t *testing.T, name string) releaseRecord {
	t.Helper()
	path, err := filepath.Abs(filepath.Join("testdata", "released", name))
	if err != nil {
		t.Fatal(err)
	}
	return releaseRecord(path)
}

// facts returns the record's lines. Under -record-release they become today's.
func (r releaseRecord) facts(t *testing.T, today []string) []string {
	t.Helper()
	if *recordRelease {
		writeFile(t, string(r), strings.Join(slices.Compact(slices.Sorted(slices.Values(today))), "\n")+"\n")
	}
	text, err := os.ReadFile(string(r))
	if err != nil {
		t.Fatal(err)
	}
	return strings.FieldsFunc(string(text), func(c rune) bool { return c == '\n' || c == '\r' })
}

// check returns an error that lists the facts that are no longer among today's.
func (r releaseRecord) check(t *testing.T, today []string) error {
	t.Helper()
	lost := slices.DeleteFunc(r.facts(t, today), func(fact string) bool { return slices.Contains(today, fact) })
	if len(lost) > 0 {
		return fmt.Errorf("the release had these, and this source does not:\n%s", strings.Join(lost, "\n"))
	}
	return nil
}

// A slashShape is what a slash command takes, without its wording.
type slashShape struct {
	Name        string
	ManagerOnly bool          `json:",omitzero"`
	Options     []optionShape `json:",omitzero"`
}

type optionShape struct {
	Name, Type             string
	Required, Autocomplete bool     `json:",omitzero"`
	Choices                []string `json:",omitzero"`
	Min, Max, MaxLength    int      `json:",omitzero"`
}

func slashShapes(parent slashShape, cmds []chat.Command) []slashShape {
	types := map[chat.OptionType]string{chat.String: "string", chat.Integer: "integer", chat.Boolean: "boolean", chat.User: "user", chat.Channel: "channel"}
	var shapes []slashShape
	for _, c := range cmds {
		shape := slashShape{Name: strings.TrimSpace(parent.Name + " " + c.Name), ManagerOnly: parent.ManagerOnly || c.ManagerOnly}
		for _, o := range c.Options {
			option := optionShape{Name: o.Name, Type: types[o.Type], Required: o.Required, Autocomplete: o.Autocomplete, Min: o.Min, Max: o.Max, MaxLength: o.MaxLength}
			for _, choice := range o.Choices {
				option.Choices = append(option.Choices, choice.Value)
			}
			shape.Options = append(shape.Options, option)
		}
		if len(c.Subcommands) == 0 {
			shapes = append(shapes, shape)
		}
		shapes = append(shapes, slashShapes(shape, c.Subcommands)...)
	}
	return shapes
}

// narrowing lists what the released command took, and today's would refuse.
func (was slashShape) narrowing(now slashShape) (faults []string) {
	if now.ManagerOnly && !was.ManagerOnly {
		faults = append(faults, "is now for managers only")
	}
	for i, old := range was.Options {
		// The terminal takes options without their names, in order.
		if i >= len(now.Options) || now.Options[i].Name != old.Name {
			return append(faults, fmt.Sprintf("no longer has %s as option %d; add new options last", old.Name, i+1))
		}
		if old.narrowedBy(now.Options[i]) {
			faults = append(faults, fmt.Sprintf("took %+v, and now takes only %+v", old, now.Options[i]))
		}
	}
	for _, added := range now.Options[len(was.Options):] {
		if added.Required {
			faults = append(faults, "now requires "+added.Name)
		}
	}
	return faults
}

func (was optionShape) narrowedBy(now optionShape) bool {
	dropped := func(choice string) bool { return !slices.Contains(now.Choices, choice) }
	return now.Type != was.Type ||
		now.Required && !was.Required ||
		was.Autocomplete && !now.Autocomplete ||
		now.Choices != nil && (was.Choices == nil || slices.ContainsFunc(was.Choices, dropped)) ||
		now.Max != 0 && (was.Max == 0 || now.Max < was.Max || now.Min > was.Min) ||
		now.MaxLength != 0 && (was.MaxLength == 0 || now.MaxLength < was.MaxLength)
}

func TestReleasedSlashCommands(t *testing.T) {
	today := map[string]slashShape{}
	var lines []string
	for _, shape := range slashShapes(slashShape{}, commands.New(app.New(app.Config{}), commands.Config{}).Commands()) {
		line, err := json.Marshal(shape)
		if err != nil {
			t.Fatal(err)
		}
		today[shape.Name], lines = shape, append(lines, string(line))
	}
	for _, line := range releasedIn(t, "slash.jsonl").facts(t, lines) {
		var was slashShape
		if err := json.Unmarshal([]byte(line), &was); err != nil {
			t.Fatal(err)
		}
		now, ok := today[was.Name]
		if !ok {
			t.Errorf("/%s is gone", was.Name)
			continue
		}
		for _, fault := range was.narrowing(now) {
			t.Errorf("/%s %s", was.Name, fault)
		}
	}
}

func TestReleasedShapesTellNarrowingFromWidening(t *testing.T) {
	shape := func() slashShape {
		return slashShape{Options: []optionShape{
			{Name: "size", Type: "integer", Min: 3, Max: 9},
			{Name: "mode", Type: "string", Choices: []string{"a", "b"}},
			{Name: "name", Type: "string", MaxLength: 10, Autocomplete: true},
		}}
	}
	narrower := []func(*slashShape){
		func(s *slashShape) { s.ManagerOnly = true },
		func(s *slashShape) { s.Options = s.Options[:2] },
		func(s *slashShape) { slices.Reverse(s.Options) },
		func(s *slashShape) { s.Options = append(s.Options, optionShape{Required: true}) },
		func(s *slashShape) { s.Options[0].Type = "string" },
		func(s *slashShape) { s.Options[0].Required = true },
		func(s *slashShape) { s.Options[0].Min++ },
		func(s *slashShape) { s.Options[0].Max-- },
		func(s *slashShape) { s.Options[0].Choices = []string{"3"} },
		func(s *slashShape) { s.Options[1].Choices[1] = "c" },
		func(s *slashShape) { s.Options[1].MaxLength = 1 },
		func(s *slashShape) { s.Options[2].MaxLength-- },
		func(s *slashShape) { s.Options[2].Autocomplete = false },
	}
	wider := []func(*slashShape){
		func(s *slashShape) { s.Options = append(s.Options, optionShape{Name: "new"}) },
		func(s *slashShape) { s.Options[0].Min, s.Options[0].Max = 1, 11 },
		func(s *slashShape) { s.Options[0].Max, s.Options[1].Choices, s.Options[2].MaxLength = 0, nil, 0 },
		func(s *slashShape) { s.Options[1].Choices = []string{"c", "b", "a"} },
	}
	for i, change := range slices.Concat(narrower, wider) {
		now := shape()
		change(&now)
		if faults := shape().narrowing(now); (faults != nil) != (i < len(narrower)) {
			t.Errorf("%+v gives %q", now, faults)
		}
	}
}

func commandLineFacts(cmd *cobra.Command) []string {
	facts := []string{cmd.CommandPath()}
	describe := func(f *pflag.Flag) {
		facts = append(facts, fmt.Sprintf("%s --%s: %s, by default %q", cmd.CommandPath(), f.Name, f.Value.Type(), f.DefValue))
		if f.Shorthand != "" {
			facts = append(facts, fmt.Sprintf("%s -%s: --%s", cmd.CommandPath(), f.Shorthand, f.Name))
		}
		if f.Annotations[cobra.BashCompOneRequiredFlag] != nil {
			facts[0] += " --" + f.Name
		}
	}
	cmd.LocalFlags().VisitAll(describe)
	cmd.InheritedFlags().VisitAll(describe)
	for _, sub := range cmd.Commands() {
		facts = append(facts, commandLineFacts(sub)...)
	}
	return facts
}

func TestReleasedCommandLine(t *testing.T) {
	if err := releasedIn(t, "flags.txt").check(t, commandLineFacts(rootCommand())); err != nil {
		t.Error(err)
	}
}

func TestReleasedAnswers(t *testing.T) {
	var today []string
	for _, line := range []string{
		"solve grid 3 --json",
		"solve grid 3 --method direct --json",
		"solve grid 5 --method rotation --json",
		"solve coins 6 --json",
		"solve coins 8 --method all --json",
		"solve --from - --json",
		"solve grid 4",
		"check coins 8 5-2 3-7 4-1 6-8",
		"check coins 8 5-2",
		"check coins 8 1-2",
		"check coins 8",
	} {
		var out strings.Builder
		status := run(t.Context(), strings.Fields(line), strings.NewReader("no position\n"), &out, io.Discard)
		today = append(today, fmt.Sprintf("%s: exits %d", line, status))
		if !strings.HasSuffix(line, "--json") {
			continue
		}
		var fields map[string]json.RawMessage
		if err := json.Unmarshal([]byte(out.String()), &fields); err != nil {
			t.Fatalf("%s: %v in %s", line, err, out.String())
		}
		for name, value := range fields {
			today = append(today, fmt.Sprintf("%s: %s is %s", line, name, jsonShape(name, string(value))))
		}
	}
	if err := releasedIn(t, "answers.txt").check(t, today); err != nil {
		t.Error(err)
	}
}

// jsonShape keeps of a value what a script may rely on: its type, or the whole
// of a status or a boolean.
func jsonShape(name, value string) string {
	switch {
	case name == "status", value == "true", value == "false", value == "null", value == "[]":
		return value
	case value[0] == '[':
		return "a list, each " + jsonShape("", value[1:])
	case value[0] == '{':
		return "an object"
	case value[0] == '"':
		return "a string"
	}
	return "a number"
}

func TestReleasedSettings(t *testing.T) {
	install(t)
	shards := []string{"DISCORD_SHARD_COUNT=8", "REDIS_URL=redis://localhost"}
	for _, s := range []struct {
		name, values string // the first value is not the default
		needs        []string
	}{
		{"DISCORD_TOKEN", "a.b.c", nil},
		{"DISCORD_GUILD_ID", "123456789012345678", nil},
		{"DISCORD_API_URL", "http://localhost:8081 https://localhost/", nil},
		{"DISCORD_PUBLIC_KEY", strings.Repeat("aF", 32), []string{"LEAPFROG_HTTP_ADDR=8080"}},
		{"DISCORD_SHARD_COUNT", "65536 1", nil},
		{"DISCORD_SHARDS", "0-3,7 0", shards},
		{"REDIS_URL", "redis://localhost rediss://name:word@localhost:6380/2", nil},
		{"REDIS_MODE", "cluster standalone", []string{"REDIS_URL=redis://localhost"}},
		{"REDIS_MODE", "sentinel", []string{"REDIS_URL=redis://localhost:26379?master_name=main"}},
		{"LEAPFROG_DATA_DIR", "data", nil},
		{"LEAPFROG_HTTP_ADDR", "127.0.0.1:8080 :8080 8080", nil},
		{"LEAPFROG_ADOPT_STORE", "123456789012345678 unbound", nil},
		{"LEAPFROG_KEEP_MOVES_DAYS", "365 0", nil},
		{"LEAPFROG_LOG_LEVEL", "debug info warn warning ERROR", nil},
		{"LEAPFROG_LOG_FORMAT", "json text", nil},
		{"LEAPFROG_SOLVER_WORKERS", "1024 1", nil},
		{"LEAPFROG_SOLVER_MEMORY_MB", "128 1048576", nil},
	} {
		load := func(value string) (config.Config, error) {
			writeFile(t, ".env", strings.Join(s.needs, "\n")+"\n"+s.name+"="+value)
			return config.Load("", nil)
		}
		unset, _ := load("") // what it needs may be wrong without it
		for i, value := range strings.Fields(s.values) {
			cfg, err := load(value)
			if err != nil || len(cfg.Warnings) > 0 {
				t.Errorf("%s=%s gives %v %q", s.name, value, err, cfg.Warnings)
			}
			if i == 0 && reflect.DeepEqual(cfg, unset) {
				t.Errorf("%s=%s changes nothing", s.name, value)
			}
		}
	}
}

func (s *served) ask(t *testing.T, method, path string) (status int, body string) {
	t.Helper()
	req, err := http.NewRequestWithContext(t.Context(), method, s.at(path), nil)
	if err != nil {
		t.Fatal(err)
	}
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		t.Fatal(err)
	}
	defer resp.Body.Close()
	text, err := io.ReadAll(resp.Body)
	if err != nil {
		t.Fatal(err)
	}
	return resp.StatusCode, string(text)
}

func TestReleasedRoutes(t *testing.T) {
	record, d := releasedIn(t, "routes.txt"), fakediscord.New(t, fakediscord.Config{})
	s := startServing(t, d, "DISCORD_PUBLIC_KEY="+d.PublicKey)
	var today []string
	for _, route := range []string{"GET /healthz", "GET /readyz", "GET /metrics", "POST /interactions"} {
		method, path, _ := strings.Cut(route, " ")
		status, _ := s.ask(t, method, path)
		today = append(today, fmt.Sprintf("%s: %d", route, status))
	}
	if err := record.check(t, today); err != nil {
		t.Error(err)
	}
}

func metricFacts(page string) (facts []string) {
	for _, m := range regexp.MustCompile(`(?m)^# TYPE (leapfrog_\w+) (\w+)`).FindAllStringSubmatch(page, -1) {
		facts = append(facts, m[1]+" is a "+m[2])
	}
	label := regexp.MustCompile(`(\w+)="`)
	for _, m := range regexp.MustCompile(`(?m)^(leapfrog_\w+)\{(.*)\}`).FindAllStringSubmatch(page, -1) {
		for _, name := range label.FindAllStringSubmatch(m[2], -1) {
			facts = append(facts, m[1]+" has the label "+name[1])
		}
	}
	return facts
}

func TestReleasedMetrics(t *testing.T) {
	testkit.Slow(t)
	record, d := releasedIn(t, "metrics.txt"), fakediscord.New(t, fakediscord.Config{})
	s := startServing(t, d)
	// A counter shows only once it has counted, and a move leaves a job.
	ann := d.User("ann").In(d.Server().Channel())
	ann.Type("/grid start 3")
	ann.Type("/move b1")
	s.await(t, "/metrics", http.StatusOK, "leapfrog_jobs_total")
	storetest.Eventually(t, "the released metrics", func() error {
		_, page := s.ask(t, http.MethodGet, "/metrics")
		return record.check(t, metricFacts(page))
	})
}
