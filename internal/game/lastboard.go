package game

import (
	"maps"
	"time"

	"leapfrog/internal/record"
)

// A typed command names no board, so it means the one that the player last
// opened or moved in that channel. Each space notes its own such boards, in
// the commit that moves them.

// lastBoards lists, by channel, a player's boards that are not the channel's round.
type lastBoards struct {
	Channels map[string]BoardNote `json:"channels"`
	// Left is the turn after that of the [OwnBoardNote] which a board here has taken over from.
	Left int `json:"left,omitempty"`
}

// A BoardNote names a round that typed commands go to.
type BoardNote struct {
	Round string    `json:"round"`
	Until time.Time `json:"until"` // when that round ends at the latest
}

// end returns when the noted round ended. That may have been early, or at a
// deadline that a manager has moved.
func (n BoardNote) end(in *record.View, ref Ref) time.Time {
	r, found := Find(in, ref)
	switch {
	case !found:
		return n.Until
	case r.Closed():
		return r.Ended.At
	}
	return r.Deadline
}

func (*lastBoards) Check() error { return nil }

// An OwnBoardNote names the board in a player's own space that they last used.
type OwnBoardNote struct {
	Channel string    `json:"channel"`
	Round   string    `json:"round"`
	At      time.Time `json:"at"`
	Won     bool      `json:"won,omitempty"`
	Turn    int       `json:"turn,omitempty"` // counts the notes
}

// holds reports whether the note still has a channel's typed commands.
func (n OwnBoardNote) holds(channel string, boards lastBoards) bool {
	return n.Channel == channel && boards.Left != n.Turn+1
}

// ownBoard sends a typed command on to a round in the player's own space.
type ownBoard string

func (ownBoard) Error() string { return "the board is in the player's own space" }

// lastBoard returns the round that a typed command means, or an [ownBoard].
func lastBoard(in *record.View, c Caller) (Ref, error) {
	var profile Profile
	var boards lastBoards
	in.Peek(profileKey(c.User), &profile)
	in.Load(lastBoardsName(c.User), &boards)
	note, noted := boards.Channels[c.Channel]
	own := profile.LastBoard
	if !noted && !own.holds(c.Channel, boards) {
		return c.Ref(""), nil
	}

	// Nobody closes a private board or a won one, so a newer round here takes over.
	var here Round
	in.Peek(in.Key(headName(c.Channel)), &here)
	if own.holds(c.Channel, boards) {
		resting := own.Won || c.Time.Sub(own.At) >= Quiet
		if resting && here.Started.After(own.At) {
			return c.Ref(""), nil
		}
		return Ref{}, ownBoard(own.Round)
	}

	ref := c.Ref(note.Round)
	in.Fetch(tableKeys(in, ref.Table, c.User)...)
	var r Round
	var seat Seat
	in.Peek(in.Key(seatName(ref.Table, c.User)), &seat)
	open := in.Peek(in.Key(headName(ref.Table)), &r) && r.ID == note.Round && !r.EndedBy(c.Time)
	timed := !originOf(note.Round).Format().Private()
	switch {
	case open && (seat.Won || !timed) && here.Started.After(seat.Active):
	case open:
		return ref, nil
	case timed:
		// A move meant for a round that has just ended must not land elsewhere,
		// unless a new round has begun here since.
		end := note.end(in, ref)
		overtaken := here.Started.After(end) && !c.Time.Before(here.Started)
		if c.Time.Before(end.Add(Quiet)) && !overtaken {
			return ref, nil
		}
	}
	return c.Ref(""), nil
}

func chooseBoard(tx *record.Tx, c Caller, r Round, own OwnBoardNote) {
	var boards lastBoards
	tx.Load(lastBoardsName(c.User), &boards)
	note, noted := boards.Channels[c.Channel]
	inChannel := r.Format().InChannel()
	if own.holds(c.Channel, boards) {
		boards.Left = own.Turn + 1
	} else if note.Round == r.ID && !note.Until.Before(r.Deadline) || !noted && inChannel {
		return
	}
	maps.DeleteFunc(boards.Channels, func(channel string, n BoardNote) bool { return channel == c.Channel || n.Until.Before(c.Time) })
	if !inChannel {
		note = BoardNote{Round: r.ID, Until: r.Deadline}
		if !r.Timed() {
			note.Until = c.Time.Add(Keep)
		}
		if boards.Channels == nil {
			boards.Channels = map[string]BoardNote{}
		}
		boards.Channels[c.Channel] = note
	}
	if len(boards.Channels) == 0 && boards.Left != own.Turn+1 {
		tx.Delete(lastBoardsName(c.User))
		return
	}
	tx.Put(lastBoardsName(c.User), &boards)
}

func chooseOwnBoard(tx *record.Tx, c Caller, b Board) {
	var p Profile
	tx.Load(profileName, &p)
	p.LastBoard = OwnBoardNote{Channel: c.Channel, Round: b.Round.ID, At: c.Time, Won: b.Seat.Won, Turn: p.LastBoard.Turn + 1}
	tx.Put(profileName, &p)
}
