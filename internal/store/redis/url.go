package redis

import (
	"errors"
	"fmt"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strings"
)

// schemes gives go-redis's scheme for each one that some client uses.
var schemes = map[string]string{
	"redis": "redis", "valkey": "redis", "tcp": "redis",
	"rediss": "rediss", "valkeys": "rediss", "tls": "rediss", "redis+ssl": "rediss", "redis+tls": "rediss",
	"unix": "unix", "redis+unix": "unix", "redis+socket": "unix", "redis-socket": "unix",
}

// readURL returns a URL with a scheme that go-redis knows.
func readURL(raw string) (*url.URL, error) {
	given, rest, _ := strings.Cut(raw, "://")
	given = strings.ToLower(given)
	scheme, ok := schemes[given]
	switch {
	case strings.HasPrefix(given, "redis-cli "):
		return nil, errors.New("it is a redis-cli command; keep only the URL, and start that with rediss:// if the command has --tls")
	case strings.Contains(given, "sentinel") && rest != "":
		return nil, errors.New("for Sentinel, set REDIS_MODE=sentinel and write the URL as redis://sentinel:26379?master_name=mymaster")
	case !ok && strings.Contains(given, ",password="):
		return nil, errors.New("it is a .NET connection string; write it as redis://:password@host:port, or with rediss:// if it has ssl=True")
	case !ok:
		return nil, errors.New("the URL must start with redis://, rediss:// or unix://, as in redis://localhost:6379")
	}
	rest, insecure := strings.CutSuffix(rest, "#insecure") // as redis-rs has it
	// An unescaped /, ? or # ends the host early, and a piece of the password
	// would then be dialled and logged as the address.
	u, err := url.Parse(scheme + "://" + rest)
	if err != nil || strings.Contains(rest, "#") || strings.Contains(u.Path+u.RawQuery, "@") {
		return nil, errors.New("the URL is malformed; in a password, write % as %25, / as %2F, ? as %3F, # as %23, @ as %40 and a space as %20")
	}
	if insecure {
		u.RawQuery += "&skip_verify=true"
	}
	return u, nil
}

func isDatabaseZero(path string) bool { return strings.Trim(path, "/0") == "" }

// translate takes other clients' options out of a URL's query, and says the same
// in go-redis's terms. It may change the URL's scheme and user.
func translate(u *url.URL, mode Mode) (query url.Values, files tlsFiles, err error) {
	query = u.Query()
	take := func(names ...string) (value string) {
		for _, name := range names {
			if query.Has(name) {
				value = query.Get(name)
			}
			query.Del(name)
		}
		return value
	}
	take("family", "decode_responses") // Go dials either family, and has no text to decode

	switch strings.ToLower(take("ssl", "tls")) {
	case "":
	case "true", "1", "yes":
		if u.Scheme == "unix" {
			return nil, files, errors.New("a Unix socket has no TLS; remove the option ssl or tls")
		}
		u.Scheme = "rediss"
	case "false", "0", "no":
		if u.Scheme == "rediss" {
			return nil, files, errors.New("rediss:// turns TLS on, and the option ssl or tls turns it off; keep one of them")
		}
	default:
		return nil, files, errors.New("the option ssl or tls must be true or false")
	}
	switch strings.TrimPrefix(strings.ToLower(take("ssl_cert_reqs")), "cert_") {
	case "", "required", "optional":
	case "none":
		query.Set("skip_verify", "true")
	default:
		return nil, files, errors.New("the option ssl_cert_reqs must be required or none")
	}
	files = tlsFiles{ca: take("ssl_ca_certs", "ca_file"), cert: take("ssl_certfile", "cert_file"), key: take("ssl_keyfile", "key_file")}
	if u.Scheme != "rediss" && (files != tlsFiles{} || query.Has("skip_verify")) {
		return nil, files, errors.New("the URL has an option for TLS, so it must start with rediss://")
	}

	if mode != Sentinel && query.Has("password") { // Sentinel has two, and tells them apart this way
		user := u.User.Username()
		if query.Has("username") {
			user = take("username")
		}
		u.User = url.UserPassword(user, take("password"))
	}
	return query, files, nil
}

// optionName matches what is safe to quote: it is unlikely to be a password.
var optionName = regexp.MustCompile(`^[A-Za-z][A-Za-z_.-]{1,39}$`)

// blame finds the part of a URL that go-redis refuses.
func blame(u url.URL, query url.Values, mode Mode) error {
	if _, ok := newTarget(u, nil, mode); !ok {
		return fmt.Errorf("the URL has a database number or a path that %s mode does not take", mode)
	}
	_, afterPassword, _ := strings.Cut(u.RawQuery, "password=")
	for _, name := range slices.Sorted(maps.Keys(query)) {
		if _, ok := newTarget(u, url.Values{name: query[name]}, mode); ok {
			continue
		}
		if strings.Contains(afterPassword, name) {
			return errors.New("an option after password= is unknown or has a wrong value; in the password, write & as %26")
		}
		if optionName.MatchString(name) {
			return fmt.Errorf("the option %s is unknown in %s mode, or has a wrong value; correct or remove it", name, mode)
		}
	}
	return fmt.Errorf("the URL has an option that %s mode does not take", mode)
}
