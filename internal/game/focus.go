package game

import (
	"maps"
	"time"

	"leapfrog/internal/record"
)

// A focus lists the channels where a player's typed commands mean a daily or a
// practice board rather than the channel's round.
type focus struct {
	Channels map[string]aim `json:"channels"`
}

type aim struct {
	Round string    `json:"round"`
	Until time.Time `json:"until"` // when that round ends at the latest
}

func (*focus) Check() error { return nil }

func focused(tx *record.Tx, c Caller) Ref {
	var f focus
	tx.Load(focusName(c.User), &f)
	a, ok := f.Channels[c.Channel]
	if !ok {
		return c.Ref("")
	}
	ref := c.Ref(a.Round)
	var aside, here Round
	var seat Seat
	tx.Peek(tx.Key(headName(c.Channel)), &here)
	tx.Peek(tx.Key(seatName(ref.Table, c.User)), &seat)
	open := tx.Peek(tx.Key(headName(ref.Table)), &aside) && aside.ID == a.Round && !aside.Over(c.Time)
	daily := ref.Table == dailyTable
	switch {
	case open && (seat.Won || !daily) && here.Started.After(seat.Active):
		// Nobody closes a won daily or a practice board, so a new round takes over.
	case open:
		return ref
	case daily && c.Time.Before(a.Until.Add(Quiet)):
		return ref // a move meant for a daily that has just ended must not land elsewhere
	}
	return c.Ref("")
}

func setFocus(tx *record.Tx, c Caller, r Round) {
	var f focus
	tx.Load(focusName(c.User), &f)
	a, ok := f.Channels[c.Channel]
	if a.Round == r.ID || !ok && r.InChannel() {
		return
	}
	maps.DeleteFunc(f.Channels, func(channel string, a aim) bool { return channel == c.Channel || a.Until.Before(c.Time) })
	if !r.InChannel() {
		a = aim{Round: r.ID, Until: r.Deadline}
		if !r.Timed() {
			a.Until = c.Time.Add(Keep)
		}
		if f.Channels == nil {
			f.Channels = map[string]aim{}
		}
		f.Channels[c.Channel] = a
	}
	if len(f.Channels) == 0 {
		tx.Delete(focusName(c.User))
		return
	}
	tx.Put(focusName(c.User), &f)
}
