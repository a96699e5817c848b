package e2e

import (
	"log/slog"
	"slices"
	"strings"
	"testing"
	"time"

	"leapfrog/internal/fakediscord"
	"leapfrog/internal/game"
	"leapfrog/internal/game/score"
	"leapfrog/internal/jobs"
	"leapfrog/internal/record"
	"leapfrog/internal/store"
	"leapfrog/internal/store/redis"
	"leapfrog/internal/store/storetest"
)

const redisPassword = "correct-horse-battery"

// A world is a fake Discord, a store, and the bots between them. Use it from
// the test's own goroutine.
type world struct {
	*fakediscord.Discord
	t       testing.TB
	program string
	env     []string // of every bot
	running []*process
	store   store.Store // nil for the embedded one, which only the bot may open
	redis   *storetest.Server
	faulty  bool // the bots may log errors
}

// newWorld returns a world that has yet to be given a store.
func newWorld(t testing.TB, cfg fakediscord.Config) *world {
	t.Helper()
	program, err := leapfrog()
	if err != nil {
		t.Fatal(err)
	}
	return &world{
		Discord: fakediscord.New(t, cfg), t: t, program: program,
		env: []string{"LEAPFROG_HTTP_ADDR=127.0.0.1:0", "LEAPFROG_METRICS_ADDR=127.0.0.1:0", "LEAPFROG_LOG_FORMAT=json", "LEAPFROG_LOG_LEVEL=debug"},
	}
}

// redisWorld returns a world with one Redis server, which wants a password.
func redisWorld(t testing.TB, cfg fakediscord.Config) *world {
	t.Helper()
	w := newWorld(t, cfg)
	w.redis = storetest.StartRedis(t, "user leapfrog on >"+redisPassword+" ~* +@all")
	w.store = storetest.Open(t, w.redis.Config())
	w.reachRedisAt(w.redis.Addr)
	return w
}

// boltWorld returns a world with the embedded store.
func boltWorld(t testing.TB, cfg fakediscord.Config) *world {
	t.Helper()
	w := newWorld(t, cfg)
	w.set("LEAPFROG_DATA_DIR=" + t.TempDir())
	return w
}

// usual returns a world with Redis and a running bot.
func usual(t testing.TB) (*world, *process) {
	t.Helper()
	w := redisWorld(t, fakediscord.Config{})
	return w, w.start()
}

// set adds settings for the bots started from now on. The last of a name wins.
func (w *world) set(env ...string) { w.env = append(w.env, env...) }

func (w *world) reachRedisAt(addr string) {
	w.set("REDIS_URL=redis://leapfrog:" + redisPassword + "@" + addr)
}

func (w *world) useRedis(cfg redis.Config) {
	w.t.Helper()
	w.store = storetest.Open(w.t, cfg)
	w.set("REDIS_URL="+cfg.URL, "REDIS_MODE="+string(cfg.Mode))
}

// serve starts a bot and does not wait for it.
func (w *world) serve(env ...string) *process {
	w.t.Helper()
	return w.launch(w.program, []string{"serve"}, slices.Concat(w.env, env))
}

// start starts a bot and waits until it takes interactions.
func (w *world) start(env ...string) *process {
	w.t.Helper()
	p := w.serve(env...)
	p.awaitReady()
	return p
}

// crash kills the only bot, and starts another.
func (w *world) crash() {
	w.t.Helper()
	w.running[0].kill()
	w.start()
}

// useHTTP has the bots started from now on take interactions at their endpoint.
func (w *world) useHTTP() { w.set("DISCORD_PUBLIC_KEY=" + w.PublicKey) }

// balance has Discord post interactions to the running bots in turn.
func (w *world) balance() {
	w.t.Helper()
	var urls []string
	for _, p := range w.running {
		urls = append(urls, p.url("/interactions"))
	}
	w.UseEndpoints(urls...)
}

// farHour is an hour for the day to turn at, so that it does not during a test.
func farHour() int { return (time.Now().UTC().Hour() + 12) % 24 }

// withRoles lets the bot make and give roles in a player's server.
func withRoles(p *player) *fakediscord.Server {
	p.Channel.Server().BotRole().Grant(fakediscord.ManageRoles)
	return p.Channel.Server()
}

// calendarJobs wait for a time of day, a deadline or a token's end, or have had a head start.
var calendarJobs = []jobs.Kind{game.ClockJob, game.DailyJob, game.DoneJob, game.EventJob, game.InviteJob, "reach", game.ListJob, game.FirstJob, game.RescoreJob}

// awaitQuiet waits until no card or post is waiting, running or due for
// another try. After that, the bots call Discord only if a player acts.
func (w *world) awaitQuiet() {
	w.t.Helper()
	calendar := func(k store.Key) bool {
		return slices.ContainsFunc(calendarJobs, func(kind jobs.Kind) bool { return strings.HasPrefix(k.Name, jobs.ID{Kind: kind}.Name()) })
	}
	w.Until("the jobs to finish", func() bool {
		time.Sleep(50 * time.Millisecond)
		for lane := range store.Lanes {
			due, err := w.store.Due(w.t.Context(), lane, w.Now().Add(time.Hour), 1000)
			if err != nil || len(slices.DeleteFunc(due, calendar)) > 0 {
				return false
			}
		}
		return true
	})
}

// leap lets time pass once the bots have nothing left to do, and has them
// notice. They learn of it from interactions, which come from elsewhere.
func (w *world) leap(dt time.Duration) {
	w.t.Helper()
	w.awaitQuiet()
	// Or they would take it for an outage.
	g := game.New(record.New(w.store, slog.New(slog.DiscardHandler)), score.Rules{}, nil, 0)
	if err := g.Online(w.t.Context(), w.Now(), w.Now().Add(dt+time.Minute)); err != nil {
		w.t.Fatal(err)
	}
	w.Leap(dt)
	for range w.running {
		w.User("passer-by").DM().Type("/help")
	}
}

// awaitJob waits until one of the running bots has done a job of a kind.
func (w *world) awaitJob(kind jobs.Kind) {
	w.t.Helper()
	w.Until("a "+string(kind)+" job", func() bool {
		time.Sleep(100 * time.Millisecond)
		return slices.ContainsFunc(w.running, func(p *process) bool {
			return p.metrics().sum("leapfrog_jobs_total", `kind="`+string(kind)+`"`, `outcome="ok"`) > 0
		})
	})
}

// posts returns a channel's public messages that contain text.
func posts(in *fakediscord.Channel, text string) []fakediscord.Message {
	return slices.DeleteFunc(in.Messages(), func(m fakediscord.Message) bool { return !strings.Contains(m.Text, text) })
}

// awaitPost returns the newest public message that contains text, once there is one.
func (w *world) awaitPost(in *fakediscord.Channel, text string) fakediscord.Message {
	w.t.Helper()
	return w.User("onlooker").In(in).Await(text)
}

func (w *world) expectNoRefusal() {
	w.t.Helper()
	if refused := w.Refused(); len(refused) > 0 {
		w.t.Errorf("Discord refused %q", refused)
	}
}
