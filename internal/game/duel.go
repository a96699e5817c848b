package game

import (
	"context"
	"slices"
	"time"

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

func inviteJob(challenger string) jobs.ID { return jobs.ID{Kind: InviteJob, Subject: challenger} }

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
	Schedule(tx, inviteJob(challenger), slices.MinFunc(times, time.Time.Compare))
}

// Invite opens an invitation from the caller.
func (g *Game) Invite(ctx context.Context, c Caller, opponent, kind, level string) (Invitation, error) {
	invitation := Invitation{Round: c.newRef(Duel, c.ID).ID, Channel: c.Channel, Kind: kind, Level: level, Until: c.Time.Add(InviteTime)}
	return invitation, g.db.Update(ctx, c.Space, func(tx *record.Tx) error {
		all, made := loadInvitations(tx.View, c.User), invitation
		made.To = g.makeHash(tx, opponent)
		if _, played := Find(tx.View, c.Ref(made.Round)); played {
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
		g.enter(ctx, tx, c, "")
		append(all, made).save(tx, c.User, c.Time)
		return nil
	})
}

// openInvitation finds a challenger's open invitation to the caller. An empty
// id matches whichever it is.
func openInvitation(in *record.View, c Caller, challenger, id string) (invitations, int, error) {
	all := loadInvitations(in, challenger)
	i := slices.IndexFunc(all, func(i Invitation) bool { return i.open(c.Time) && (id == "" || i.Round == id) })
	if i < 0 {
		return nil, 0, ErrNoInvitation
	}
	if c.User == challenger {
		return all, i, ErrInviting
	}
	if hash, _ := hashOf(in, c.User); hash != all[i].To {
		return all, i, ErrNotInvited
	}
	return all, i, nil
}

// Invitation returns a challenger's open invitation to the caller: with no id, whichever it is.
func (g *Game) Invitation(ctx context.Context, c Caller, challenger, id string) (Invitation, error) {
	return record.Read(ctx, g.db, c.Space, func(in *record.View) (Invitation, error) {
		all, i, err := openInvitation(in, c, challenger, id)
		if err != nil {
			return Invitation{}, err
		}
		return all[i], nil
	})
}

// Decline closes an invitation. Its challenger may withdraw it the same way.
func (g *Game) Decline(ctx context.Context, c Caller, challenger, id string) error {
	return g.db.Update(ctx, c.Space, func(tx *record.Tx) error {
		all, i, err := openInvitation(tx.View, c, challenger, id)
		if all == nil || err != nil && c.User != challenger {
			return err
		}
		all[i].Closed, all[i].Until = true, c.Time
		all.save(tx, challenger, c.Time)
		return nil
	})
}

// Lapse closes a challenger's invitations that have run out, once told has
// shown each as lapsed.
func (g *Game) Lapse(ctx context.Context, space, challenger string, now time.Time, told func(Invitation) error) error {
	return g.db.Update(ctx, space, func(tx *record.Tx) error {
		all := loadInvitations(tx.View, challenger)
		for i, invitation := range all {
			if invitation.Closed || invitation.open(now) {
				continue
			}
			if err := told(invitation); err != nil {
				return err
			}
			all[i].Closed = true
		}
		all.save(tx, challenger, now)
		return nil
	})
}

// Accept starts a duel on p, with both players seated, after a short countdown.
func (g *Game) Accept(ctx context.Context, c Caller, challenger, id string, p Puzzle) (s Standings, err error) {
	err = g.db.Update(ctx, c.Space, func(tx *record.Tx) error {
		all, i, err := openInvitation(tx.View, c, challenger, id)
		if err != nil {
			return err
		}
		ref, opens := c.Ref(all[i].Round), c.Time.Add(ShortCountdown)
		p.Origin = Duel
		r := Round{ID: ref.ID, Table: ref.Table, Puzzle: p, Mode: Race, Channel: all[i].Channel, Started: c.Time, Opens: opens, Deadline: opens.Add(DuelTime)}
		putHead(tx, r, c.Time)
		g.noteDealt(tx, p)
		Schedule(tx, r.job(BoardsJob), opens)
		slices.Delete(all, i, i+1).save(tx, challenger, c.Time)

		s = Standings{Round: r}
		for _, player := range []Caller{{Time: c.Time, Space: c.Space, Channel: r.Channel, User: challenger}, c} {
			b := loadBoard(tx.View, player, r, false)
			g.saveBoard(ctx, tx, player, &b)
			s.Rows = append(s.Rows, b.Seat.Standing)
		}
		return nil
	})
	return s, err
}

// A Tally is one player's side of their duels with another.
type Tally struct {
	Won   int `json:"won,omitempty"`
	Lost  int `json:"lost,omitempty"`
	Drawn int `json:"drawn,omitempty"`
}

// Winner returns who won a duel, if anyone did.
func (s Standings) Winner() (string, bool) {
	ranks := s.Ranks()
	if len(ranks) == 0 || ranks[0] != 1 || len(ranks) > 1 && ranks[1] == 1 {
		return "", false
	}
	return s.Rows[0].Player, true
}

// addTally counts an ended duel n times in its players' score against each other.
func addTally(tx *record.Tx, s Standings, n int) {
	players := s.Users()
	if len(players) != 2 {
		return
	}
	winner, won := s.Winner()
	for i, player := range players {
		m, opponent := loadMember(tx.View, player), players[1-i]
		tally := m.Duels[opponent]
		switch {
		case !won:
			tally.Drawn += n
		case winner == player:
			tally.Won += n
		default:
			tally.Lost += n
		}
		m.Duels[opponent] = tally
		m.save(tx)
	}
}

// HeadToHead returns a player's duels against an opponent in a space.
func (g *Game) HeadToHead(ctx context.Context, space, player, opponent string) (Tally, error) {
	return record.Read(ctx, g.db, space, func(in *record.View) (Tally, error) { return loadMember(in, player).Duels[opponent], nil })
}

func forgetDuels(tx *record.Tx, m Member) {
	for opponent := range m.Duels {
		if _, known := tx.Watch(memberName(opponent)); known {
			other := loadMember(tx.View, opponent)
			delete(other.Duels, m.Player)
			other.save(tx)
		}
	}
	invitations{}.save(tx, m.Player, time.Time{})
}
