package e2e

import (
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"leapfrog/internal/fakediscord"
	"leapfrog/internal/store/storetest"
)

const unsure = "may not have been saved"

// stepAgain taps the next move until the store takes it. Its revision keeps the
// move from being made twice.
func (p *player) stepAgain() {
	p.w.t.Helper()
	move := p.next()
	var i *fakediscord.Interaction
	p.w.Until("the store to take a move", func() bool {
		time.Sleep(100 * time.Millisecond) // to stay under the flood limit
		i = p.startTap(move)
		return !strings.Contains(p.reply(i).Text, unsure)
	})
	p.played(i, move)
}

func TestRedisOutages(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct{ fail, mend func(*storetest.Server) }{
		"killed": {(*storetest.Server).Kill, (*storetest.Server).Restart},
		"frozen": {(*storetest.Server).Freeze, (*storetest.Server).Thaw},
	} {
		t.Run(name, func(t *testing.T) {
			parallel(t)
			w, bot := usual(t)
			w.faulty = true
			ann, _ := w.racer("ann", w.Server().Channel())
			ann.step()
			ann.step()

			c.fail(w.redis)
			told := ann.reply(ann.startTap(ann.next()))
			if says(t, told, unsure); !told.Private {
				t.Error("the apology is public")
			}
			if fault := told.Text[strings.LastIndexByte(told.Text, ' ')+1:]; !strings.Contains(bot.log(), fault) {
				t.Errorf("the log has no fault %s", fault)
			}
			ann.Type("/help")
			bot.awaitStatus("/readyz", http.StatusServiceUnavailable)
			bot.awaitStatus("/healthz", http.StatusOK)

			c.mend(w.redis)
			bot.awaitReady()
			ann.stepAgain()
			ann.step()
			ann.awaitStanding()
		})
	}
}

func TestRedisReplyLostAfterTheWrite(t *testing.T) {
	parallel(t)
	w := redisWorld(t, fakediscord.Config{})
	l := w.useLink()
	w.start()
	ann, _ := w.racer("ann", w.Server().Channel())
	for _, act := range []func(){
		ann.step,
		func() { ann.typeLine(ann.next()) },
		func() { ann.undid(ann.Slash("/undo"), 1) }, // which would be legal a second time
	} {
		l.lose.Store(true)
		if act(); l.lose.Load() {
			t.Fatal("no reply was lost")
		}
		ann.check()
	}
}

func TestUnreachableRedisIsAnErrorAtStart(t *testing.T) {
	parallel(t)
	w := redisWorld(t, fakediscord.Config{})
	w.faulty = true
	w.redis.Stop()
	bot := w.serve()
	if status := bot.wait(); status != 1 || !strings.Contains(bot.log(), w.redis.Addr) || w.Calls(fakediscord.Connect) > 0 {
		t.Errorf("exit status %d, want 1, the address in the log and no call to Discord", status)
	}
}

func TestMoveTakesTwoRoundTrips(t *testing.T) {
	parallel(t)
	w := redisWorld(t, fakediscord.Config{})
	relay := storetest.StartRelay(t, w.redis)
	w.start("REDIS_URL=" + relay.URL())
	ann, _ := w.racer("ann", w.Server().Channel())
	for name, move := range map[string]func(){"tapped": ann.step, "typed": func() { ann.typeLine(ann.next()) }} {
		var trips []int
		for range 20 {
			before := relay.RoundTrips()
			move()
			trips = append(trips, relay.RoundTrips()-before)
		}
		// The job worker's calls fall among some.
		if slices.Min(trips) != 2 {
			t.Errorf("%s moves took %v round trips", name, trips)
		}
	}
}

func TestSentinelFailover(t *testing.T) {
	parallel(t)
	w := newWorld(t, fakediscord.Config{})
	w.faulty = true
	watched := storetest.StartSentinel(t)
	w.useRedis(watched.Config())
	w.start()
	ann, _ := w.racer("ann", w.Server().Channel())
	for range 5 {
		ann.step()
	}
	// A failover loses what the replica has yet to hear.
	watched.Primary.Do("SET", "heard", "all")
	watched.Replica.Await("all", "GET", "heard")
	watched.Primary.Kill()
	ann.stepAgain()
	watched.Replica.Await("role:master", "INFO", "replication")
	ann.stepAgain()
	ann.awaitStanding()
}

func TestCluster(t *testing.T) {
	parallel(t)
	w := newWorld(t, fakediscord.Config{})
	nodes := storetest.StartCluster(t)
	w.useRedis(nodes.Config())
	w.start()
	var players []*player
	for unused := func(n *storetest.Server) bool { return n.Do("KEYS", "*:records:s*") == "[]" }; slices.ContainsFunc(nodes[:], unused); {
		server := w.Server()
		p := w.player("player "+server.ID, server.Channel())
		p.race(60)
		p.step()
		players = append(players, p)
	}
	w.crash()
	for _, p := range players {
		p.finish()
		p.Type("/stop")
		p.expectFullPoints()
	}
}

// BenchmarkCommandsAtRest counts what a bot at rest asks of Redis, scripts' commands
// included, with a round open: alone, and while /readyz is probed five times a
// second. Each count covers one of the five-minute readings of every lane.
func BenchmarkCommandsAtRest(b *testing.B) {
	w, bot := usual(b)
	ann, _ := w.racer("ann", w.Server().Channel())
	ann.step()
	ann.awaitStanding()
	time.Sleep(5 * time.Second)
	for _, probed := range []bool{false, true} {
		before, start := w.redis.Commands(), time.Now()
		for time.Since(start) < 310*time.Second {
			time.Sleep(200 * time.Millisecond)
			if probed {
				bot.awaitReady()
			}
		}
		unit := map[bool]string{false: "commands/s", true: "commands/s-probed"}[probed]
		b.ReportMetric(float64(w.redis.Commands()-before)/time.Since(start).Seconds(), unit)
	}
	b.ReportMetric(0, "ns/op")
}
