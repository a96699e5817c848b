// Package config reads the settings from the environment and from a .env file.
// A secret can be pasted into any setting, so no error or warning quotes its value.
package config

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"leapfrog/internal/store/redis"
)

// Config holds the settings. The zero value of each is its default.
type Config struct {
	Token      Secret // without "Bot "
	GuildID    string
	APIURL     string
	PublicKey  string
	ShardCount int
	Shards     []int

	Redis   redis.Config // no URL means the embedded store
	DataDir string       // empty only if the user has no home
	// FileRisk says why games must not go in the embedded file, and the cure. It
	// is nil once the operator has named a store.
	FileRisk error
	// AcceptDataLoss lets the bot use a Redis that is set up to lose data.
	AcceptDataLoss bool
	// AdoptStore is the application whose store this one may take over: an id,
	// [Unbound] or [store.UnreadableApplication].
	AdoptStore string
	KeepMoves  time.Duration // 0 for ever

	HTTPAddr    string
	PublicURL   string // where players reach HTTPAddr, ending in a slash; empty for no page
	MetricsAddr string
	LogLevel    slog.Level
	LogJSON     bool

	SolverWorkers int
	SolverMemory  int64 // bytes

	File     string   // the file that was read, if any
	Warnings []string // about lines of it that were ignored
	Hints    []string // about what a hosting service seems to expect of the bot
}

// Unbound stands for the application of a store that names none.
const Unbound = "unbound"

// A Secret is a string that hides when it is printed or logged.
type Secret string

func (Secret) String() string { return "[secret]" }

// MarshalText hides the secret from JSON.
func (s Secret) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// Load reads the settings. A variable of the environment, given as [os.Environ]
// does, wins over the file unless it is empty. With no file named, it reads .env
// if there is one. The error lists every setting that is wrong.
func Load(file string, environ []string) (Config, error) {
	vars := variables(environ)
	getenv := func(name string) string { return vars[name] }
	env, err := readFile(file, getenv)
	if err != nil {
		return Config{}, err
	}
	c := Config{File: env.path, Warnings: env.warnings}
	var errs []error
	for _, s := range settings {
		value, where := vars[s.name], ""
		if entry, ok := env.entries[s.name]; ok && value == "" {
			value, where = entry.value, env.place(entry.line)+": "
		}
		if value == "" {
			continue
		}
		if err := s.set(&c, value); err != nil {
			errs = append(errs, fmt.Errorf("%s%s %w", where, s.name, err))
		}
	}
	if len(errs) > 0 {
		return Config{}, errors.Join(errs...)
	}
	maps.Copy(env.others, vars)
	if c.Redis.URL == "" && c.DataDir == "" {
		c.FileRisk = fileRisk(env.others)
	}
	c.DataDir = dataDir(cmp.Or(c.DataDir, vars[imageDataDir]), runtime.GOOS, getenv)
	if err := c.checkTogether(); err != nil {
		return Config{}, err
	}
	if isPort(vars["PORT"]) && c.HTTPAddr == "" {
		c.Hints = []string{"PORT is set, but Leapfrog opens no port unless told to. If this host waits for one, set LEAPFROG_HTTP_ADDR=:" + vars["PORT"]}
	}
	return c, nil
}

// variables returns those of an environment that are not empty.
func variables(environ []string) map[string]string {
	vars := map[string]string{}
	for _, variable := range environ {
		name, value, _ := strings.Cut(variable, "=")
		if runtime.GOOS == "windows" { // where a name has no case
			name = strings.ToUpper(name)
		}
		if value = unquote(value); value != "" {
			vars[name] = value
		}
	}
	return vars
}

// checkTogether finds settings that contradict each other.
func (c Config) checkTogether() error {
	var errs []error
	refuse := func(wrong bool, why string) {
		if wrong {
			errs = append(errs, errors.New(why))
		}
	}
	refuse(c.PublicKey != "" && c.HTTPAddr == "",
		"DISCORD_PUBLIC_KEY turns the gateway off, so it needs LEAPFROG_HTTP_ADDR; to use the gateway, remove the key")
	refuse(c.PublicURL != "" && c.HTTPAddr == "", "LEAPFROG_PUBLIC_URL needs LEAPFROG_HTTP_ADDR, where the page is served")
	refuse(c.MetricsAddr != "" && c.MetricsAddr == c.HTTPAddr && !strings.HasSuffix(c.HTTPAddr, ":0"),
		"LEAPFROG_METRICS_ADDR needs a port of its own, as that of LEAPFROG_HTTP_ADDR may be public")
	refuse(c.PublicKey != "" && c.ShardCount > 0,
		"DISCORD_PUBLIC_KEY turns the gateway off, so it cannot go with DISCORD_SHARD_COUNT")
	refuse(len(c.Shards) > 0 && c.Shards[len(c.Shards)-1] >= c.ShardCount,
		"DISCORD_SHARDS needs a DISCORD_SHARD_COUNT above its highest shard; shards count from 0")
	refuse(len(c.Shards) > 0 && len(c.Shards) < c.ShardCount && c.Redis.URL == "",
		"DISCORD_SHARDS leaves shards to other processes, which need REDIS_URL to share their data")
	refuse(c.Redis.URL == "" && cmp.Or(c.Redis.Mode, redis.Standalone) != redis.Standalone, "REDIS_MODE needs REDIS_URL")
	return errors.Join(errs...)
}

// dataDir expands a leading ~, and falls back on the user's data directory.
func dataDir(set, goos string, getenv func(string) string) string {
	under := func(base string, parts ...string) string {
		if base == "" {
			return ""
		}
		return filepath.Join(base, filepath.Join(parts...))
	}
	home := cmp.Or(getenv("HOME"), getenv("USERPROFILE"))
	switch {
	case set == "~" || strings.HasPrefix(set, "~/") || strings.HasPrefix(set, `~\`):
		return under(home, strings.TrimLeft(set[1:], `/\`))
	case set != "":
		return set
	case goos == "windows":
		return under(getenv("LOCALAPPDATA"), "leapfrog")
	case goos == "darwin":
		return under(home, "Library", "Application Support", "leapfrog")
	}
	return under(cmp.Or(getenv("XDG_DATA_HOME"), under(home, ".local", "share")), "leapfrog")
}

// DataFile returns the path of a file in the data directory.
func (c Config) DataFile(name string) (string, error) {
	if c.DataDir == "" {
		return "", errors.New("this user has no home directory; set LEAPFROG_DATA_DIR")
	}
	return filepath.Join(c.DataDir, name), nil
}
