package commands

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"math"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/prometheus/client_golang/prometheus/testutil"

	"leapfrog/internal/chat"
	"leapfrog/internal/control"
	"leapfrog/internal/game"
	"leapfrog/internal/game/privacy"
	"leapfrog/internal/game/score"
	"leapfrog/internal/migrate"
	"leapfrog/internal/store"
	"leapfrog/internal/store/storetest"
	"leapfrog/internal/testkit"
)

// testdata/upgrade holds a backup in format 1, what the release that wrote it
// made of it, and the program that recorded both. Never record over them.

type releaseSaw struct {
	Now    time.Time
	Rounds []struct {
		game.Ref
		Ended bool
		Rows  []string
	}
	Stats        map[string]score.Member
	Exports      map[string]json.RawMessage
	Leaderboards map[score.Period]map[string]int // the last week's and month's, as they ended
	Practise     []string                        // the buttons of bob's review
	Buttons      []struct {
		Server, Channel, User, ID string
		Private, Works            bool
	}
}

func unzipUpgrade(t *testing.T, name string) []byte {
	t.Helper()
	packed, err := os.ReadFile("testdata/upgrade/" + name)
	if err != nil {
		t.Fatal(err)
	}
	z, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		t.Fatal(err)
	}
	data, err := io.ReadAll(z)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func upgraded(t *testing.T) (s *scene, saw releaseSaw) {
	s = newScene(t)
	s.must(json.Unmarshal(unzipUpgrade(t, "seen.json.gz"), &saw))
	_, err := storetest.Import(t.Context(), s.store, bytes.NewReader(unzipUpgrade(t, "backup.jsonl.gz")), false)
	s.must(err)
	s.must(migrate.Run(t.Context(), s.store, s.app.Log, saw.Now))
	s.clock = saw.Now
	s.goTo("main", "general")
	t.Cleanup(func() {
		if log := s.logged.String(); strings.Contains(log, "err=") {
			t.Errorf("logged:\n%s", log)
		}
	})
	return s, saw
}

func (s *scene) goTo(server, channel string) {
	s.where = func(req *chat.Request) { req.Server, req.Channel = server, channel }
}

func (s *scene) rowsOf(ref game.Ref) (rows []string, ended bool) {
	s.t.Helper()
	standings, err := s.game.Page(s.t.Context(), ref, s.time(), 0, math.MaxInt32)
	s.must(err)
	for i, rank := range standings.Ranks() {
		row := standings.Rows[i]
		rows = append(rows, fmt.Sprint(rank, row.Users(), row.Points, row.Best.Moves, row.Best.Played, row.Struck))
	}
	return rows, standings.Round.Closed()
}

// lacks returns where today's JSON differs from the release's. It may have more fields.
func lacks(path string, old, now any) (differences []string) {
	switch old := old.(type) {
	case map[string]any:
		now, _ := now.(map[string]any)
		for key, value := range old {
			if key != "revision" { // it tells a stale button, and is dropped when a round is filed
				differences = append(differences, lacks(path+"."+key, value, now[key])...)
			}
		}
	case []any:
		now, _ := now.([]any)
		if len(now) != len(old) {
			return []string{fmt.Sprintf("%s has %d items, and had %d", path, len(now), len(old))}
		}
		for i := range old {
			differences = append(differences, lacks(fmt.Sprintf("%s[%d]", path, i), old[i], now[i])...)
		}
	default:
		if old != now {
			return []string{fmt.Sprintf("%s is %v, and was %v", path, now, old)}
		}
	}
	return differences
}

func (s *scene) wantSuperset(what string, old, now any) {
	s.t.Helper()
	var trees [2]any
	for i, v := range []any{old, now} {
		text, err := json.Marshal(v)
		s.must(err)
		s.must(json.Unmarshal(text, &trees[i]))
	}
	for _, difference := range lacks(what, trees[0], trees[1]) {
		s.t.Error(difference)
	}
}

func TestFormat1OpensWhole(t *testing.T) {
	for _, when := range []string{"before any job", "after the jobs"} {
		t.Run(when, func(t *testing.T) {
			s, saw := upgraded(t)
			if when == "after the jobs" {
				s.wait(5 * time.Second)
			}
			for _, r := range saw.Rounds {
				if rows, ended := s.rowsOf(r.Ref); !slices.Equal(rows, r.Rows) || ended != r.Ended {
					t.Errorf("%v has ended: %v, with %d rows:\n%.200s\nwant %v, with %d:\n%.200s", r.Ref, ended, len(rows), fmt.Sprint(rows), r.Ended, len(r.Rows), fmt.Sprint(r.Rows))
				}
			}
			for user, want := range saw.Exports {
				got, err := s.privacy.Export(t.Context(), user, s.time())
				s.must(err)
				got.Places = inOldOrder(got)
				s.wantSuperset("the export of "+user, want, got)
			}
			for period, want := range saw.Leaderboards {
				for _, user := range []string{"ann", "bob", "cat", "dan"} {
					s.wantPoints(user, period, want[user])
				}
			}
			for user, want := range saw.Stats {
				s.goTo(map[bool]string{true: "big", false: "main"}[user[0] == 'p'], "general")
				s.wantSuperset("the stats of "+user, want, s.statsOf(user))
			}
		})
	}
}

// inOldOrder lists an export's places in the order in which they were first played.
func inOldOrder(e privacy.Export) []privacy.SpaceExport {
	order := func(p privacy.SpaceExport) int { return slices.Index(e.Profile.Spaces, game.Space(p.Server, p.DM)) }
	return slices.SortedFunc(slices.Values(e.Places), func(a, b privacy.SpaceExport) int { return order(a) - order(b) })
}

func TestFormat1ButtonsStillWork(t *testing.T) {
	s, saw := upgraded(t)
	records, err := s.store.List(t.Context(), store.Range{Space: "smain"})
	s.must(err)
	for _, b := range saw.Buttons {
		s.resetSpace("smain", records)
		req := s.requestBy(b.User, chat.Press)
		req.Channel, req.Control, req.MessagePrivate = b.Channel, b.ID, b.Private
		route := s.routeName(req)
		worked := s.requests.WithLabelValues(route, "ok")
		before := testutil.ToFloat64(worked)
		reply := s.Handle(t.Context(), req)
		// The shared board stands on the daily's start, whose answer the release gave away.
		guarded := route == "mine" && strings.Contains(reply.Messages[0].Text, "give away")
		if route == "unknown" || b.Works && !guarded && testutil.ToFloat64(worked) == before {
			t.Errorf("%s got: %s", b.ID, reply.Messages[0].Text)
		}
	}
}

func (s *scene) resetSpace(space string, records []store.Record) {
	now, err := s.store.List(s.t.Context(), store.Range{Space: space})
	s.must(err)
	empty, fill := store.Commit{Space: space}, store.Commit{Space: space}
	for _, r := range now {
		empty.Deletes = append(empty.Deletes, r.Name)
	}
	for _, r := range records {
		fill.Puts = append(fill.Puts, store.Put{Name: r.Name, Value: r.Value, Alarm: r.Alarm})
	}
	for _, c := range []store.Commit{empty, fill} {
		_, err := s.store.Commit(s.t.Context(), c)
		s.must(err)
	}
}

func TestFormat1GamesCanBeReviewed(t *testing.T) {
	s, saw := upgraded(t)
	s.goTo("main", "classics")
	games, err := s.game.RecentGames(t.Context(), s.callerFor("bob"))
	s.must(err)
	s.runs("boss", "settings", "post", "false")
	s.wait(48 * time.Hour) // until the daily, which a game runs into, has ended
	var offered []string
	for _, e := range games {
		for _, m := range s.presses("bob", control.ID("review", e.Round.ID)).Messages {
			for _, b := range slices.Concat(m.Rows...) {
				offered = append(offered, b.ID)
			}
		}
	}
	if !slices.Contains(offered, saw.Practise[0]) {
		t.Errorf("the reviews offer %v, and one offered %v", offered, saw.Practise)
	}
}

func TestFormat1PlayGoesOn(t *testing.T) {
	s, saw := upgraded(t)
	s.goTo("main", "classics")
	if b := s.boardOf("bob"); b.Round.Origin != game.Practice {
		t.Errorf("bob's board is %+v, want his practice board", b.Round)
	}
	s.goTo("main", "shared")
	s.wins("ann")
	if b := s.boardOf("cat"); !b.Seat.Won || b.Seat.Line[0] != "b1" || b.Prefs.Style != "words" {
		t.Errorf("the shared board is %+v, in the style %q", b.Seat, b.Prefs.Style)
	}

	s.wait(simDay)
	s.winsDaily("ann")
	if got, was := s.statsOf("ann").Streak.Days, saw.Stats["ann"].Streak.Days; got != was+1 || was < 2 {
		t.Errorf("a streak of %d became %d", was, got)
	}
	s.wantPoints("ann", score.Week, saw.Leaderboards[score.Week]["ann"]+10)
}

// A postTally is a [chat.Poster] that counts posts by channel.
type postTally map[string]int

func (p postTally) Post(_ context.Context, channel, nonce string, _ chat.Message) (string, error) {
	p[channel]++
	return nonce, nil
}

func (postTally) Edit(context.Context, chat.Address, chat.Message) error { return nil }

func (postTally) FollowUp(context.Context, chat.Address, chat.Message) (string, error) {
	return "", chat.ErrUnreachable
}

func TestFormat1JobsRunOnce(t *testing.T) {
	s, _ := upgraded(t)
	posts := postTally{}
	for _, d := range []time.Duration{5 * time.Second, time.Hour, 12 * time.Hour, time.Minute} {
		s.skipTime(d)
		s.must(s.worker(posts).Drain(t.Context()))
	}
	if want := (postTally{"unposted": 1, "timed": 1, "open": 1, "news": 1}); !maps.Equal(posts, want) {
		t.Errorf("posted %v, want %v", posts, want)
	}
	for _, prefix := range []string{"head/", "seat/", "closing/"} {
		s.wantNoTraceOf("sbig " + prefix)
	}
}

// Left in the prompt lane, a midnight's dailies would make races late.
func TestFormat1JobsMoveToTheirLanes(t *testing.T) {
	s, _ := upgraded(t)
	for key, want := range map[store.Key]store.Lane{
		{Space: "smain", Name: "job/daily/"}:       store.Bulk,
		{Space: "smain", Name: "job/clock/:daily"}: store.Bulk,
		{Space: "sleft", Name: "job/purge/"}:       store.Last,
		{Space: "smain", Name: "job/clock/open"}:   store.Prompt,
	} {
		records, err := s.store.Get(t.Context(), key)
		if s.must(err); records[0].Alarm.At.IsZero() || records[0].Alarm.Lane != want {
			t.Errorf("%v has the alarm %v, want one in lane %v", key, records[0].Alarm, want)
		}
	}
}

// The release scheduled both deletions six days before the backup. One server has been played in since.
func TestAPurgeThatTheReleaseScheduledNeedsProof(t *testing.T) {
	for member, want := range map[bool][]string{false: {"big", "guest", "main"}, true: {"big", "guest", "left", "main"}} {
		s, _ := upgraded(t)
		s.member = member
		s.wait(25 * simDay)
		servers, err := s.app.Servers(t.Context())
		if s.must(err); !slices.Equal(servers, want) {
			t.Errorf("as a member: %v, the servers are %v, want %v", member, servers, want)
		}
		if member {
			s.wantLogged("its data will not be deleted", "left")
		} else {
			s.wantLogged("deleted a server's data", "left")
			s.wantLogged("put off deleting", "guest")
		}
	}
}

func TestFormat1ResultsCanBeStruck(t *testing.T) {
	s, saw := upgraded(t)
	strikes := 0
	for _, r := range saw.Rounds {
		winner := map[string]string{"general": "cat", "timed": "p129", "stopped": "p129"}[r.Table]
		if winner == "" || !strings.HasPrefix(r.Rows[0], "1 ["+winner+"] 10 ") {
			continue
		}
		strikes++
		s.goTo(r.Space[1:], r.Table)
		before := s.statsOf(winner)
		s.presses("boss", s.strikeOf(winner, r.ID, true))
		rows, _ := s.rowsOf(r.Ref)
		after := s.statsOf(winner)
		if rows[0] != "1"+r.Rows[1][1:] || len(rows) != len(r.Rows) || after.Medals[0] != before.Medals[0]-1 || after.Scores[score.AllTime].Points != before.Scores[score.AllTime].Points-10 {
			t.Errorf("after the strike in %v, %q leads, and %+v is %+v", r.Ref, rows[0], before, after)
		}
		s.presses("boss", s.strikeOf(winner, r.ID, false))
		if rows, _ := s.rowsOf(r.Ref); !slices.Equal(rows, r.Rows) || s.statsOf(winner).Medals != before.Medals {
			t.Errorf("undoing the strike in %v left %.200s", r.Ref, fmt.Sprint(rows))
		}
	}
	if strikes != 5 {
		t.Errorf("struck %d results, want 5", strikes)
	}
	s.goTo("main", "classics")
	for period, want := range saw.Leaderboards {
		s.wantPoints("cat", period, want["cat"])
	}

	const classic = "xxx/x_o/ooo"
	start := testkit.Position(t, classic).String()
	s.presses("boss", s.strikeOf("ann", s.statsOf("ann").Bests[start].Round, true))
	if got := s.statsOf("ann").Bests[start].Finish.Moves; got != 12 {
		t.Errorf("with her best struck, ann's best is %d moves, want her earlier 12", got)
	}
}

func TestFormat1PlayersCanBeErased(t *testing.T) {
	s, saw := upgraded(t)
	// Of the two crowds, the release had filed the first but not the second.
	erased := []string{"cat", "p009", "p129"}
	for _, user := range erased {
		s.presses(user, control.ID("erase-yes"))
		s.wantNoTraceOf(user)
	}
	unnamed := strings.NewReplacer("[cat]", "[]", " cat]", "]", "[p009]", "[]", "[p129]", "[]")
	for _, r := range saw.Rounds {
		if rows, _ := s.rowsOf(r.Ref); r.Ended && strings.Join(rows, "\n") != unnamed.Replace(strings.Join(r.Rows, "\n")) {
			t.Errorf("erasure changed the ranks of %v: %.200s", r.Ref, fmt.Sprint(rows))
		}
	}
	s.wantSuperset("the stats of bob", saw.Stats["bob"], s.statsOf("bob"))
}
