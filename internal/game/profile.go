package game

import (
	"context"
	"slices"
	"strings"
	"time"

	"leapfrog/internal/record"
)

// A Profile is what holds for a player everywhere.
type Profile struct {
	Words  bool     `json:"words,omitempty"`  // describe boards in words
	Spaces []string `json:"spaces,omitempty"` // everywhere that has records of them
	Places []Place  `json:"places,omitempty"` // the tables that they joined last
}

// A Place is a table in a space.
type Place struct {
	Space string `json:"space"`
	Table string `json:"table"`
}

const maxPlaces = 32

// Check implements [record.Value].
func (*Profile) Check() error { return nil }

// Profile returns a player's profile, which is zero if they have none.
func (g *Game) Profile(ctx context.Context, user string) (Profile, error) {
	return g.editProfile(ctx, user, func(*Profile) {})
}

// SetWords chooses between boards in words and drawn ones.
func (g *Game) SetWords(ctx context.Context, user string, words bool) (Profile, error) {
	return g.editProfile(ctx, user, func(p *Profile) { p.Words = words })
}

func (g *Game) enrol(ctx context.Context, user string, at Place) error {
	_, err := g.editProfile(ctx, user, func(p *Profile) {
		if !slices.Contains(p.Spaces, at.Space) {
			p.Spaces = append(p.Spaces, at.Space)
		}
		p.Places = append(slices.DeleteFunc(p.Places, func(old Place) bool { return old == at }), at)
		p.Places = p.Places[max(0, len(p.Places)-maxPlaces):]
	})
	return err
}

// forget removes a space from a player's profile.
func (g *Game) forget(ctx context.Context, user, space string) error {
	_, err := g.editProfile(ctx, user, func(p *Profile) {
		p.Spaces = slices.DeleteFunc(p.Spaces, func(s string) bool { return s == space })
		p.Places = slices.DeleteFunc(p.Places, func(at Place) bool { return at.Space == space })
	})
	return err
}

// editProfile writes only a change, and keeps no record of an empty profile.
func (g *Game) editProfile(ctx context.Context, user string, edit func(*Profile)) (p Profile, err error) {
	err = g.db.Update(ctx, profileKey(user).Space, func(tx *record.Tx) error {
		var old Profile
		tx.Load(profileName, &old)
		p = Profile{old.Words, slices.Clone(old.Spaces), slices.Clone(old.Places)}
		switch edit(&p); {
		case p.Words == old.Words && slices.Equal(p.Spaces, old.Spaces) && slices.Equal(p.Places, old.Places):
		case !p.Words && len(p.Spaces) == 0:
			tx.Delete(profileName)
		default:
			tx.Put(profileName, &p)
		}
		return nil
	})
	return p, err
}

// An Export is everything that is stored about a player.
type Export struct {
	Format int           `json:"format"`
	User   string        `json:"user"`
	Words  bool          `json:"words"`
	Places []SpaceExport `json:"places"`
}

// A SpaceExport is a player's part of one server or DM.
type SpaceExport struct {
	Server string  `json:"server,omitempty"`
	DM     string  `json:"dm,omitempty"`
	Record Member  `json:"record"`
	Games  []Entry `json:"games"`
}

// Export gathers a player's data from every space.
func (g *Game) Export(ctx context.Context, user string, now time.Time) (Export, error) {
	p, err := g.Profile(ctx, user)
	if err != nil {
		return Export{}, err
	}
	out := Export{Format: record.Format, User: user, Words: p.Words, Places: make([]SpaceExport, len(p.Spaces))}
	for i, space := range p.Spaces {
		part := &out.Places[i]
		if server, ok := strings.CutPrefix(space, serverPrefix); ok {
			part.Server = server
		} else {
			part.DM = strings.TrimPrefix(space, dmPrefix)
		}
		if part.Games, err = g.History(ctx, space, user, 0); err != nil {
			return Export{}, err
		}
		// A race's position is nowhere to be had before it opens, and has no moves yet.
		part.Games = slices.DeleteFunc(part.Games, func(e Entry) bool { return e.Round.Hidden(now) })
		err = g.db.Update(ctx, space, func(tx *record.Tx) error {
			part.Record = loadMember(tx, user)
			return nil
		})
		if err != nil {
			return Export{}, err
		}
	}
	return out, nil
}
