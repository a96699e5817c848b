package config

import (
	"strings"
	"testing"
)

func TestHostingHints(t *testing.T) {
	for want, e := range map[string]env{
		"REDIS_URL=redis://cache.internal:6379 ":                 {"REDIS_HOST": "cache.internal"},
		"REDIS_URL=redis://<REDISUSER>:<REDISPASSWORD>@db:7000 ": {"REDISHOST": "db", "REDISPORT": "7000", "REDISUSER": "default", "REDISPASSWORD": "hunter2"},
		"REDIS_URL=redis://10.0.0.1:6380 ":                       {"REDIS_SERVICE_HOST": "10.0.0.1", "REDIS_PORT": "tcp://10.0.0.1:6380", "REDIS_SERVICE_PORT": "6380"},
		"REDIS_URL=redis://[::1]:7000 ":                          {"REDIS_ADDR": "[::1]:7000"},
		"REDIS_URL=redis://<host>:6379 ":                         {"REDIS_HOST": "redis://:hunter2@db"},
		"REDIS_URL to the value of REDIS_TLS_URL":                {"REDIS_TLS_URL": redisURL},
		"LEAPFROG_HTTP_ADDR=:10000":                              {"PORT": "10000"},
		"":                                                       {"REDIS_HOST": "db", "REDIS_URL": redisURL, "PORT": "80", "LEAPFROG_HTTP_ADDR": "80"},
	} {
		c, err := load(t, "", e)
		got := strings.Join(c.Hints, "\n")
		if err != nil || len(c.Hints) != min(1, len(want)) || !strings.Contains(got, want) || strings.Contains(got, "hunter2") {
			t.Errorf("%v: got %q, %v; want %q, and no secret", e, got, err, want)
		}
		if c.Redis.URL != e["REDIS_URL"] || c.HTTPAddr != "" && e["LEAPFROG_HTTP_ADDR"] == "" {
			t.Errorf("%v: it acted on a guess", e)
		}
	}

	c, err := load(t, "REDIS_HOST='db'\nREDIS_PASSWORD=hunter2", nil)
	if err != nil || len(c.Hints) != 1 || !strings.Contains(c.Hints[0], "redis://:<REDIS_PASSWORD>@db:6379") {
		t.Errorf("from a file: got %q, %v", c.Hints, err)
	}
}
