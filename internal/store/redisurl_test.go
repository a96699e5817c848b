package store_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"leapfrog/internal/store"
	"leapfrog/internal/store/redis"
	"leapfrog/internal/store/storetest"
)

func TestRedisURLStaysSecret(t *testing.T) {
	for url, want := range map[string]string{
		"hunter2@localhost:6379":                "must start with redis://",
		"http://:hunter2@localhost":             "must start with redis://",
		"redis://:hunter2%@localhost":           "write % as %25",
		"redis://:hunter2/x@localhost":          "malformed",
		"redis://:12/hunter2@localhost":         "malformed",
		"redis://:12?hunter2@localhost":         "malformed",
		"redis://:12#hunter2@localhost":         "malformed",
		"redis://:hunter2@a?read_only=1":        "stale board",
		"redis://localhost/hunter2":             "database number",
		"redis://localhost?hunter2=1":           "option",
		"redis://:hunter2@a?master_name=first":  "REDIS_MODE=sentinel",
		"redis://:hunter2@a?socket_keepalive=1": "the option socket_keepalive is unknown",
		"redis://:hunter2@a?pool_size=hunter2":  "the option pool_size",
		"redis://a?password=hunter2&secret=x":   "write & as %26",
		"rediss://:hunter2@a?ssl=false":         "keep one of them",
		"redis://:hunter2@a?ssl=hunter2":        "must be true or false",
		"redis://:hunter2@a?skip_verify=true":   "must start with rediss://",
		"rediss://a?ca_file=/hunter2":           "ca_file cannot be read",
		"rediss://a?cert_file=/hunter2":         "cert_file and key_file",
		"redis-cli --tls -u redis://:hunter2@a": "keep only the URL",
		"redis+sentinel://:hunter2@a/mymaster":  "set REDIS_MODE=sentinel",
		"a:6380,password=hunter2,ssl=True":      "connection string",
	} {
		cfg := redis.Config{URL: url}
		err := cfg.Check()
		wantError(t, err, want)
		if text := fmt.Sprintf("%v %v %+v", err, cfg, cfg); strings.Contains(text, "hunter2") {
			t.Errorf("%s: %s", url, text)
		}
	}
}

func TestURLsWorkOrNameTheirCure(t *testing.T) {
	t.Parallel()
	const password = "requirepass hunter2"
	server, strict := storetest.StartTLS(t, password), storetest.StartTLS(t, "tls-auth-clients yes")
	plain, secure, socket := ":hunter2@"+server.Addr, ":hunter2@"+server.TLSAddr, storetest.StartSocket(t, password)
	mutual := "rediss://" + strict.TLSAddr + "?ca_file=" + strict.Cert
	for url, cure := range map[string]string{
		"valkey://" + plain: "",
		"redis://" + plain + "/2?family=0&decode_responses=True&ssl=false": "",
		"redis://" + server.Addr + "?db=2&password=hunter2":                "",
		"redis+unix://" + socket + "?password=hunter2":                     "",
		"unix://:hunter2@" + socket + "?db=1":                              "",
		"rediss://" + secure + "?skip_verify=true":                         "",
		"rediss://" + secure + "/#insecure":                                "",
		"valkeys://" + secure + "?ssl_cert_reqs=CERT_NONE":                 "",
		"redis://" + secure + "?ssl=True&ssl_ca_certs=" + server.Cert:      "",
		mutual + "&cert_file=" + strict.Cert + "&key_file=" + strict.Key:   "",

		"rediss://" + secure:                             "add ?ca_file=",
		"rediss://" + secure + "?ca_file=" + strict.Cert: "is not trusted",
		"rediss://" + strings.Replace(secure, "127.0.0.1", "localhost", 1) + "?ca_file=" + server.Cert: "for another name",
		mutual:                                  "cert_file and key_file",
		"redis://" + secure:                     "start the URL with rediss://",
		"rediss://" + plain + "?max_retries=-1": "start the URL with redis://",
		"redis://hunter2@" + server.Addr:        "it follows a colon",
	} {
		s, err := redis.Open(t.Context(), redis.Config{URL: url})
		if err == nil {
			err = errors.Join(store.Probe(t.Context(), s), s.Close())
		}
		said := fmt.Sprint(err)
		if cure == "" && err != nil || cure != "" && !errors.Is(err, store.ErrUnusable) || !strings.Contains(said, cure) || strings.Contains(said, "hunter2") {
			t.Errorf("%s: got %v, want %q", url, err, cure)
		}
	}
}

// Valkey says server_mode where Redis says redis_mode.
func TestValkeyClusterNodeIsNoSingleServer(t *testing.T) {
	t.Parallel()
	addr := storetest.Proxy(t, storetest.StartRedis(t, "cluster-enabled yes"), func() (request, reply storetest.Filter) {
		return func([]byte) bool { return true }, func(p []byte) bool {
			// The same length, so that the reply's own still holds.
			copy(p, strings.Replace(string(p), "redis_mode:cluster\r\n", "server_mode:cluster\n", 1))
			return true
		}
	})
	_, err := redis.Open(t.Context(), redis.Config{URL: "redis://" + addr})
	wantError(t, err, "set REDIS_MODE=cluster")
}
