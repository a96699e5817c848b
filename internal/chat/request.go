// Package chat is the plain vocabulary between the handlers and whatever
// carries their messages: Discord, the terminal or a test. A [Request] goes
// in and a [Reply] comes out.
package chat

import (
	"context"
	"time"
)

// Kind says what the player did.
type Kind int

// The kinds of request.
const (
	Slash        Kind = iota // ran a command
	Press                    // pressed a button
	Autocomplete             // is typing an option
)

// A Request is one interaction.
type Request struct {
	Kind Kind
	ID   string    // decimal, unique, and the same when redelivered
	Time time.Time // when the player acted, by the chat service's clock

	Server  string // empty in a DM
	Channel string // a thread is a channel of its own
	User    string
	Name    string // the user's, as shown here; anything at all, so escape it

	Locale       string // the user's, such as "pt-BR"
	ServerLocale string // empty in a DM

	// SharedDM says that Channel is a DM between people, and not with the bot.
	SharedDM bool
	// Guest says that the bot is no member of the server or DM: it was added
	// with its commands alone, or installed to a user.
	Guest bool
	// CannotPost says that only interaction tokens reach this channel.
	CannotPost bool
	// ForcedPrivate says that the user alone will see every reply. It happens only under a user install.
	ForcedPrivate bool

	// Token reaches this interaction's messages until Expires, once it has been
	// answered. It is a secret: keep it out of logs.
	Token   string
	Expires time.Time

	Moderator bool // the user has Manage Messages, or is an administrator
	Manager   bool // the user has Manage Server, or is an administrator

	FileLimit int // the most bytes in a file of the reply; 0 for [UsualFileLimit]

	Command string            // with its subcommand: "grid start"
	Options map[string]string // numbers in decimal, booleans as "true", users, channels and roles as ids
	People  map[string]Person // by id, the users that options name
	Closed  map[string]bool   // by id, the channels that options name and the bot cannot post in
	// Unpingable holds, by id, the roles that options name and that a mention
	// would not notify, as they are not mentionable.
	Unpingable map[string]bool
	Focused    string // the option being typed, for Autocomplete

	Control        string // the id of the pressed button
	Message        string // the id of the message that it is on
	MessagePrivate bool

	// CommandIDs gives the id of each top-level command, for clickable
	// mentions. It is shared: do not change it. It may be nil.
	CommandIDs map[string]string
}

// A Person is a user that an option names.
type Person struct {
	Name string
	Bot  bool
	// Absent says that they are known to be no member of the server.
	Absent bool
}

// Deferral says how to acknowledge a request whose reply is slow.
type Deferral int

// The ways to defer.
const (
	DeferPrivately Deferral = iota // show the player alone that the bot is thinking
	DeferSilently                  // show nothing; the reply will update the pressed message
)

// A Handler answers requests. Its methods may be called concurrently.
type Handler interface {
	// Commands lists the slash commands to register.
	Commands() []Command
	// Handle answers one request. Refusals and faults come back as replies.
	// A dead store costs it under 2 s; a search may take it up to 30 s.
	Handle(ctx context.Context, req Request) Reply
	// Deferral says how to acknowledge req if Handle is slow. It does no I/O.
	Deferral(req Request) Deferral
}

// A Roster is told which servers the bot is in. Calls may repeat.
type Roster interface {
	// Joined says that the bot is in the server.
	Joined(ctx context.Context, server string) error
	// Left says that the bot was removed from the server. An outage is not that.
	Left(ctx context.Context, server string) error
	// Servers lists the servers that have stored data, so that a removal that
	// happened while the bot was offline can be noticed.
	Servers(ctx context.Context) ([]string, error)
}
