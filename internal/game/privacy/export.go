package privacy

import (
	"context"
	"time"

	"leapfrog/internal/game"
	"leapfrog/internal/game/contest"
	"leapfrog/internal/game/pass"
	"leapfrog/internal/game/score"
	"leapfrog/internal/record"
)

// An Export is everything that is stored about a player.
type Export struct {
	Format int           `json:"format"`
	User   string        `json:"user"`
	Words  bool          `json:"words"`
	Places []SpaceExport `json:"places"`

	Profile  game.Profile        `json:"profile"`
	Progress game.Progress       `json:"progress"`
	Seen     map[string][]uint32 `json:"seen,omitempty"`   // fingerprints of training puzzles, by kind
	Boards   []game.Entry        `json:"boards,omitempty"` // solo, lesson and training
	Passes   pass.Held           `json:"passes,omitzero"`  // for the page, by their hashes
}

// A SpaceExport is a player's part of one server or DM.
type SpaceExport struct {
	Server string       `json:"server,omitempty"`
	DM     string       `json:"dm,omitempty"`
	Record score.Member `json:"record"`
	Games  []game.Entry `json:"games"`

	Name        string               `json:"name,omitempty"`
	Invitations []contest.Invitation `json:"invitations,omitempty"`
	Rulings     []score.Ruling       `json:"rulings,omitempty"` // by or about them, with nobody else named
	RolesWon    []string             `json:"rolesWon,omitempty"`

	LastBoards map[string]game.BoardNote `json:"lastBoards,omitempty"` // by channel
}

// exportFormat is the version of the export's JSON, to which fields are only added.
const exportFormat = 1

// Export gathers a player's data from every space.
func (k *Keeper) Export(ctx context.Context, user string, now time.Time) (Export, error) {
	out := Export{Format: exportFormat, User: user, Places: []SpaceExport{}}
	err := k.db.View(ctx, game.OwnSpace(user), func(in *record.View) error {
		own := game.LoadHoldings(in, user, now)
		out.Words, out.Profile, out.Progress, out.Seen, out.Boards = own.Profile.Style == "words", own.Profile, own.Progress, own.Seen, own.Games
		out.Passes = pass.Load(in)
		return nil
	})
	if err != nil {
		return out, err
	}
	spaces, err := k.SpacesOf(ctx, user, now)
	if err != nil {
		return out, err
	}
	for _, space := range spaces {
		part, err := record.Read(ctx, k.db, space, func(in *record.View) (SpaceExport, error) { return exportSpace(in, user, now), nil })
		if err != nil {
			return out, err
		}
		if server, ok := game.Server(space); ok {
			part.Server = server
		} else {
			part.DM, _ = game.DM(space)
		}
		out.Places = append(out.Places, part)
	}
	return out, nil
}

func exportSpace(in *record.View, user string, now time.Time) SpaceExport {
	played, held := game.LoadHoldings(in, user, now), contest.LoadHoldings(in, user)
	part := SpaceExport{
		Games: played.Games, Name: played.Name, LastBoards: played.LastBoards,
		Invitations: held.Invitations, RolesWon: held.RolesWon,
	}
	part.Record, part.Rulings = score.Holdings(in, user)
	return part
}
