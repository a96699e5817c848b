package game

import (
	"context"
	"strconv"
	"strings"

	"leapfrog/internal/jobs"
	"leapfrog/internal/record"
)

// firstBoards is how many boards it takes for a set of rules to be known.
const firstBoards = 3

// rules names what a player must know to play from p: its full form without the
// pieces, such as "grid:classic", and with a + if it has targets.
func (p Position) rules() string {
	fields := strings.Split(p.String(), ":")
	return fields[0] + ":" + fields[1] + strings.Repeat("+", len(fields)-3)
}

// markFirst marks a new seat if its rules are still new to its player.
func (g *Game) markFirst(tx *record.Tx, c Caller, b *Board) {
	rules := b.Round.Start.rules()
	count := b.profile.Boards[rules] + 1
	b.Seat.First = count <= firstBoards
	switch {
	case !b.Seat.First || b.Round.Format().Watched: // a lesson shows its own words in their place
	case b.Round.Format().Seating == WithPlayer:
		p := LoadProfile(tx.View)
		p.count(rules, count)
		tx.Put(profileName, &p)
	default:
		id := firstJob(c.User, rules+"/"+strconv.Itoa(count))
		HeadStart(tx, id, c.Time, func(ctx context.Context) error { return g.CountFirst(ctx, c.Space, id.Subject) })
	}
}

func firstJob(user, board string) jobs.ID {
	return jobs.ID{Kind: FirstJob, Subject: user + "/" + board}
}

// CountFirst has a profile count a board in another space, which a job names as "user/rules/count".
func (g *Game) CountFirst(ctx context.Context, space, subject string) error {
	user, board, _ := strings.Cut(subject, "/")
	rules, number, _ := strings.Cut(board, "/")
	count, _ := strconv.Atoi(number)
	return g.editProfile(ctx, user, func(in *record.View, p *Profile) {
		p.list(in, space, user) // a profile that names no space would not be kept
		p.count(rules, count)
	})
}

func (p *Profile) count(rules string, boards int) {
	if p.Boards == nil {
		p.Boards = map[string]int{}
	}
	p.Boards[rules] = max(p.Boards[rules], boards)
}
