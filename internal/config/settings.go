package config

import (
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"leapfrog/internal/store"
	"leapfrog/internal/store/redis"
)

// A setting stores a value that is not empty. Its error completes a sentence
// that starts with its name.
type setting struct {
	name string
	set  func(c *Config, value string) error
}

const maxShards = 1 << 16

var settings = []setting{
	{"DISCORD_TOKEN", func(c *Config, v string) error {
		c.Token = Secret(botPrefix.ReplaceAllString(v, ""))
		return nil
	}},
	{"DISCORD_GUILD_ID", func(c *Config, v string) error {
		c.GuildID = v
		id, err := strconv.ParseUint(v, 10, 64)
		return must(err == nil && id > 0, "a server's id, all digits: turn on Developer Mode in Discord, then use Copy Server ID")
	}},
	{"DISCORD_API_URL", func(c *Config, v string) error {
		c.APIURL = strings.TrimSuffix(v, "/")
		u, err := url.Parse(c.APIURL)
		ok := err == nil && (u.Scheme == "http" || u.Scheme == "https") && u.Host != "" && strings.EqualFold(c.APIURL, u.Scheme+"://"+u.Host)
		return must(ok, "only a scheme and a host, as in http://localhost:8081")
	}},
	{"DISCORD_PUBLIC_KEY", func(c *Config, v string) error {
		c.PublicKey = v
		return must(publicKey.MatchString(v), "the 64 hex digits under General Information in the developer portal")
	}},
	{"DISCORD_SHARD_COUNT", func(c *Config, v string) (err error) {
		c.ShardCount, err = number(v, 1, maxShards)
		return err
	}},
	{"DISCORD_SHARDS", func(c *Config, v string) (err error) {
		c.Shards, err = shards(v)
		return err
	}},
	{"REDIS_MODE", func(c *Config, v string) error {
		c.Redis.Mode = redis.Mode(strings.ToLower(v))
		return must(slices.Contains([]redis.Mode{redis.Standalone, redis.Sentinel, redis.Cluster}, c.Redis.Mode), "standalone, sentinel or cluster")
	}},
	{"REDIS_URL", func(c *Config, v string) error { // after the mode, which says how to read it
		c.Redis.URL = v
		if err := c.Redis.Check(); err != nil {
			return fmt.Errorf("is not valid: %w", err)
		}
		return nil
	}},
	{"LEAPFROG_DATA_DIR", func(c *Config, v string) error { c.DataDir = v; return nil }},
	{"LEAPFROG_ACCEPT_DATA_LOSS", func(c *Config, v string) error {
		v = strings.ToLower(v)
		c.AcceptDataLoss = v == "true" || v == "yes" || v == "1"
		return must(c.AcceptDataLoss || v == "false" || v == "no" || v == "0", "true or false")
	}},
	{"LEAPFROG_ADOPT_STORE", func(c *Config, v string) error {
		c.AdoptStore = strings.ToLower(v)
		_, err := strconv.ParseUint(v, 10, 64)
		return must(err == nil || c.AdoptStore == Unbound || c.AdoptStore == store.UnreadableApplication,
			`the id of the application that the store belongs to now, or "unbound"; "leapfrog doctor" says which`)
	}},
	{"LEAPFROG_KEEP_MOVES_DAYS", func(c *Config, v string) error {
		days, err := number(v, 0, 36500)
		c.KeepMoves = time.Duration(days) * 24 * time.Hour
		return err
	}},
	{"LEAPFROG_HTTP_ADDR", func(c *Config, v string) (err error) {
		c.HTTPAddr, err = address(v, "")
		return err
	}},
	{"LEAPFROG_PUBLIC_URL", func(c *Config, v string) error {
		if !strings.Contains(v, "://") {
			v = "https://" + v
		}
		u, err := url.Parse(strings.TrimRight(v, "/") + "/")
		if err != nil || u.Hostname() == "" || u.User != nil || strings.ContainsAny(v, "?#") || len(u.String()) > 200 {
			return errors.New("must be an address of at most 200 characters, as in https://example.com/leapfrog, with no user, ? or #")
		}
		c.PublicURL = u.String()
		local := u.Hostname() == "localhost" || net.ParseIP(u.Hostname()).IsLoopback()
		return must(u.Scheme == "https" || u.Scheme == "http" && local, "https, or anyone on the way could read a player's session")
	}},
	{"LEAPFROG_METRICS_ADDR", func(c *Config, v string) (err error) {
		c.MetricsAddr, err = address(v, "127.0.0.1")
		return err
	}},
	{"LEAPFROG_LOG_LEVEL", func(c *Config, v string) error {
		level, ok := map[string]slog.Level{
			"debug": slog.LevelDebug, "info": slog.LevelInfo, "warn": slog.LevelWarn, "warning": slog.LevelWarn, "error": slog.LevelError,
		}[strings.ToLower(v)]
		c.LogLevel = level
		return must(ok, "debug, info, warn or error")
	}},
	{"LEAPFROG_LOG_FORMAT", func(c *Config, v string) error {
		c.LogJSON = strings.EqualFold(v, "json")
		return must(c.LogJSON || strings.EqualFold(v, "text"), "text or json")
	}},
	{"LEAPFROG_SOLVER_WORKERS", func(c *Config, v string) (err error) {
		c.SolverWorkers, err = number(v, 1, 1024)
		return err
	}},
	{"LEAPFROG_SOLVER_MEMORY_MB", func(c *Config, v string) error {
		mb, err := number(v, 128, 1<<20)
		c.SolverMemory = int64(mb) << 20
		return err
	}},
}

func isSetting(name string) bool {
	return slices.ContainsFunc(settings, func(s setting) bool { return s.name == name })
}

func must(ok bool, be string) error {
	if ok {
		return nil
	}
	return errors.New("must be " + be)
}

func number(v string, least, most int) (int, error) {
	n, err := strconv.Atoi(strings.TrimSpace(v))
	return n, must(err == nil && least <= n && n <= most, fmt.Sprintf("a whole number from %d to %d", least, most))
}

// address reads where to listen. A port alone is on the given host.
func address(v, host string) (string, error) {
	if !strings.Contains(v, ":") {
		v = host + ":" + v
	}
	_, port, errAddr := net.SplitHostPort(v)
	_, errPort := strconv.ParseUint(port, 10, 16)
	return v, must(errAddr == nil && errPort == nil, "a host and port, as in 127.0.0.1:8080, or :8080 for every interface")
}

// shards reads numbers and ranges, and returns them sorted.
func shards(v string) ([]int, error) {
	var all []int
	for part := range strings.SplitSeq(strings.NewReplacer("–", "-", "—", "-").Replace(v), ",") {
		from, to, isRange := strings.Cut(part, "-")
		if !isRange {
			to = from
		}
		first, errFirst := number(from, 0, maxShards-1)
		last, errLast := number(to, first, maxShards-1)
		if errFirst != nil || errLast != nil || len(all) > maxShards {
			return nil, errors.New("must be shard numbers and ranges, as in 0-3,7")
		}
		for shard := first; shard <= last; shard++ {
			all = append(all, shard)
		}
	}
	slices.Sort(all)
	return slices.Compact(all), nil
}

// What the developer portal offers to copy.
var (
	botPrefix     = regexp.MustCompile(`^(?i:bot)[\s\p{Zs}]+`)
	tokenLetters  = regexp.MustCompile(`^[\w.-]+$`)
	publicKey     = regexp.MustCompile(`^[[:xdigit:]]{64}$`)
	clientSecret  = regexp.MustCompile(`^[\w-]{32}$`)
	applicationID = regexp.MustCompile(`^\d{17,20}$`)
)

// CheckToken names what was pasted in place of the token. Whether a plausible
// token is valid, only Discord can say.
func (c Config) CheckToken() error {
	var is string
	switch token := string(c.Token); {
	case token == "":
		is = "is not set"
	case publicKey.MatchString(token):
		is = "is the application's public key, not the bot's token"
	case clientSecret.MatchString(token):
		is = "is the OAuth2 client secret, not the bot's token"
	case applicationID.MatchString(token):
		is = "is the application's id, not the bot's token"
	case !tokenLetters.MatchString(token):
		is = "has a character that no token has, such as a space, a quote or a bracket"
	default:
		return nil
	}
	return fmt.Errorf("DISCORD_TOKEN %s.\n%s", is, TokenHelp)
}

// TokenHelp says in two lines how to get a token.
const TokenHelp = `To get one, open https://discord.com/developers/applications, make or pick an application, then Bot > Reset Token.
Save it in a file named .env here, as DISCORD_TOKEN=the-token, and run leapfrog again.`
