package game

import (
	"context"
	"strings"
	"time"

	"leapfrog/internal/jobs"
	"leapfrog/internal/record"
	"leapfrog/internal/store"
)

// The kinds of job that move a game on.
const (
	ClockJob   jobs.Kind = "clock"   // call [Game.Tick]
	DoneJob    jobs.Kind = "done"    // call [Game.EndIfDone]
	FileJob    jobs.Kind = "file"    // call [Game.File]
	EventJob   jobs.Kind = "event"   // start or end an event's match
	WinnerJob  jobs.Kind = "winner"  // see whether an ended match has a new winner
	PurgeJob   jobs.Kind = "purge"   // delete the records of a server that the bot has left
	ListJob    jobs.Kind = "list"    // call [Game.ListSpace]
	FirstJob   jobs.Kind = "first"   // call [Game.CountFirst]
	RescoreJob jobs.Kind = "rescore" // bring a player's ended rounds into line with their bar
	PruneJob   jobs.Kind = "prune"   // call [Game.Prune]
)

// The kinds of job that tell people what has happened.
const (
	StandingsJob jobs.Kind = "standings" // redraw the card of the round at a table
	CardJob      jobs.Kind = "card"      // redraw the card of one round
	BoardsJob    jobs.Kind = "boards"    // hand out the boards when a countdown ends
	ResultsJob   jobs.Kind = "results"   // post a round's results
	CorrectJob   jobs.Kind = "correct"   // bring the post of a round's results up to date
	MissedJob    jobs.Kind = "missed"    // say that an outage took a week of an event
	PingJob      jobs.Kind = "ping"      // give or take the daily's role, for "user/on" or "user/off"
	DailyJob     jobs.Kind = "daily"     // post the daily
	InviteJob    jobs.Kind = "invite"    // close the invitations that have run out
	TrophyJob    jobs.Kind = "trophy"    // pass on an event's role
)

func tableJob(kind jobs.Kind, table string) jobs.ID { return jobs.ID{Kind: kind, Subject: table} }

// Job names a job about the round.
func (ref Ref) Job(kind jobs.Kind) jobs.ID {
	return jobs.ID{Kind: kind, Subject: ref.Table + "/" + ref.ID}
}

func (r Round) job(kind jobs.Kind) jobs.ID { return r.In("").Job(kind) }

// Subject returns the round that a job is about. A job for a table has no id.
func Subject(j jobs.Job) Ref {
	table, id, _ := strings.Cut(j.Subject, "/")
	return Ref{j.Space, table, id}
}

// laneOf keeps the day's turn, which comes to most servers at once, out of the
// way of races.
func laneOf(id jobs.ID) store.Lane {
	daily := strings.HasPrefix(id.Subject, dailyTable)
	switch {
	case id.Kind == PurgeJob, id.Kind == PruneJob, id.Kind == ListJob, id.Kind == FirstJob, id.Kind == PingJob, id.Kind == CardJob && daily:
		return store.Last
	case id.Kind == DailyJob, daily:
		return store.Bulk
	}
	return store.Prompt
}

// Schedule has a job run at a time, in the lane that it belongs in.
func Schedule(tx *record.Tx, id jobs.ID, at time.Time) { jobs.Schedule(tx, laneOf(id), id, at) }

// HeadStart is for a job whose work should show in the very next request. That
// work is done straight after the commit, and the job makes up for a failure.
func HeadStart(tx *record.Tx, id jobs.ID, now time.Time, work func(context.Context) error) {
	Schedule(tx, id, now.Add(time.Minute))
	tx.Then(work)
}

// nudgeCard has the card that shows a table's standings redrawn soon.
func nudgeCard(tx *record.Tx, table string, now time.Time) {
	jobs.Nudge(tx, store.Lazy, standingsJob(table), now)
}

func standingsJob(table string) jobs.ID { return tableJob(StandingsJob, firstLeg(table)) }

// redrawEnded has the cards that show an ended round drawn again.
func redrawEnded(tx *record.Tx, r Round, now time.Time) {
	jobs.Nudge(tx, store.Last, r.In("").Lead().Job(CardJob), now)
	if r.Format().Announced || r.Format().Summed {
		jobs.Nudge(tx, store.Last, r.In("").Lead().Job(CorrectJob), now)
	}
	if r.Format().Dated { // today's card has yesterday's results
		nudgeCard(tx, dailyTable, now)
	}
}

func pingJob(user string, on bool) jobs.ID {
	return jobs.ID{Kind: PingJob, Subject: user + map[bool]string{true: "/on", false: "/off"}[on]}
}

// QueuePing has a job give the caller the daily's role or take it, in place of
// whatever they asked before. With pending false, it has been done already.
func (g *Game) QueuePing(ctx context.Context, c Caller, on, pending bool) error {
	return g.db.Update(ctx, c.Space, func(tx *record.Tx) error {
		jobs.Cancel(tx, pingJob(c.User, !on))
		jobs.Cancel(tx, pingJob(c.User, on))
		if pending {
			g.Enter(tx, c)
			Schedule(tx, pingJob(c.User, on), c.Time)
		}
		return nil
	})
}
