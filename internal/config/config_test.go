package config

import (
	"bytes"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"leapfrog/internal/store/redis"
)

const (
	token    = "hunter2.not-a.real_token"
	redisURL = "redis://:hunter2$SWORD1$x@db:6379"
	plain    = "DISCORD_TOKEN=" + token + "\nREDIS_URL=" + redisURL + "\n"
)

type env map[string]string

func (e env) get(name string) string { return e[name] }

func (e env) list() (environ []string) {
	for name, value := range e {
		environ = append(environ, name+"="+value)
	}
	return environ
}

func load(t *testing.T, file string, e env) (Config, error) {
	t.Helper()
	t.Chdir(t.TempDir())
	if err := os.WriteFile(".env", []byte(file), 0o600); err != nil {
		t.Fatal(err)
	}
	return Load("", e.list())
}

func encode(e encoding.Encoding, text string) string {
	out, err := e.NewEncoder().String(text)
	if err != nil {
		panic(err)
	}
	return out
}

func spell(format string) string {
	return fmt.Sprintf(format, "DISCORD_TOKEN", token) + "\n" + fmt.Sprintf(format, "REDIS_URL", redisURL)
}

// savedForms all mean the same as plain.
var savedForms = map[string]string{
	"plain":           plain,
	"BOM":             "\ufeff# settings\n" + plain,
	"UTF-16":          encode(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), spell("%s=“%s”\r")),
	"UTF-16BE":        encode(unicode.UTF16(unicode.BigEndian, unicode.UseBOM), plain),
	"CRLF":            strings.ReplaceAll(plain, "\n", "\r\n"),
	"CR":              strings.ReplaceAll(plain, "\n", "\r"),
	"double quotes":   spell(`%s="%s"`),
	"single quotes":   spell(`%s='%s'`),
	"curly quotes":    spell(`%s=“%s” # the “real” one`),
	"curly singles":   spell(`%s=‘%s’`),
	"half curly":      spell(`%s="%s”`),
	"German quotes":   spell(`%s=„%s“`),
	"export":          spell("export %s=%s"),
	"cmd":             spell("SET %s=%s"),
	"PowerShell":      spell(`$env:%s = "%s"`),
	"YAML":            spell("%s: %s"),
	"spaces":          spell(" \t%s\u00a0 = \u00a0%s \t\n"),
	"space in quotes": spell(`%s=" %s "`),
	"comments":        spell("%s=%s # it's ${mine} # really"),
	"quoted, comment": spell(`%s="%s" # "mine"`),
	"invisible":       spell("%s=\u200b%s\u200e"),
	"escaped dollar":  strings.ReplaceAll(plain, "$", `\$`),
	"lower-case name": strings.Replace(plain, "DISCORD_TOKEN", "discord_token", 1),
	"Bot prefix":      strings.Replace(plain, "=", "=Bot ", 1),
	"repeated":        plain + plain + "DISCORD_TOKEN= # fill me\nREDIS_URL=''",
	"other programs":  "MY-KEY=${X}\nPEM=\"first\nsecond line\nlast\"\nNOTE='unclosed\n" + plain,
}

func TestFileAsSaved(t *testing.T) {
	want := Config{Token: token, Redis: redis.Config{URL: redisURL}, File: ".env"}
	for name, file := range savedForms {
		got, err := load(t, file, nil)
		if diff := cmp.Diff(want, got); err != nil || diff != "" {
			t.Errorf("%s: %v\n%s", name, err, diff)
		}
	}
}

func TestValuesStayWhole(t *testing.T) {
	for raw, want := range map[string]string{
		`C:\new\tmp`: `C:\new\tmp`, `"C:\new\tmp\"`: `C:\new\tmp\`, `'C:\x\'`: `C:\x\`, `\\host\share`: `\\host\share`,
		`a#b`: `a#b`, `#a`: `#a`, `"a # b"`: `a # b`, `“a # b”`: `a # b`, `a=b:c`: `a=b:c`, `/Ann's files`: `/Ann's files`,
		`‘Ann’s files’`: `Ann’s files`, `"Ann’s “files”"`: `Ann’s “files”`, `'${HOME}'`: `${HOME}`, `a$$b$(c)$`: `a$$b$(c)$`,
	} {
		if c, err := load(t, "LEAPFROG_DATA_DIR="+raw, nil); err != nil || c.DataDir != want {
			t.Errorf("%s: got %q, %v; want %q", raw, c.DataDir, err, want)
		}
	}
}

var mistakes = map[string]string{
	"\n" + token:                                         ".env line 2: expected NAME=value",
	redisURL:                                             "line 1: expected NAME=value",
	"DISCORD_TOKEN=\n" + token:                           "line 2: expected NAME=value",
	"DISCORD_TOKEN=\"" + token + "\nA=\"b\"":             "line 1: DISCORD_TOKEN has a quote that is never closed",
	"DISCORD_TOKEN=“" + token:                            "never closed",
	`DISCORD_TOKEN="a"hunter2`:                           "text after its closing quote",
	`DISCORD_TOKEN="a" B=hunter2`:                        "text after its closing quote",
	`DISCORD_TOKEN="a" V=hunter2`:                        "text after its closing quote",
	`DISCORD_TOKEN="a # ${hunter2}"`:                     "seems to use a variable",
	"DISCORD_TOKEN=hunter2\x1b[A":                        "control character",
	plain + "DISCORD_TOKEN=other":                        "line 3: DISCORD_TOKEN has another value on line 1",
	"REDIS_URL=redis://:${hunter2}@db":                   "line 1: REDIS_URL seems to use a variable",
	"PW=hunter2\nREDIS_URL=redis://:$PW@db":              "line 2: REDIS_URL seems to use a variable",
	"LEAPFROG_DATA_DIR=$HOME/games":                      "seems to use a variable",
	"REDIS_URL=redis://:hunter2/@db":                     "line 1: REDIS_URL is not valid: the URL is malformed",
	"LEAPFROG_ACCEPT_DATA_LOSS=hunter2":                  "true or false",
	"LEAPFROG_HTTP_ADDR=80\nLEAPFROG_METRICS_ADDR=:80":   "a port of its own",
	"REDIS_URL=db:6379":                                  "must start with redis://",
	"REDIS_MODE=cluster":                                 "REDIS_MODE needs REDIS_URL",
	plain + "REDIS_MODE=sentinel":                        "master_name",
	"REDIS_MODE=hunter2":                                 "line 1: REDIS_MODE must be standalone, sentinel or cluster",
	"DISCORD_GUILD_ID=hunter2":                           "Copy Server ID",
	"DISCORD_API_URL=http://a:hunter2@proxy":             "only a scheme and a host",
	"DISCORD_API_URL=http://proxy/api/v10":               "only a scheme and a host",
	"DISCORD_PUBLIC_KEY=" + token:                        "64 hex digits",
	"DISCORD_PUBLIC_KEY=" + strings.Repeat("ab", 32):     "needs LEAPFROG_HTTP_ADDR",
	"DISCORD_SHARDS=3-1":                                 "as in 0-3,7",
	"DISCORD_SHARDS=0-99999999999":                       "as in 0-3,7",
	"DISCORD_SHARDS=0-4\nDISCORD_SHARD_COUNT=4":          "above its highest shard",
	"DISCORD_SHARDS=0\nDISCORD_SHARD_COUNT=4":            "need REDIS_URL",
	"LEAPFROG_HTTP_ADDR=http://hunter2:80":               "a host and port",
	"LEAPFROG_PUBLIC_URL=http://hunter2.example":         "must be https",
	"LEAPFROG_PUBLIC_URL=https://me:hunter2@example.com": "with no user",
	"LEAPFROG_PUBLIC_URL=http://localhost:8080":          "needs LEAPFROG_HTTP_ADDR",
	"LEAPFROG_KEEP_MOVES_DAYS=-1":                        "a whole number from 0",
	"LEAPFROG_ADOPT_STORE=hunter2":                       "the id of the application",
	"LEAPFROG_SOLVER_MEMORY_MB=1":                        "a whole number from 128",
	"LEAPFROG_LOG_LEVEL=x\nLEAPFROG_LOG_FORMAT=y":        "or error\n.env line 2: LEAPFROG_LOG_FORMAT must be text or json",
}

func TestNoEncodingIsGuessed(t *testing.T) {
	bare := encode(unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), plain)
	for file, line := range map[string]string{bare: "1", "A=b\n" + bare: "2", plain + encode(charmap.Windows1252, "LEAPFROG_DATA_DIR=é"): "3"} {
		if _, err := load(t, file, nil); err == nil || err.Error() != ".env line "+line+": the text is not UTF-8; save the file as UTF-8" {
			t.Errorf("%q: got %v", file, err)
		}
	}
}

func TestMistakesAreNamed(t *testing.T) {
	for file, want := range mistakes {
		_, err := load(t, file, env{"HOME": "/home/ann"})
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%q: got %v; want %q, and no secret", file, err, want)
		}
	}
	if _, err := load(t, strings.Repeat("#", maxFileSize+1), nil); err == nil || !strings.Contains(err.Error(), "1 MB") {
		t.Errorf("a huge file: got %v", err)
	}
}

func TestEverySetting(t *testing.T) {
	got, err := load(t, "DISCORD_TOKEN=loses\nDISCORD_GUILD_ID=42\nDISCORD_BOT_TOKEN=hunter2", env{
		"DISCORD_TOKEN": `"bot ` + token + "\"\r", "DISCORD_GUILD_ID": "", "DISCORD_API_URL": "http://proxy:1/",
		"DISCORD_SHARD_COUNT": "8", "DISCORD_SHARDS": "7, 0–2,1", "REDIS_URL": redisURL, "REDIS_MODE": "Cluster",
		"LEAPFROG_DATA_DIR": "data", "LEAPFROG_HTTP_ADDR": "8080", "LEAPFROG_LOG_LEVEL": "WARN", "LEAPFROG_LOG_FORMAT": "json",
		"LEAPFROG_SOLVER_WORKERS": "3", "LEAPFROG_SOLVER_MEMORY_MB": "256", "LEAPFROG_KEEP_MOVES_DAYS": "90", "LEAPFROG_ADOPT_STORE": "Unbound",
		"LEAPFROG_METRICS_ADDR": "9090", "LEAPFROG_ACCEPT_DATA_LOSS": "True", "LEAPFROG_PUBLIC_URL": "example.com/play",
	})
	want := Config{
		Token: token, GuildID: "42", APIURL: "http://proxy:1", ShardCount: 8, Shards: []int{0, 1, 2, 7},
		Redis: redis.Config{URL: redisURL, Mode: redis.Cluster}, DataDir: "data", HTTPAddr: ":8080",
		LogLevel: slog.LevelWarn, LogJSON: true, SolverWorkers: 3, SolverMemory: 256 << 20, File: ".env",
		KeepMoves: 90 * 24 * time.Hour, AdoptStore: Unbound, MetricsAddr: "127.0.0.1:9090", AcceptDataLoss: true, PublicURL: "https://example.com/play/",
		Warnings: []string{".env line 3: DISCORD_BOT_TOKEN is not one of Leapfrog's settings, and is ignored"},
	}
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Fatalf("%v\n%s", err, diff)
	}

	var out bytes.Buffer
	fmt.Fprintf(&out, "%v %+v", got, got)
	slog.New(slog.NewJSONHandler(&out, nil)).Info("", "config", got, "token", got.Token, "redis", got.Redis)
	if strings.Contains(out.String(), "hunter2") {
		t.Errorf("a secret was printed: %s", &out)
	}
}

func TestNoFile(t *testing.T) {
	t.Chdir(t.TempDir())
	if _, err := Load("named.env", nil); err == nil {
		t.Error("a file that was asked for may not be missing")
	}
	if err := os.Mkdir(".env", 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(".env.txt", nil, 0o600); err != nil {
		t.Fatal(err)
	}
	got, err := Load("", nil)
	if diff := cmp.Diff(Config{Warnings: []string{".env.txt is not read; rename it to .env"}}, got); err != nil || diff != "" {
		t.Errorf("%v\n%s", err, diff)
	}
}

func TestCheckToken(t *testing.T) {
	for pasted, want := range map[Secret]string{
		"":                                "is not set",
		Secret(strings.Repeat("0f", 32)):  "public key",
		Secret(strings.Repeat("aZ_-", 8)): "client secret",
		"123456789012345678":              "application's id",
		"<" + token + ">":                 "a character that no token has",
	} {
		err := Config{Token: pasted}.CheckToken()
		if err == nil || !strings.Contains(err.Error(), want) || pasted != "" && strings.Contains(err.Error(), string(pasted)) {
			t.Errorf("got %v; want %q, and no secret", err, want)
		}
	}
	if err := (Config{Token: token}).CheckToken(); err != nil {
		t.Error(err)
	}
}

func TestDataDir(t *testing.T) {
	home := env{"HOME": "/h"}
	for _, tc := range []struct {
		set, goos string
		env       env
		want      string
	}{
		{"", "linux", home, "/h/.local/share/leapfrog"},
		{"", "linux", env{"HOME": "/h", "XDG_DATA_HOME": "/x"}, "/x/leapfrog"},
		{"", "darwin", home, "/h/Library/Application Support/leapfrog"},
		{"", "windows", env{"LOCALAPPDATA": "/l"}, "/l/leapfrog"},
		{"~/games", "linux", home, "/h/games"},
		{"", "linux", nil, ""},
	} {
		if got := filepath.ToSlash(dataDir(tc.set, tc.goos, tc.env.get)); got != tc.want {
			t.Errorf("%+v: got %q", tc, got)
		}
	}
}

func TestEverySettingIsDocumented(t *testing.T) {
	for _, path := range []string{"../../docs/settings.md", "../../.env.example"} {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, s := range settings {
			if !bytes.Contains(data, []byte(s.name)) {
				t.Errorf("%s lacks %s", path, s.name)
			}
		}
		if filepath.Ext(path) == ".example" {
			uncommented := regexp.MustCompile(`(?m)^#([A-Z])`).ReplaceAll(data, []byte("$1"))
			f, err := parseFile(path, uncommented, env{}.get)
			if err != nil || len(f.warnings) > 0 {
				t.Fatalf("%v %v", err, f)
			}
			for _, s := range settings {
				if e, ok := f.entries[s.name]; ok && s.set(&Config{}, e.value) != nil {
					t.Errorf("the example for %s is not valid", s.name)
				}
			}
		}
	}
}

// No file panics the reader or gets a secret quoted, and a value that was read
// comes back the same from single quotes.
func FuzzEnvFile(f *testing.F) {
	for _, file := range savedForms {
		f.Add([]byte(file))
	}
	for file := range mistakes {
		f.Add([]byte(file))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		file, err := parseFile(".env", data, env{}.get)
		said := fmt.Sprint(err)
		if err == nil {
			said = fmt.Sprint(file.warnings)
			for _, s := range settings {
				value := file.entries[s.name].value
				var c Config
				said += fmt.Sprint(s.set(&c, value), c.checkTogether(), c.CheckToken())
				if again, err := parseValue("'"+value+"'", nil); !strings.Contains(value, "'") && (err != nil || again != value) {
					t.Errorf("%q came back as %q, %v", value, again, err)
				}
			}
		}
		if strings.Contains(said, "hunter2") {
			t.Errorf("a secret was quoted: %s", said)
		}
	})
}
