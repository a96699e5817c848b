// Package game runs rounds: who may start and end them, each player's board,
// and ranking. It knows no particular puzzle, no sentence and no chat
// service, keeps no state in the process, and reads no clock.
//
// A round is played at a table, which holds one at a time. The round at a
// table is its head, and each player has a seat there. Because both are named
// after the table, a move costs one read and one commit. A round's [Format]
// says everything that makes one kind of round differ from another.
package game

import (
	"io"
	"strings"
	"time"

	"leapfrog/internal/record"
	"leapfrog/internal/store"
)

// A Game applies the rules of play to what is in a store.
type Game struct {
	db        *record.DB
	scorer    Scorer
	random    io.Reader
	keepMoves time.Duration
}

// New returns a game whose secrets come from random. Ended rounds are dropped
// after keepMoves, or never if that is 0.
func New(db *record.DB, scorer Scorer, random io.Reader, keepMoves time.Duration) *Game {
	return &Game{db, scorer, random, keepMoves}
}

// A Caller is one action's who, where and when.
type Caller struct {
	ID        string    // the same if the action is delivered again
	Time      time.Time // when the player acted
	Space     string    // see [Space]
	Channel   string
	User      string
	Name      string // the user's, if it is known
	Locale    string // the space's, if it is known
	Moderator bool
	Guest     bool // the bot is no member of the server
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

// Server returns the server that a space belongs to, if it belongs to one.
func Server(space string) (string, bool) { return strings.CutPrefix(space, serverPrefix) }

// IsShared reports whether a space is a server's or a DM's, and not a player's own.
func IsShared(space string) bool {
	return strings.HasPrefix(space, serverPrefix) || strings.HasPrefix(space, dmPrefix)
}

// DM returns the channel that a space belongs to, if it is a DM's.
func DM(space string) (string, bool) { return strings.CutPrefix(space, dmPrefix) }

// OwnSpace names the records that follow a player everywhere.
func OwnSpace(user string) string { return userPrefix + user }

// The names of records, with the type that each holds.

func headName(table string) string           { return "head/" + table }                  // Round
func seatName(table, player string) string   { return "seat/" + table + "/" + player }   // Seat
func lastName(table string) string           { return "last/" + table }                  // lastRound
func closingName(round string) string        { return "closing/" + round }               // closing
func parkedName(round, player string) string { return "parked/" + round + "/" + player } // Seat
func archiveName(round string) string        { return "round/" + round }                 // archive
func rowPrefix(round string) string          { return "row/" + round + "/" }             // PackedRow
func joinedName(user string) string          { return "joined/" + user }                 // joined
func entryPrefix(user string) string         { return "game/" + user + "/" }             // storedEntry
func forfeitName(round, hash string) string  { return "mark/" + round + "/" + hash }     // token
func answerName(id string) string            { return "answer/" + id }                   // Answer
func deckName(pool string) string            { return "deck/" + pool }                   // deck
func lastBoardsName(user string) string      { return "focus/" + user }                  // lastBoards
func nameName(user string) string            { return "name/" + user }                   // displayName
func seenName(kind string) string            { return "seen/" + kind }                   // Seen

const (
	timedPrefix  = "timed/"   // token
	settingsName = "settings" // Settings
	languageName = "language" // Language
	secretName   = "secret"   // secret
	pruningName  = "pruning"  // pruning
	profileName  = "profile"  // Profile
	progressName = "progress" // Progress
)

func profileKey(user string) store.Key { return store.Key{Space: OwnSpace(user), Name: profileName} }

// A token is a record whose name says it all.
type token struct{}

func (*token) Check() error { return nil }
