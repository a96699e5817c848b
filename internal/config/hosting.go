package config

import (
	"fmt"
	"maps"
	"net"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var (
	// Hosting services announce a Redis under these names, each list best first.
	// None is ever used: a guess could put the games in another program's cache.
	redisHosts     = []string{"REDIS_HOST", "REDISHOST", "REDIS_HOSTNAME", "REDIS_ADDR", "REDIS_ADDRESS", "REDIS_SERVICE_HOST", "VALKEY_HOST"}
	redisPorts     = []string{"REDIS_PORT", "REDISPORT", "REDIS_SERVICE_PORT", "VALKEY_PORT"}
	redisUsers     = []string{"REDIS_USER", "REDISUSER", "REDIS_USERNAME", "VALKEY_USER"}
	redisPasswords = []string{"REDIS_PASSWORD", "REDISPASSWORD", "REDIS_PASS", "VALKEY_PASSWORD"}

	// wipingHosts are set by services that wipe the disk at each deploy.
	wipingHosts = []string{"DYNO", "RENDER", "FLY_APP_NAME", "RAILWAY_ENVIRONMENT", "KUBERNETES_SERVICE_PORT"}

	redisScheme = regexp.MustCompile(`^(?i)(redis|valkey)[a-z+-]*://`)
	hostName    = regexp.MustCompile(`^[\w.:-]{1,253}$`)
)

// imageDataDir is set by deploy/Dockerfile. It is the data directory of an
// operator who has named none.
const imageDataDir = "LEAPFROG_IMAGE_DATA_DIR"

// fileRisk looks among other programs' variables for evidence that the embedded
// file, which nobody chose, is the wrong place for games.
func fileRisk(vars map[string]string) error {
	if name, setting := redisOffer(vars); name != "" {
		return fmt.Errorf("%s is set but REDIS_URL is not, so games would go in a file and not in that Redis. To use the Redis, set %s. To use a file, set LEAPFROG_DATA_DIR to a directory that is kept", name, setting)
	}
	if name := firstSet(vars, wipingHosts); name != "" {
		return fmt.Errorf("%s is set, so this host wipes its disk at each deploy, and the games would go with it. Set REDIS_URL, or attach a volume and set LEAPFROG_DATA_DIR to its path", name)
	}
	if dir := vars[imageDataDir]; dir != "" && lacksVolume(dir) {
		return fmt.Errorf("the container has no volume at %s, so the games would go when it is removed. Run it with -v leapfrog:%[1]s, or set REDIS_URL", dir)
	}
	return nil
}

// lacksVolume reports whether the system lists its mounts, and none is at dir.
func lacksVolume(dir string) bool {
	mounts, err := os.ReadFile("/proc/self/mounts")
	return err == nil && !strings.Contains(string(mounts), " "+dir+" ")
}

func firstSet(vars map[string]string, names []string) string {
	if i := slices.IndexFunc(names, func(name string) bool { return vars[name] != "" }); i >= 0 {
		return names[i]
	}
	return ""
}

// redisOffer returns a variable that tells of a Redis, and the setting that
// would use it. That quotes the host and the port, and nothing else.
func redisOffer(vars map[string]string) (name, setting string) {
	// The value gives away a host's own name for the URL, and any misspelling.
	for _, name := range slices.Sorted(maps.Keys(vars)) {
		if redisScheme.MatchString(vars[name]) || strings.Contains(name, "REDIS") && strings.HasPrefix(vars[name], "unix://") {
			return name, "REDIS_URL to the value of " + name
		}
	}
	name = firstSet(vars, slices.Concat(redisHosts, redisPorts, redisPasswords))
	host, port := vars[firstSet(vars, redisHosts)], "6379"
	if i := slices.IndexFunc(redisPorts, func(name string) bool { return isPort(vars[name]) }); i >= 0 {
		port = vars[redisPorts[i]]
	}
	if h, p, err := net.SplitHostPort(host); err == nil && isPort(p) {
		host, port = h, p
	}
	if !hostName.MatchString(host) {
		host = "<host>"
	}
	var login string
	if password := firstSet(vars, redisPasswords); password != "" {
		login = ":<" + password + ">@"
		if user := firstSet(vars, redisUsers); user != "" {
			login = "<" + user + ">" + login
		}
	}
	return name, "REDIS_URL=redis://" + login + net.JoinHostPort(host, port) + " (or rediss:// if it uses TLS)"
}

func isPort(s string) bool {
	port, err := strconv.ParseUint(s, 10, 16)
	return err == nil && port > 0
}
