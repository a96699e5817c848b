package config

import (
	"fmt"
	"runtime"
	"strings"
	"testing"
)

func TestAFileThatWouldBeLostIsRefused(t *testing.T) {
	risks := map[string]env{
		"REDIS_URL=redis://cache.internal:6379 ":                 {"REDIS_HOST": "cache.internal"},
		"REDIS_URL=redis://<REDISUSER>:<REDISPASSWORD>@db:7000 ": {"REDISHOST": "db", "REDISPORT": "7000", "REDISUSER": "default", "REDISPASSWORD": "hunter2"},
		"REDIS_URL=redis://10.0.0.1:6380 ":                       {"REDIS_SERVICE_HOST": "10.0.0.1", "REDIS_PORT": "tcp://10.0.0.1:6380", "REDIS_SERVICE_PORT": "6380"},
		"REDIS_URL=redis://[::1]:7000 ":                          {"REDIS_ADDR": "[::1]:7000"},
		"REDIS_URL=redis://<host>:6379 ":                         {"REDIS_HOST": ":hunter2@db"},
		"REDIS_URL to the value of REDIS_TLS_URL":                {"REDIS_TLS_URL": redisURL},
		"REDIS_URL to the value of REDIS_ULR":                    {"REDIS_ULR": "unix:///run/redis.sock"},
		"REDIS_URL to the value of REIDS_URL":                    {"REIDS_URL": `"` + redisURL + `"`},
	}
	for _, name := range wipingHosts {
		risks[name+" is set, so this host wipes"] = env{name: "1"}
	}
	if runtime.GOOS == "linux" {
		risks["no volume at /nowhere"] = env{imageDataDir: "/nowhere"}
	}
	for want, e := range risks {
		for _, in := range []struct {
			file string
			env  env
		}{{"", e}, {strings.Join(e.list(), "\n") + "\n", nil}} {
			c, err := load(t, in.file, in.env)
			if got := fmt.Sprint(c.FileRisk); err != nil || !strings.Contains(got, want) || strings.Contains(got, "hunter2") || c.Redis.URL != "" {
				t.Errorf("%v: got %q, %v; want %q, and no secret", in, got, err, want)
			}
			for _, named := range []string{"REDIS_URL=" + redisURL, "LEAPFROG_DATA_DIR=games"} {
				if c, err := load(t, in.file+named, in.env); err != nil || c.FileRisk != nil {
					t.Errorf("%v with %s: got %v, %v", in, named, c.FileRisk, err)
				}
			}
		}
	}
}

func TestNoEvidenceIsNoRisk(t *testing.T) {
	// /proc stands for a volume, as it is always a mount.
	c, err := load(t, "", env{imageDataDir: "/proc", "REDIS_VERSION": "8", "REDIS_DOWNLOAD_URL": "http://localhost/redis.tgz", "RENDER": ""})
	if err != nil || c.FileRisk != nil || c.DataDir != "/proc" {
		t.Errorf("got %q, %v, %v", c.DataDir, c.FileRisk, err)
	}
}

func TestAHostsPortIsNamedAndNotOpened(t *testing.T) {
	c, err := load(t, "", env{"PORT": "10000"})
	if err != nil || c.HTTPAddr != "" || !strings.Contains(fmt.Sprint(c.Hints), "LEAPFROG_HTTP_ADDR=:10000") {
		t.Errorf("got %q, %q, %v", c.HTTPAddr, c.Hints, err)
	}
}
