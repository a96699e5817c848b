package config

import (
	"cmp"
	"fmt"
	"net"
	"regexp"
	"slices"
	"strconv"
)

// Hosting services announce a Redis under these names, each list best first.
// None is ever used: a guess could put the games in another program's cache.
var (
	redisURLs = []string{
		"REDIS_PRIVATE_URL", "REDIS_TLS_URL", "REDIS_URI", "REDIS_DSN", "REDIS_CONNECTION_STRING", "REDIS_PUBLIC_URL",
		"REDISCLOUD_URL", "REDISTOGO_URL", "UPSTASH_REDIS_URL", "VALKEY_URL", "KV_URL",
	}
	redisHosts     = []string{"REDIS_HOST", "REDISHOST", "REDIS_HOSTNAME", "REDIS_ADDR", "REDIS_ADDRESS", "REDIS_SERVICE_HOST", "VALKEY_HOST"}
	redisPorts     = []string{"REDIS_PORT", "REDISPORT", "REDIS_SERVICE_PORT", "VALKEY_PORT"}
	redisUsers     = []string{"REDIS_USER", "REDISUSER", "REDIS_USERNAME", "VALKEY_USER"}
	redisPasswords = []string{"REDIS_PASSWORD", "REDISPASSWORD", "REDIS_PASS", "VALKEY_PASSWORD"}

	hostName = regexp.MustCompile(`^[\w.:-]{1,253}$`)
)

func isRedisHint(name string) bool {
	return slices.Contains(slices.Concat(redisURLs, redisHosts, redisPorts, redisUsers, redisPasswords), name)
}

// hostingHints names what a host seems to expect and the settings leave undone.
func (c Config) hostingHints(lookup func(string) string) (hints []string) {
	if name, url := redisOffer(lookup); name != "" && c.Redis.URL == "" {
		hints = append(hints, fmt.Sprintf(
			"%s is set but REDIS_URL is not, so games go in the embedded file, which many hosts wipe at each deploy. To use that Redis, set %s",
			name, url))
	}
	if port := lookup("PORT"); isPort(port) && c.HTTPAddr == "" {
		hints = append(hints, "PORT is set, but Leapfrog opens no port unless told to. If this host waits for one, set LEAPFROG_HTTP_ADDR=:"+port)
	}
	return hints
}

// redisOffer returns a variable that tells of a Redis, and the setting that
// would use it. That quotes the host and the port, and nothing else.
func redisOffer(lookup func(string) string) (name, setting string) {
	first := func(names []string) string {
		if i := slices.IndexFunc(names, func(name string) bool { return lookup(name) != "" }); i >= 0 {
			return names[i]
		}
		return ""
	}
	if name := first(redisURLs); name != "" {
		return name, "REDIS_URL to the value of " + name
	}
	name = cmp.Or(first(redisHosts), first(redisPorts), first(redisPasswords))
	host, port := lookup(first(redisHosts)), "6379"
	if i := slices.IndexFunc(redisPorts, func(name string) bool { return isPort(lookup(name)) }); i >= 0 {
		port = lookup(redisPorts[i])
	}
	if h, p, err := net.SplitHostPort(host); err == nil && isPort(p) {
		host, port = h, p
	}
	if !hostName.MatchString(host) {
		host = "<host>"
	}
	var login string
	if password := first(redisPasswords); password != "" {
		login = ":<" + password + ">@"
		if user := first(redisUsers); user != "" {
			login = "<" + user + ">" + login
		}
	}
	return name, "REDIS_URL=redis://" + login + net.JoinHostPort(host, port) + " (or rediss:// if it uses TLS)"
}

func isPort(s string) bool {
	port, err := strconv.ParseUint(s, 10, 16)
	return err == nil && port > 0
}
