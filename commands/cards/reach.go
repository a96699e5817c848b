package cards

import (
	"context"
	"errors"
	"slices"
	"time"

	"leapfrog/internal/chat"
	"leapfrog/internal/game"
	"leapfrog/internal/game/contest"
	"leapfrog/internal/jobs"
	"leapfrog/internal/record"
	"leapfrog/internal/store"
)

// A reach is how to get a message into a channel where the bot cannot post:
// by the token of a recent interaction there, or else with the next one.
type reach struct {
	Closed  bool      `json:"closed,omitempty"` // Discord has said that a post would fail
	Token   string    `json:"token,omitempty"`  // a secret
	Expires time.Time `json:"expires,omitzero"`
	Seen    time.Time `json:"seen"`
	Owed    []jobs.ID `json:"owed,omitempty"` // to run again at the next interaction
}

func (*reach) Check() error { return nil }

const (
	reachJob jobs.Kind = "reach" // drops a channel's token, and in the end its record

	// renewAfter spares most clicks a write, and still leaves a token that outlasts a race.
	renewAfter = time.Minute
	// settling lets an interaction's own reply go first: until then its token sends nothing.
	settling = time.Second
	// maxOwed keeps the newest messages. Those that one token cannot carry wait for the next.
	maxOwed = 25
)

var errNoToken = errors.New("no live token reaches the channel")

func reachName(channel string) string { return "reach/" + channel }

func (c *reach) save(tx *record.Tx, channel string) {
	tx.Put(reachName(channel), c)
	jobs.Schedule(tx, store.Last, jobs.ID{Kind: reachJob, Subject: channel}, c.nextCheck())
}

func (c *reach) nextCheck() time.Time {
	if c.Token != "" {
		return c.Expires
	}
	return c.Seen.Add(game.Keep + contest.MaxEventTime) // longer than any round stays open
}

// Visit learns from an answered request whether and how its channel can be
// reached, and has whatever is owed there sent.
func (k *Keeper) Visit(ctx context.Context, space string, req chat.Request) error {
	now := k.Now()
	return k.DB.Update(ctx, space, func(tx *record.Tx) error {
		var c reach
		found := tx.Load(reachName(req.Channel), &c)
		usable := req.Token != "" && !req.ForcedPrivate
		if !req.CannotPost || usable {
			for _, id := range c.Owed {
				game.Schedule(tx, id, now.Add(settling))
			}
		}
		switch {
		case !req.CannotPost && found:
			tx.Delete(reachName(req.Channel))
			jobs.Cancel(tx, jobs.ID{Kind: reachJob, Subject: req.Channel})
		case !req.CannotPost:
		case usable && (c.Token == "" || len(c.Owed) > 0 || now.Sub(c.Seen) >= renewAfter):
			(&reach{Closed: true, Token: req.Token, Expires: req.Expires, Seen: now}).save(tx, req.Channel)
		case !c.Closed || c.Token == "" && now.Sub(c.Seen) >= time.Hour:
			c.Closed, c.Seen = true, now
			c.save(tx, req.Channel)
		}
		return nil
	})
}

// send posts a message, by a token if nothing else reaches the channel. It
// makes no call that is sure to fail.
func (r run) send(ctx context.Context, channel, nonce string, m chat.Message) (chat.Address, error) {
	c, err := record.Get[reach](ctx, r.DB, r.job.Space, reachName(channel))
	at := chat.Address{Token: c.Token, Expires: c.Expires}
	switch {
	case err != nil:
	case !c.Closed:
		at = chat.Address{Channel: channel}
		at.Message, err = r.poster.Post(ctx, channel, nonce, m)
	case c.Token == "" || !r.Now().Before(c.Expires):
		err = errNoToken
	case r.Now().Before(c.Seen.Add(settling)):
		err = errSettling
	default:
		at.Message, err = r.poster.FollowUp(ctx, at, m)
		if errors.Is(err, chat.ErrUnreachable) {
			err = errNoToken
		}
	}
	return at, err
}

var errSettling = errors.New("the token's own reply must go first")

// owe has a job run again at the next interaction in a channel, after [run.send]
// failed at an address.
func (r run) owe(ctx context.Context, channel string, tried chat.Address, id jobs.ID) error {
	return r.DB.Update(ctx, r.job.Space, func(tx *record.Tx) error {
		c := reach{Seen: r.Now()}
		tx.Load(reachName(channel), &c)
		if c.Token != "" && c.Token != tried.Token { // that interaction has come meanwhile
			return errSettling
		}
		if !slices.Contains(c.Owed, id) {
			c.Owed = append(c.Owed[max(0, len(c.Owed)-maxOwed+1):], id)
			c.save(tx, channel)
		}
		return nil
	})
}

func (r run) expireReach(ctx context.Context) (again time.Time, err error) {
	channel := r.job.Subject
	return again, r.DB.Update(ctx, r.job.Space, func(tx *record.Tx) error {
		var c reach
		switch {
		case !tx.Load(reachName(channel), &c):
		case r.Now().Before(c.nextCheck()):
			c.save(tx, channel)
		case c.Token != "":
			c.Token, c.Expires = "", time.Time{}
			c.save(tx, channel)
		default:
			tx.Delete(reachName(channel))
		}
		return nil
	})
}
