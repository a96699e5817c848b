package game

import (
	"context"
	"math"
	"slices"
	"time"

	"leapfrog/internal/jobs"
	"leapfrog/internal/record"
	"leapfrog/internal/store"
)

// A Scorer keeps what play earns. Each method runs in the commit of its cause.
type Scorer interface {
	// Enter writes a user's record under [MemberName], unless they have one.
	Enter(tx *record.Tx, user string)
	// Join sets the terms on which a new seat is scored.
	Join(*record.Tx, Caller, *Board)
	// Credit rewards a seat's best finish.
	Credit(*record.Tx, *Board)
	// Streak returns a user's run of dailies, if it reaches the round.
	Streak(in *record.View, r Round, user string) int
	// Refund gives back what seats used up in a round that was called off.
	Refund(*record.Tx, []Seat)
	// MoveMedals takes back some medals and hands out others.
	MoveMedals(tx *record.Tx, from, to []Medal)
	// Tally counts an ended round n times in its players' score against each other.
	Tally(tx *record.Tx, s Standings, n int)
	// Drop deletes some of what is kept of a round that is being pruned, and reports whether more is left.
	Drop(*record.Tx, Round) (more bool)
}

// MemberName names the record that a user has in every space that stores their id.
func MemberName(user string) string { return "member/" + user }

// IsMember reports whether a space may store a user's id. The commit depends on it.
func IsMember(in *record.View, user string) bool {
	_, known := in.Watch(MemberName(user))
	return known
}

// HasMembers reports whether a space stores anybody's id.
func HasMembers(in *record.View) bool {
	first, _ := in.Records(store.Range{Prefix: MemberName(""), Limit: 1})
	return len(first) > 0
}

// Enter makes the caller a member of the space. Whatever stores a user's id
// there calls it, as export and erasure visit only a player's own spaces.
func (g *Game) Enter(tx *record.Tx, c Caller) {
	tx.Fetch(profileKey(c.User), tx.Key(MemberName(c.User)), tx.Key(settingsName), tx.Key(secretName), tx.Key(languageName), tx.Key(nameName(c.User)), tx.Key(joinedName(c.User)))
	var p Profile
	tx.Peek(profileKey(c.User), &p)
	if !IsMember(tx.View, c.User) || !slices.Contains(p.Spaces, c.Space) {
		HeadStart(tx, listJob(c.User), c.Time, func(ctx context.Context) error { return g.ListSpace(ctx, c.Space, c.User) })
	}
	g.scorer.Enter(tx, c.User)
	noteName(tx, c)
	noteSpace(tx, c)
}

func listJob(user string) jobs.ID { return jobs.ID{Kind: ListJob, Subject: user} }

// ListSpace has a player's profile name a space if they are a member there, and otherwise not.
func (g *Game) ListSpace(ctx context.Context, space, user string) error {
	return g.editProfile(ctx, user, func(in *record.View, p *Profile) { p.list(in, space, user) })
}

func (p *Profile) list(in *record.View, space, user string) {
	if _, member := in.Raw(store.Key{Space: space, Name: MemberName(user)}); !member {
		p.Spaces = without(p.Spaces, space)
	} else if !slices.Contains(p.Spaces, space) {
		p.Spaces = append(p.Spaces, space)
	}
}

// Unlisted returns the spaces that a job has yet to add to a player's profile,
// which after a crash may lack one.
func (g *Game) Unlisted(ctx context.Context, user string, now time.Time) (spaces []string, err error) {
	const longestWait = 10 * time.Minute // for a job's first run, or its next try
	id := listJob(user)
	keys, err := g.db.Due(ctx, laneOf(id), now.Add(longestWait), math.MaxInt32)
	for _, k := range keys {
		if k.Name == id.Name() {
			spaces = append(spaces, k.Space)
		}
	}
	return spaces, err
}
