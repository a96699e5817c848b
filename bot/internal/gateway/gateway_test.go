package gateway

import (
	"testing"
	"time"
)

func TestAResumeKeepsToTLS(t *testing.T) {
	const first = "wss://first.invalid"
	for named, want := range map[string]string{"wss://second.invalid": "wss://second.invalid", "": first, "ws://plain.invalid": first} {
		if got := resumeAt(first, named); got != want {
			t.Errorf("%q: resumes at %s, want %s", named, got, want)
		}
	}
}

func TestACrashLoopCannotSpendTheIdentifies(t *testing.T) {
	l := startLimit{Total: 1000, Remaining: 1000, Concurrency: 1}
	var longest time.Duration
	for left := 24 * time.Hour; ; l.Remaining-- { // each start identifies, and crashes a second later
		l.ResetAfter = left.Milliseconds()
		if left -= l.pause() + time.Second; left < 0 {
			break
		}
		longest = max(longest, l.pause())
	}
	if l.Remaining < 20 || longest > 5*time.Minute {
		t.Errorf("%d identifies are left, and the longest wait was %v", l.Remaining, longest)
	}
}
