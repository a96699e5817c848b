package game

import (
	"log/slog"
	"strings"
	"time"

	"leapfrog/internal/jobs"
	"leapfrog/internal/record"
	"leapfrog/internal/store"
)

// PurgeID names the job that waits while the bot is out of a server.
func PurgeID() jobs.ID { return jobs.ID{Kind: PurgeJob} }

// SchedulePurge has a server's records deleted after [Keep], counted from the first call.
func SchedulePurge(tx *record.Tx, server string, now time.Time) {
	if jobs.Pending(tx.View, PurgeID()) {
		return
	}
	Schedule(tx, PurgeID(), now.Add(Keep))
	tx.Log("the bot is not in a server; its data will be deleted unless the bot joins or somebody plays",
		slog.String("server", server), slog.Time("earliest", now.Add(Keep).UTC()))
}

// noteGuest starts the same clock in a server that the bot was never in.
func noteGuest(tx *record.Tx, c Caller) {
	if server, isServer := Server(c.Space); isServer && c.Guest {
		SchedulePurge(tx, server, c.Time)
	}
}

// LastPlay returns when anyone last played in a space, if that was within
// [Keep] of now. It works from the rounds themselves, so it needs no write on
// each move, and holds for records of any format.
func LastPlay(in *record.View, now time.Time) (at time.Time) {
	played := func(s Standings) {
		if len(s.Rows) > 0 || s.Round.Starter != "" {
			at = later(at, s.Active())
		}
	}
	for _, r := range unfiledRounds(in) {
		played(liveStandings(in, r))
	}
	for _, last := range record.List[lastRound](in, store.Range{Prefix: lastName("")}) {
		at = later(at, last.Played)
		if last.Played.IsZero() && last.Daily == nil { // format 1 did not note it
			s, _ := loadArchive(in, last.Round)
			played(s)
		}
	}
	since := archiveName(dailyID(dayOf(now.Add(-Keep)).Add(-3)))
	dailies, _ := in.Records(store.Range{Prefix: archiveName(dailyID("")), After: since})
	for _, r := range dailies {
		s, _ := loadArchive(in, strings.TrimPrefix(r.Name, archiveName("")))
		played(s)
	}
	return at
}

// BulkPrefixes lists the records that grow with play, in an order in which they
// can be deleted while the space still works.
func BulkPrefixes() []string { return []string{archiveName(""), restName(""), "game/", answerName("")} }
