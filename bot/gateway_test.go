package bot

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"leapfrog/internal/fakediscord"
)

func TestGatewayRecovers(t *testing.T) {
	type discord = *fakediscord.Discord
	closeWith := func(code int) func(discord) { return func(d discord) { d.CloseGateway(code) } }
	type mishap struct {
		cause      func(discord)
		identifies int // 1 means that the session was resumed
	}
	eachCase(t, map[string]mishap{
		"drop":           {discord.DropGateway, 1},
		"op 7":           {discord.Reconnect, 1},
		"no acks":        {discord.MuteGateway, 1},
		"4000":           {closeWith(4000), 1},
		"4008":           {closeWith(4008), 1},
		"4007":           {closeWith(4007), 2},
		"4009":           {closeWith(4009), 2},
		"op 9":           {func(d discord) { d.InvalidateSessions(false) }, 2},
		"op 9 with true": {func(d discord) { d.InvalidateSessions(true) }, 2},
		"long outage":    {func(d discord) { d.DropGateway(); d.Advance(time.Hour) }, 2},
		"resume hangs": {func(d discord) {
			d.SpoilHandshakes(fakediscord.NoHello)
			d.DropGateway()
		}, 1},
	}, func(t *testing.T, c mishap) {
		d := newDiscord(t, fakediscord.Config{Heartbeat: 7 * time.Second})
		p := newProcess(t, d, Config{})
		p.start(echo)
		c.cause(d)
		p.awaitLog("lost the gateway")
		d.Until("the bot to be back", p.Ready)
		if got := d.User("ann").DM().Type("/go back").Text; got != "echo back" {
			t.Errorf("got %q", got)
		}
		if got := d.Calls(fakediscord.Identify); got != c.identifies {
			t.Errorf("%d identifies, want %d", got, c.identifies)
		}
	})
}

func TestAClickDuringADropIsReplayedAndAnswered(t *testing.T) {
	simulate(t, func(t *testing.T) {
		tb := newTable(t, false)
		tb.start(echo)
		tb.discord.DropGateway()
		if got := tb.ann.Type("/go meanwhile").Text; got != "echo meanwhile" {
			t.Errorf("got %q", got)
		}
	})
}

func TestRepeatedDropsAreResumedAtOnce(t *testing.T) {
	simulate(t, func(t *testing.T) {
		tb := newTable(t, false)
		tb.start(echo)
		for range 3 {
			tb.discord.DropGateway()
			within(t, 1100*time.Millisecond, func() { tb.discord.AwaitSessions(1) }) // discordgo takes a second to let go
			tb.ann.Type("/go")
		}
	})
}

func TestAcknowledgedHeartbeatsKeepTheConnection(t *testing.T) {
	simulate(t, func(t *testing.T) {
		d := newDiscord(t, fakediscord.Config{Heartbeat: 12 * time.Second})
		p := newProcess(t, d, Config{})
		p.start(echo)
		d.RequestHeartbeat()
		d.Until("heartbeats", func() bool { return d.Calls(fakediscord.Heartbeat) >= 4 })
		if n := d.Calls(fakediscord.Connect); n != 1 {
			t.Errorf("%d connections, want 1", n)
		}
	})
}

func TestSpoiledHandshakesRecover(t *testing.T) {
	eachCase(t, map[string]fakediscord.Handshake{
		"no hello": fakediscord.NoHello, "no ready": fakediscord.NoReady, "op 9": fakediscord.InvalidSession,
		"op 7 for hello": fakediscord.ReconnectForHello, "op 7 for ready": fakediscord.ReconnectForReady,
	}, func(t *testing.T, way fakediscord.Handshake) {
		tb := newTable(t, false)
		tb.discord.SpoilHandshakes(way, way)
		tb.start(echo)
		tb.ann.Type("/go")
		if identifies, connects := tb.discord.Calls(fakediscord.Identify), tb.discord.Calls(fakediscord.Connect); connects < 3 || identifies > connects {
			t.Errorf("%d identifies on %d connections", identifies, connects)
		}
	})
}

func TestAReconnectDuringTheHandshakeCostsNeitherATimeoutNorTheSession(t *testing.T) {
	eachCase(t, map[string]fakediscord.Handshake{
		"for hello": fakediscord.ReconnectForHello, "for ready": fakediscord.ReconnectForReady,
	}, func(t *testing.T, way fakediscord.Handshake) {
		tb := newTable(t, false)
		tb.discord.SpoilHandshakes(fakediscord.ReconnectForHello) // before the one Identify
		within(t, time.Second, func() { tb.start(echo) })
		tb.discord.SpoilHandshakes(slices.Repeat([]fakediscord.Handshake{way}, 3)...)
		tb.discord.DropGateway()
		within(t, 10*time.Second, func() { tb.discord.AwaitSessions(1) })
		tb.ann.Type("/go")
		if n := tb.discord.Calls(fakediscord.Identify); n != 1 || tb.discord.Status() != "online" {
			t.Errorf("%d identifies, with the status %q", n, tb.discord.Status())
		}
	})
}

func TestShutdownDoesNotWaitForAHangingHandshake(t *testing.T) {
	simulate(t, func(t *testing.T) {
		tb := newTable(t, false)
		tb.discord.SpoilHandshakes(fakediscord.NoHello)
		tb.launch(script(echo))
		tb.discord.Until("a connection", func() bool { return tb.discord.Calls(fakediscord.Connect) == 1 })
		if tb.Ready() {
			t.Error("ready without a session")
		}
		within(t, time.Microsecond, func() {
			if err := tb.stop(); err != nil {
				t.Error(err)
			}
		})
	})
}

func TestFatalCloseCodesNameTheCure(t *testing.T) {
	type refusal struct {
		code int
		cure string
	}
	eachCase(t, map[string]refusal{
		"token": {4004, "Reset Token"}, "shard": {4010, "DISCORD_SHARDS"}, "too few shards": {4011, "raise DISCORD_SHARD_COUNT"},
		"version": {4012, "upgrade"}, "bad intents": {4013, "upgrade"}, "denied intents": {4014, "developer portal"},
	}, func(t *testing.T, c refusal) {
		d := newDiscord(t, fakediscord.Config{})
		running := newProcess(t, d, Config{ShardCount: 1}).start(echo)
		d.CloseGateway(c.code)
		for _, p := range []*process{running, newProcess(t, d, Config{ShardCount: 1}).launch(script(echo))} {
			if err := p.wait(); !errors.Is(err, ErrFatal) || !strings.Contains(err.Error(), c.cure) {
				t.Errorf("Run returned %v", err)
			}
		}
	})
}

func TestOutgrowingAutomaticShardsAsksForARestart(t *testing.T) {
	simulate(t, func(t *testing.T) {
		tb := newTable(t, false)
		tb.discord.CloseGateway(4011)
		if err := tb.launch(script(echo)).wait(); err == nil || errors.Is(err, ErrFatal) {
			t.Errorf("Run returned %v", err)
		}
	})
}

func TestNoIdentifyWhenTheDaysAreNearlySpent(t *testing.T) {
	simulate(t, func(t *testing.T) {
		d := newDiscord(t, fakediscord.Config{IdentifiesUsed: 990})
		p := newProcess(t, d, Config{}).launch(script(echo))
		p.awaitLog("crash loop")
		if err := p.stop(); err != nil || d.Calls(fakediscord.Connect) != 0 {
			t.Errorf("Run returned %v after %d connections", err, d.Calls(fakediscord.Connect))
		}
	})
}

func TestShards(t *testing.T) {
	take := sharedBudget()
	eachCase(t, map[string][]Config{
		"automatic":     {{}},
		"two processes": {{ShardCount: 4, Shards: []int{0, 3}, Take: take}, {ShardCount: 4, Shards: []int{1, 2}, Take: take}},
		"Take fails": {{Take: func(context.Context, string, int, int, time.Duration) (time.Duration, error) {
			return 0, errors.New("the store is down")
		}}},
	}, func(t *testing.T, configs []Config) {
		d := newDiscord(t, fakediscord.Config{Shards: 4, MaxConcurrency: 2})
		var processes []*process
		for _, cfg := range configs {
			p := newProcess(t, d, cfg)
			processes = append(processes, p.launch(script(echo)))
		}
		for _, p := range processes {
			d.Until("every shard", p.Ready)
		}
		d.User("ann").DM().Type("/go")
		for range 4 {
			d.User("ann").In(d.Server().Channel()).Type("/go")
		}
		got := fmt.Sprint(d.Calls(fakediscord.Identify), d.Calls(fakediscord.EarlyIdentify), d.Calls(fakediscord.Callback))
		if got != "4 0 5" {
			t.Errorf("identifies, early ones and callbacks: %s, want 4 0 5", got)
		}
	})
}

func TestASlowStartDelaysTheNextShard(t *testing.T) {
	simulate(t, func(t *testing.T) {
		d := newDiscord(t, fakediscord.Config{Shards: 2})
		d.Inject(fakediscord.Fault{Route: fakediscord.GatewayInfo})                     // the process counts its shards
		d.Inject(fakediscord.Fault{Route: fakediscord.GatewayInfo, Delay: time.Second}) // the first of them has its turn
		p := newProcess(t, d, Config{})
		d.Until("both shards", p.launch(script(echo)).Ready)
		if n := d.Calls(fakediscord.EarlyIdentify); n > 0 {
			t.Errorf("%d identifies came too soon after another", n)
		}
	})
}

func TestRosterFollowsTheGateway(t *testing.T) {
	simulate(t, func(t *testing.T) {
		d := newDiscord(t, fakediscord.Config{})
		// The servers alternate between this process's shard and another's.
		stays, elsewhere, leftMeanwhile, _ := d.Server(), d.Server(), d.Server(), d.Server()
		leftMeanwhile.RemoveBot()
		roster := &ledger{in: map[string]bool{elsewhere.ID: true, leftMeanwhile.ID: true}, failures: 3}
		p := newProcess(t, d, Config{ShardCount: 2, Shards: []int{0}})
		p.roster = roster
		p.start(echo)
		want := map[string]bool{stays.ID: true, elsewhere.ID: true, leftMeanwhile.ID: false}
		d.Until("the roster to catch up", roster.is(want))

		stays.Outage()
		joins := d.Server()
		want[joins.ID] = true
		d.Until("a join", roster.is(want))
		joins.RemoveBot()
		leftMeanwhile.AddBot()
		want[joins.ID], want[leftMeanwhile.ID] = false, true
		d.Until("a removal and a return", roster.is(want))
	})
}

func TestRosterOverHTTPReadsEveryPage(t *testing.T) {
	simulate(t, func(t *testing.T) {
		d := newDiscord(t, fakediscord.Config{})
		if err := newProcess(t, d, Config{PublicKey: d.PublicKey}).start(echo).stop(); err != nil {
			t.Fatal(err)
		}
		gone := d.Server()
		gone.RemoveBot()
		want := map[string]bool{gone.ID: false}
		for range 2*serversPerPage + 1 {
			want[d.Server().ID] = true
		}
		roster := &ledger{in: map[string]bool{gone.ID: true}}
		p := newProcess(t, d, Config{PublicKey: d.PublicKey})
		p.roster = roster
		p.start(echo)
		d.Until("the roster to catch up", roster.is(want))
	})
}

func TestRunsOnce(t *testing.T) {
	simulate(t, func(t *testing.T) {
		tb := newTable(t, true)
		tb.start(echo)
		if tb.Run(t.Context(), script(echo), nil) == nil {
			t.Error("a second Run succeeded")
		}
	})
}
