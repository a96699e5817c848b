package bot

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"leapfrog/internal/chat"
)

func TestEachMoveReplacesThePicture(t *testing.T) {
	t.Parallel()
	onBothTransports(t, func(t *testing.T, tb table) {
		var moves atomic.Int32
		draw := func() chat.Message {
			m := board("board", false)
			m.Files = []chat.File{{Name: "board.png", ContentType: "image/png", Data: []byte{byte(moves.Add(1))}}}
			return m
		}
		var delay atomic.Int64
		told := make(chan chat.Address, 1)
		tb.timing.deferAfter = 400 * time.Millisecond
		tb.start(func(context.Context, chat.Request) chat.Reply {
			time.Sleep(time.Duration(delay.Load()))
			return chat.Reply{Update: true, Messages: []chat.Message{draw()}, Sent: func(_ context.Context, at chat.Address) { told <- at }}
		})
		check := func(how string) {
			t.Helper()
			tb.idle()
			if seen := tb.ann.Sees(); len(seen) != 1 || len(seen[0].Files) != 1 || int32(seen[0].Files[0].Data[0]) != moves.Load() {
				t.Fatalf("after %s the player sees %v", how, seen)
			}
		}
		tb.ann.Type("/go")
		at := <-told
		for how, wait := range map[string]time.Duration{"a quick move": 0, "a late upload": 250 * time.Millisecond, "a deferral": 450 * time.Millisecond} {
			delay.Store(int64(wait))
			tb.ann.Press("Move")
			check(how)
		}
		for how, at := range map[string]chat.Address{"an edit by token": at, "an edit by channel": {Channel: at.Channel, Message: at.Message}} {
			if err := tb.Edit(t.Context(), at, draw()); err != nil {
				t.Fatal(err)
			}
			check(how)
		}
	})
}

func TestOnlyThoseListedArePinged(t *testing.T) {
	t.Parallel()
	onBothTransports(t, func(t *testing.T, tb table) {
		d, server := tb.discord, tb.ann.Channel.Server()
		bob, daily, other := d.User("bob"), server.Role("daily").Mentionable(), server.Role("other").Mentionable()
		m := board(fmt.Sprint(tb.ann.Mention(), bob.Mention(), daily.Mention(), other.Mention(), "@everyone"), false)
		m.Ping = chat.Ping{Users: []string{bob.ID, bob.ID}, Roles: []string{daily.ID}}
		told := make(chan chat.Address, 1)
		tb.start(func(context.Context, chat.Request) chat.Reply {
			return chat.Reply{Update: true, Messages: []chat.Message{m}, Sent: func(_ context.Context, at chat.Address) { told <- at }}
		})
		tb.ann.Type("/go")
		tb.ann.Press("Move")
		at := <-told
		_, posted := tb.Post(t.Context(), at.Channel, "", m)
		_, followed := tb.FollowUp(t.Context(), at, m)
		err := errors.Join(posted, followed, tb.Edit(t.Context(), at, m))
		if want := slices.Repeat([]string{bob.Mention(), daily.Mention()}, 3); err != nil || !slices.Equal(d.Pings(), want) {
			t.Errorf("pinged %v, want %v: %v", d.Pings(), want, err)
		}
	})
}
