package game

import (
	"log/slog"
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

// LastPlay returns when anyone last played in a space. It works from the rounds
// themselves, so it needs no write on each move.
func LastPlay(in *record.View) (at time.Time) {
	rounds := record.List[Round](in, store.Range{Prefix: headName("")})
	for _, c := range record.List[closing](in, store.Range{Prefix: closingName("")}) {
		rounds = append(rounds, c.Round)
	}
	for _, r := range rounds {
		if active, played := lastActive(in, r); played {
			at = later(at, active)
		}
	}
	for _, last := range record.List[lastRound](in, store.Range{Prefix: lastName("")}) {
		at = later(at, last.Played)
	}
	return at
}

// BulkPrefixes lists the records that grow with play, in an order in which they
// can be deleted while the space still works.
func BulkPrefixes() []string { return []string{"row/", archiveName(""), "game/", answerName("")} }
