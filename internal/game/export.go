package game

import (
	"context"
	"slices"
	"strings"
	"time"

	"leapfrog/internal/record"
	"leapfrog/internal/store"
)

// An Export is everything that is stored about a player.
type Export struct {
	Format int           `json:"format"`
	User   string        `json:"user"`
	Words  bool          `json:"words"`
	Places []SpaceExport `json:"places"`

	Profile  Profile             `json:"profile"`
	Progress Progress            `json:"progress"`
	Seen     map[string][]uint32 `json:"seen,omitempty"`   // fingerprints of training puzzles, by kind
	Boards   []Entry             `json:"boards,omitempty"` // solo, lesson and training
}

// A SpaceExport is a player's part of one server or DM.
type SpaceExport struct {
	Server string  `json:"server,omitempty"`
	DM     string  `json:"dm,omitempty"`
	Record Member  `json:"record"`
	Games  []Entry `json:"games"`

	Name        string       `json:"name,omitempty"`
	Invitations []Invitation `json:"invitations,omitempty"`
	Rulings     []Ruling     `json:"rulings,omitempty"` // by or about them, with nobody else named
	Events      []Event      `json:"events,omitempty"`  // that they set up
	RolesSetUp  []string     `json:"rolesSetUp,omitempty"`
	RolesWon    []string     `json:"rolesWon,omitempty"`

	LastBoards map[string]boardNote `json:"lastBoards,omitempty"` // by channel
}

// exportFormat is the version of the export's JSON, to which fields are only added.
const exportFormat = 1

// Export gathers a player's data from every space.
func (g *Game) Export(ctx context.Context, user string, now time.Time) (Export, error) {
	out := Export{Format: exportFormat, User: user, Places: []SpaceExport{}, Seen: map[string][]uint32{}}
	err := g.db.View(ctx, ownSpace(user), func(in *record.View) error {
		in.Load(profileName, &out.Profile)
		out.Words, out.Progress, out.Boards = out.Profile.Words, loadProgress(in), history(in, user, 0)
		lists, _ := record.Page[Seen](in, store.Range{Prefix: seenName("")})
		for _, list := range lists {
			out.Seen[strings.TrimPrefix(list.Name, seenName(""))] = list.Value
		}
		return nil
	})
	if err != nil {
		return out, err
	}
	spaces, err := g.SpacesOf(ctx, user)
	if err != nil {
		return out, err
	}
	for _, space := range spaces {
		part, err := record.Read(ctx, g.db, space, func(in *record.View) (SpaceExport, error) { return exportSpace(in, user, now), nil })
		if err != nil {
			return out, err
		}
		if server, ok := Server(space); ok {
			part.Server = server
		} else {
			part.DM = strings.TrimPrefix(space, dmPrefix)
		}
		out.Places = append(out.Places, part)
	}
	return out, nil
}

func exportSpace(in *record.View, user string, now time.Time) SpaceExport {
	part := SpaceExport{Record: loadMember(in, user), Invitations: loadInvitations(in, user)}
	// A race's position is nowhere to be had before it opens, and has no moves yet.
	part.Games = slices.DeleteFunc(history(in, user, 0), func(e Entry) bool { return e.Round.Hidden(now) })
	sortEntries(part.Games)
	in.Load(nameName(user), (*displayName)(&part.Name))
	var boards lastBoards
	in.Load(lastBoardsName(user), &boards)
	part.LastBoards = boards.Channels
	for i := range part.Invitations {
		part.Invitations[i].To = ""
	}
	for _, r := range loadRulings(in) {
		switch user {
		case r.Player:
			r.By = ""
		case r.By:
			r.Player = ""
		default:
			continue
		}
		part.Rulings = append(part.Rulings, r)
	}
	part.Events = slices.DeleteFunc(loadEvents(in), func(e Event) bool { return e.Manager != user })
	if s := loadSettings(in); s.RoleBy == user {
		part.RolesSetUp = append(part.RolesSetUp, s.Role)
	}
	for _, t := range record.List[Trophy](in, store.Range{Prefix: trophyName("")}) {
		if t.Manager == user {
			part.RolesSetUp = append(part.RolesSetUp, t.Role)
		}
		if t.Holder == user {
			part.RolesWon = append(part.RolesWon, t.Role)
		}
	}
	return part
}
