package game

import (
	"slices"
	"strings"
	"time"

	"leapfrog/internal/record"
	"leapfrog/internal/store"
)

// Holdings are what this package stores about a player in one space.
type Holdings struct {
	Games      []Entry
	Name       string
	LastBoards map[string]BoardNote

	// Only their own space has these.
	Profile  Profile
	Progress Progress
	Seen     map[string][]uint32
}

// LoadHoldings returns all of them.
func LoadHoldings(in *record.View, user string, now time.Time) Holdings {
	h := Holdings{Profile: LoadProfile(in), Progress: loadProgress(in), Seen: map[string][]uint32{}}
	// A race's position is nowhere to be had before it opens, and has no moves yet.
	h.Games = slices.DeleteFunc(LoadHistory(in, user, 0), func(e Entry) bool { return e.Round.Hidden(now) })
	sortEntries(h.Games)
	in.Load(nameName(user), (*displayName)(&h.Name))
	var boards lastBoards
	in.Load(lastBoardsName(user), &boards)
	h.LastBoards = boards.Channels
	lists, _ := record.Page[Seen](in, store.Range{Prefix: seenName("")})
	for _, list := range lists {
		h.Seen[strings.TrimPrefix(list.Name, seenName(""))] = list.Value
	}
	return h
}
