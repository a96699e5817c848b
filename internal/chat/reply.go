package chat

import (
	"context"
	"errors"
	"fmt"
	"time"
)

// MaxText is the most that a message may hold, in UTF-16 units.
const MaxText = 2000

// MaxParts is the most parts that a message with a [Message.Board] may have.
const MaxParts = 40

// Parts counts some rows and their buttons.
func Parts(rows [][]Button) int {
	n := len(rows)
	for _, row := range rows {
		n += len(row)
	}
	return n
}

// A Message is what a player sees. Its text is Discord markup, and pings
// only those in Ping. An edit replaces the whole of a message: its text, buttons and files.
type Message struct {
	Text  string
	Files []File // if they are refused, the message goes without them
	// Board holds the rows of buttons that are the board, drawn after the text
	// and any picture. Towards [MaxParts], each button and each row counts, as do
	// the text and the picture.
	Board   [][]Button
	Rows    [][]Button // the controls, drawn last: at most 5 rows of 5
	Private bool       // only the caller sees it
	Ping    Ping       // an edit notifies nobody, but unmarks whoever it leaves out
	// Fallback, if set, draws the same board with labelled keys in at most 5
	// rows. It is sent instead if the chat service refuses this message.
	Fallback func() Message
}

// Ping lists who is notified of a message that mentions them. See also [Request.Unpingable].
type Ping struct{ Users, Roles []string }

// Style is a button's colour.
type Style int

// The styles of button.
const (
	Plain Style = iota
	Primary
	Danger
	Success
)

// A Button is a control under a message.
type Button struct {
	Label    string // may be empty if there is an Emoji
	Emoji    string // one Unicode emoji, drawn before the label
	English  string // a name to type for it: Label in English, or the cell of a tile
	ID       string // unique in its message, at most 100 characters
	URL      string // makes it a link, which has no ID and no Style
	Style    Style
	Disabled bool
}

// UsualFileLimit is the size of file that every channel takes.
const UsualFileLimit = 10 << 20

// A File is an attachment.
type File struct {
	Name        string
	ContentType string
	Description string // for screen readers
	Data        []byte
}

// MaxMessages is the most that a reply may hold.
const MaxMessages = 5

// A Reply answers a [Request].
type Reply struct {
	// Messages are sent in order: the first is the direct answer, and the
	// rest, at most four, are follow-ups. Each keeps its own visibility, even
	// if the request was deferred.
	Messages []Message
	// Update makes the first message replace the one that was pressed.
	Update bool
	// Choices answer an Autocomplete, which has no messages.
	Choices []Choice
	// Sent, if set, is told where the first public new message went. It is not
	// called if there was none, if it could not be sent, or if it was forced private.
	Sent func(ctx context.Context, at Address)
	// Rescue, if set, is offered to the player in private when a message after
	// the first is lost for good. It leads back to what that one held.
	Rescue *Message
}

// Original stands for the id of the message that an interaction's first
// response made or updated.
const Original = "@original"

// An Address finds a message again.
type Address struct {
	Channel string // empty if only the token reaches the message
	Message string
	// Token, if set, edits the message without any permission until Expires.
	// It is a secret: keep it out of logs.
	Token   string
	Expires time.Time
}

// A Poster sends messages that no request is waiting for. An error
// other than [ErrGone] and [ErrUnreachable] is worth another try later. A call
// by token waits for that interaction's direct answer, so its own
// [Handler.Handle] must not make one.
type Poster interface {
	// Post returns the new message's id. A repeat with the same nonce (at most
	// 25 characters) within a few minutes returns the first and posts nothing.
	Post(ctx context.Context, channel, nonce string, m Message) (string, error)
	// Edit replaces a message. With no channel and no live token, it is
	// [ErrUnreachable] at no cost.
	Edit(ctx context.Context, at Address, m Message) error
	// FollowUp sends a message, public or private, by the token of an answered
	// interaction, and returns its id. A token that has expired or used up its
	// five follow-ups, its own reply's included, gives [ErrUnreachable].
	FollowUp(ctx context.Context, by Address, m Message) (string, error)
}

var (
	// ErrGone means that a message was deleted or may no longer be edited. A
	// new post may still work.
	ErrGone = errors.New("the message is gone or cannot be edited")
	// ErrUnreachable means that the channel is deleted, hidden, archived or
	// closed to the bot, so the same call is sure to fail again.
	ErrUnreachable = errors.New("the bot cannot post in the channel")
	// ErrNoChannel is the [ErrUnreachable] of a channel that has been deleted.
	ErrNoChannel = fmt.Errorf("%w, as it is gone", ErrUnreachable)
)
