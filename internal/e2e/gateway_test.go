package e2e

import (
	"net/http"
	"strconv"
	"strings"
	"testing"
	"time"

	"leapfrog/internal/fakediscord"
)

const exitSettings = 78 // which the systemd unit does not restart on

func TestGatewayRecovers(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		faults     []func(*fakediscord.Discord)
		identifies int
	}{
		"drop, op 7, close": {[]func(*fakediscord.Discord){
			(*fakediscord.Discord).DropGateway,
			(*fakediscord.Discord).Reconnect,
			func(d *fakediscord.Discord) { d.CloseGateway(4000) },
		}, 1},
		"op 9":              {[]func(*fakediscord.Discord){func(d *fakediscord.Discord) { d.InvalidateSessions(false) }}, 2},
		"missed heartbeats": {[]func(*fakediscord.Discord){(*fakediscord.Discord).MuteGateway}, 1},
		"op 7 in the handshake": {[]func(*fakediscord.Discord){func(d *fakediscord.Discord) {
			d.SpoilHandshakes(fakediscord.ReconnectForHello, fakediscord.ReconnectForReady)
			d.DropGateway()
		}}, 1},
		"hanging handshake": {[]func(*fakediscord.Discord){func(d *fakediscord.Discord) {
			d.SpoilHandshakes(fakediscord.NoHello)
			d.DropGateway()
		}}, 2},
	} {
		t.Run(name, func(t *testing.T) {
			parallel(t)
			w := redisWorld(t, fakediscord.Config{Heartbeat: 2 * time.Second})
			bot := w.start()
			ann, _ := w.racer("ann", w.Server().Channel())
			for _, fault := range c.faults {
				ann.step()
				fault(w.Discord)
				w.AwaitSessions(1)
				bot.awaitReady()
			}
			ann.step()
			ann.awaitStanding()
			if n := w.Calls(fakediscord.Identify); n > c.identifies || w.Calls(fakediscord.EarlyIdentify) > 0 {
				t.Errorf("%d identifies, %d too early; want at most %d", n, w.Calls(fakediscord.EarlyIdentify), c.identifies)
			}
		})
	}
}

// Discord replays what was sent during a drop. The reply may be too late to
// show, but the move is made once.
func TestMoveDuringDropIsReplayed(t *testing.T) {
	parallel(t)
	w := redisWorld(t, fakediscord.Config{AllowMissed: true})
	bot := w.start()
	ann, _ := w.racer("ann", w.Server().Channel())
	ann.step()
	ann.step()
	w.DropGateway()
	ann.Slash("/undo").Redeliver()
	w.Until("the replay", func() bool { return bot.metrics().sum("leapfrog_requests_total", `route="/undo"`) > 0 })
	ann.line = ann.line[:1]
	ann.check()
}

func TestFatalCloseCodesStopTheBot(t *testing.T) {
	parallel(t)
	for code, cure := range map[int]string{4004: "DISCORD_TOKEN", 4010: "DISCORD_SHARD_COUNT", 4014: "developer portal"} {
		w, bot := usual(t)
		w.faulty = true
		w.CloseGateway(code)
		if status := bot.wait(); status != exitSettings || !strings.Contains(bot.log(), cure) {
			t.Errorf("close code %d: exit status %d, want %d and a word of %s", code, status, exitSettings, cure)
		}
		// discordgo gives the code only when a connection is opened.
		if n := w.Calls(fakediscord.Connect); n > 2 {
			t.Errorf("close code %d: %d connections", code, n)
		}
	}
}

func TestRevokedTokenStopsTheBotAtStart(t *testing.T) {
	parallel(t)
	w := redisWorld(t, fakediscord.Config{})
	w.faulty = true
	w.RevokeToken()
	bot := w.serve()
	if status := bot.wait(); status != exitSettings || !strings.Contains(bot.log(), "DISCORD_TOKEN") {
		t.Errorf("exit status %d, want %d and the cure", status, exitSettings)
	}
}

func TestCrashLoopSparesTheLastIdentifies(t *testing.T) {
	parallel(t)
	w := redisWorld(t, fakediscord.Config{IdentifiesUsed: 990})
	for range 2 {
		bot := w.serve()
		w.Until("the bot to hold back", func() bool { return strings.Contains(bot.log(), "crash loop") })
		bot.awaitStatus("/healthz", http.StatusOK)
		bot.awaitStatus("/readyz", http.StatusServiceUnavailable)
		bot.kill()
	}
	if n := w.Calls(fakediscord.Identify); n > 0 {
		t.Errorf("%d of the last 10 identifies were used", n)
	}
}

func TestSharding(t *testing.T) {
	t.Parallel()
	const shards = 4
	for name, ranges := range map[string][]string{"automatic": {""}, "two processes": {"0-1", "2-3"}} {
		t.Run(name, func(t *testing.T) {
			parallel(t)
			w := redisWorld(t, fakediscord.Config{Shards: shards, MaxConcurrency: 2})
			for _, r := range ranges {
				if r == "" {
					w.serve()
				} else {
					w.serve("DISCORD_SHARD_COUNT="+strconv.Itoa(shards), "DISCORD_SHARDS="+r)
				}
			}
			w.AwaitSessions(shards)
			for range shards {
				ann, _ := w.racer("ann", w.Server().Channel())
				ann.step()
			}
			for _, bot := range w.running {
				if n := bot.metrics().sum("leapfrog_requests_total", `route="move"`); int(n) != shards/len(ranges) {
					t.Errorf("a process served %v of the %d servers", n, shards)
				}
			}
			if n := w.Calls(fakediscord.EarlyIdentify); n > 0 {
				t.Errorf("%d identifies came too soon after another", n)
			}
		})
	}
}
