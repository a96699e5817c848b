// Package game runs rounds: who may start and end them, each player's board,
// ranking, dailies and points. It knows no particular puzzle and no chat
// service, keeps no state in the process, and reads no clock.
//
// A round is played at a table, which holds one at a time. Each channel is a
// table; so is a server's daily, and each player's practice. The round at a
// table is its head, and each player has a seat there. Because both are named
// after the table, a move costs one read and one commit.
package game

import (
	"io"
	"strings"
	"time"

	"leapfrog/internal/jobs"
	"leapfrog/internal/record"
	"leapfrog/internal/store"
)

// A Game applies the rules of play to what is in a store.
type Game struct {
	db     *record.DB
	random io.Reader
}

// New returns a game whose secrets come from random.
func New(db *record.DB, random io.Reader) *Game { return &Game{db, random} }

// A Caller is one action's who, where and when.
type Caller struct {
	ID        string    // the same if the action is delivered again
	Time      time.Time // when the player acted
	Space     string    // see [Space]
	Channel   string
	User      string
	Moderator bool
}

const (
	serverPrefix = "s"
	dmPrefix     = "d"
	userPrefix   = "u"
)

// Space names the records of a server, or of a DM channel if server is empty.
func Space(server, channel string) string {
	if server == "" {
		return dmPrefix + channel
	}
	return serverPrefix + server
}

// A Ref finds a round, whether it is open or has ended.
type Ref struct{ Space, Table, ID string }

// No channel's id has a colon, so these tables are never taken for one.
const dailyTable = ":daily"

func practiceTable(user string) string { return ":practice:" + user }

// The id of a round tells its table: a channel's rounds are numbers.
const (
	dailyPrefix    = "d"
	practicePrefix = "p"
)

// Ref returns the round that the caller means by an id. The empty id is
// whichever round is at the caller's channel.
func (c Caller) Ref(id string) Ref {
	switch {
	case strings.HasPrefix(id, dailyPrefix):
		return Ref{c.Space, dailyTable, id}
	case strings.HasPrefix(id, practicePrefix):
		return Ref{c.Space, practiceTable(c.User), id}
	}
	return Ref{c.Space, c.Channel, id}
}

// The names of records, with the type that each holds.

func headName(table string) string         { return "head/" + table }                // Round
func lastName(table string) string         { return "last/" + table }                // pointer
func seatName(table, player string) string { return "seat/" + table + "/" + player } // Seat
func archiveName(round string) string      { return "round/" + round }               // View
func cardName(round string) string         { return "card/" + round }                // Card
func answerName(id string) string          { return "answer/" + id }                 // Answer
func deckName(pool string) string          { return "deck/" + pool }                 // deck
func focusName(user string) string         { return "focus/" + user }                // focus
func memberName(user string) string        { return "member/" + user }               // Member
func profileKey(user string) store.Key     { return store.Key{Space: userPrefix + user, Name: profileName} }

const (
	settingsName = "settings" // Settings
	profileName  = "profile"  // Profile
)

// The kinds of job that a game schedules.
const (
	ClockJob     jobs.Kind = "clock"     // call [Game.Tick]
	StandingsJob jobs.Kind = "standings" // redraw the card of the round at a table
	CardJob      jobs.Kind = "card"      // redraw the card of one round, on time
	ResultsJob   jobs.Kind = "results"   // post the results of a timed round
	DailyJob     jobs.Kind = "daily"     // call [Game.Dawn] and post the daily
	PurgeJob     jobs.Kind = "purge"     // call [Game.Purge]
)

func tableJob(kind jobs.Kind, table string) jobs.ID { return jobs.ID{Kind: kind, Subject: table} }

func roundJob(kind jobs.Kind, r Round) jobs.ID {
	return jobs.ID{Kind: kind, Subject: r.Table + "/" + r.ID}
}

// Subject returns the round that a job is about. A job for a table has no id.
func Subject(j jobs.Job) Ref {
	table, id, _ := strings.Cut(j.Subject, "/")
	return Ref{j.Space, table, id}
}
