package contest

import (
	"context"
	"errors"
	"slices"
	"time"

	"leapfrog/internal/game"
	"leapfrog/internal/jobs"
	"leapfrog/internal/record"
)

const (
	// InviteTime is how long an invitation stays open.
	InviteTime = 10 * time.Minute
	// AskAgain is how long a challenger waits after a decline or a lapse.
	AskAgain = 10 * time.Minute
	// DuelTime is the most that a duel lasts.
	DuelTime = 10 * time.Minute
)

// Refusals of invitations.
var (
	ErrNoInvitation = errors.New("the invitation is no longer open")
	ErrInDuel       = errors.New("one of the players has a duel to finish")
	ErrInviting     = errors.New("the player has an invitation open")
)

// A TooSoonError refuses to ask the same opponent again yet.
type TooSoonError struct{ Until time.Time }

func (*TooSoonError) Error() string { return "it is too soon to ask again" }

// An Invitation asks someone to a duel. It names them by a keyed hash, as they
// may never have used the bot.
type Invitation struct {
	Round   string    `json:"round"` // the id that the duel will have
	To      string    `json:"to,omitempty"`
	Channel string    `json:"channel"`
	Kind    string    `json:"kind"`
	Level   string    `json:"level"`
	Until   time.Time `json:"until"`            // when it lapses, or was declined
	Closed  bool      `json:"closed,omitempty"` // it has been declined, or shown as lapsed
}

func (i Invitation) open(now time.Time) bool { return !i.Closed && now.Before(i.Until) }

// invitations are a challenger's open one, and those that they must still wait out.
type invitations []Invitation

func invitesName(user string) string { return "invites/" + user }

func (*invitations) Check() error { return nil }

func loadInvitations(in *record.View, challenger string) (all invitations) {
	in.Load(invitesName(challenger), &all)
	return all
}

// InvitedTo lists the ids of the duels that a challenger has asked for and not begun.
func InvitedTo(in *record.View, challenger string) (ids []string) {
	for _, i := range loadInvitations(in, challenger) {
		ids = append(ids, i.Round)
	}
	return ids
}

func inviteJob(challenger string) jobs.ID { return jobs.ID{Kind: game.InviteJob, Subject: challenger} }

// save drops what no longer matters, and has the job run when the next thing lapses.
func (all invitations) save(tx *record.Tx, challenger string, now time.Time) {
	all = slices.DeleteFunc(all, func(i Invitation) bool { return i.Closed && !now.Before(i.Until.Add(AskAgain)) })
	if len(all) == 0 {
		tx.Delete(invitesName(challenger))
		jobs.Cancel(tx, inviteJob(challenger))
		return
	}
	var times []time.Time
	for _, i := range all {
		if i.Closed {
			i.Until = i.Until.Add(AskAgain)
		}
		times = append(times, i.Until)
	}
	tx.Put(invitesName(challenger), &all)
	game.Schedule(tx, inviteJob(challenger), slices.MinFunc(times, time.Time.Compare))
}

// Invite opens an invitation from the caller.
func (h *Host) Invite(ctx context.Context, c game.Caller, opponent, kind, level string) (Invitation, error) {
	invitation := Invitation{Round: c.NewRef(game.Duel, c.ID).ID, Channel: c.Channel, Kind: kind, Level: level, Until: c.Time.Add(InviteTime)}
	return invitation, h.db.Update(ctx, c.Space, func(tx *record.Tx) error {
		all, made := loadInvitations(tx.View, c.User), invitation
		made.To = h.game.MakeHash(tx, opponent)
		if _, played := game.Find(tx.View, c.Ref(made.Round)); played {
			return ErrNoInvitation
		}
		for _, old := range all {
			again := old.Until.Add(AskAgain)
			switch {
			case old.Round == made.Round && old.open(c.Time): // delivered again
				return nil
			case old.open(c.Time):
				return ErrInviting
			case old.To == made.To && c.Time.Before(again):
				return &TooSoonError{again}
			}
		}
		if game.InDuel(tx.View, c) {
			return ErrInDuel
		}
		h.game.Enter(tx, c)
		append(all, made).save(tx, c.User, c.Time)
		return nil
	})
}

// openInvitation finds a challenger's open invitation to the caller. An empty
// id matches whichever it is.
func openInvitation(in *record.View, c game.Caller, challenger, id string) (invitations, int, error) {
	all := loadInvitations(in, challenger)
	i := slices.IndexFunc(all, func(i Invitation) bool { return i.open(c.Time) && (id == "" || i.Round == id) })
	if i < 0 {
		return nil, 0, ErrNoInvitation
	}
	if c.User == challenger {
		return all, i, ErrInviting
	}
	if hash, _ := game.HashOf(in, c.User); hash != all[i].To {
		return all, i, game.ErrNotInvited
	}
	return all, i, nil
}

// Invitation returns a challenger's open invitation to the caller: with no id, whichever it is.
func (h *Host) Invitation(ctx context.Context, c game.Caller, challenger, id string) (Invitation, error) {
	return record.Read(ctx, h.db, c.Space, func(in *record.View) (Invitation, error) {
		all, i, err := openInvitation(in, c, challenger, id)
		if err != nil {
			return Invitation{}, err
		}
		return all[i], nil
	})
}

// Decline closes an invitation. Its challenger may withdraw it the same way.
func (h *Host) Decline(ctx context.Context, c game.Caller, challenger, id string) error {
	return h.db.Update(ctx, c.Space, func(tx *record.Tx) error {
		all, i, err := openInvitation(tx.View, c, challenger, id)
		if all == nil || err != nil && c.User != challenger {
			return err
		}
		all[i].Closed, all[i].Until = true, c.Time
		game.DropCard(tx, all[i].Round)
		all.save(tx, challenger, c.Time)
		return nil
	})
}

// Lapse closes a challenger's invitations that have run out, once tell has
// shown each as lapsed.
func (h *Host) Lapse(ctx context.Context, space, challenger string, now time.Time, tell func(Invitation) error) error {
	lapsed, err := record.Read(ctx, h.db, space, func(in *record.View) (invitations, error) {
		return slices.DeleteFunc(loadInvitations(in, challenger), func(i Invitation) bool { return i.Closed || i.open(now) }), nil
	})
	if err != nil {
		return err
	}
	told := map[string]bool{}
	for _, i := range lapsed {
		if err := tell(i); err != nil {
			return err
		}
		told[i.Round] = true
	}
	return h.db.Update(ctx, space, func(tx *record.Tx) error {
		all := loadInvitations(tx.View, challenger)
		for i := range all {
			all[i].Closed = all[i].Closed || told[all[i].Round]
		}
		all.save(tx, challenger, now)
		return nil
	})
}

// Accept starts a duel on p, with both players seated, after a short countdown.
// With redraw, a job turns the invitation into its card.
func (h *Host) Accept(ctx context.Context, c game.Caller, challenger, id string, p game.Puzzle, redraw bool) (s game.Standings, err error) {
	err = h.db.Update(ctx, c.Space, func(tx *record.Tx) error {
		all, i, err := openInvitation(tx.View, c, challenger, id)
		if err != nil {
			return err
		}
		if game.InDuel(tx.View, c) || game.InDuel(tx.View, game.Caller{User: challenger, Time: c.Time}) {
			return ErrInDuel
		}
		ref, opens := c.Ref(all[i].Round), c.Time.Add(game.ShortCountdown)
		p.Origin = game.Duel
		r := game.Round{ID: ref.ID, Table: ref.Table, Puzzle: p, Mode: game.Race, Channel: all[i].Channel, Started: c.Time, Opens: opens, Deadline: opens.Add(DuelTime)}
		game.Schedule(tx, ref.Job(game.BoardsJob), opens)
		if redraw {
			game.Schedule(tx, ref.Job(game.CardJob), c.Time)
		}
		slices.Delete(all, i, i+1).save(tx, challenger, c.Time)
		s = h.game.Begin(tx, r, c.Time, game.Caller{Time: c.Time, Space: c.Space, Channel: r.Channel, User: challenger}, c)
		return nil
	})
	return s, err
}
