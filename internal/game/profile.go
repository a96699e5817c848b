package game

import (
	"cmp"
	"context"
	"maps"
	"reflect"
	"slices"

	"leapfrog/internal/record"
	"leapfrog/internal/store"
)

// A Profile is what holds for a player everywhere.
type Profile struct {
	Style     string         `json:"style,omitempty"`
	Language  string         `json:"language,omitempty"`
	Taught    bool           `json:"taught,omitempty"` // they have passed a lesson
	LastBoard OwnBoardNote   `json:"lastBoard,omitzero"`
	Spaces    []string       `json:"spaces,omitempty"` // where they have played
	Boards    map[string]int `json:"boards,omitempty"` // how many they have had under each set of rules, up to firstBoards
}

// Check implements [record.Value].
func (*Profile) Check() error { return nil }

func (p Profile) isEmpty() bool {
	return p.Style == "" && p.Language == "" && !p.Taught && p.LastBoard.Round == "" && len(p.Spaces) == 0
}

// LoadProfile returns the profile in a player's own space.
func LoadProfile(in *record.View) (p Profile) {
	in.Load(profileName, &p)
	return p
}

// Prefs say how a player wants things shown. Each is empty until it is chosen.
type Prefs struct {
	Style         string
	Language      string
	SpaceLanguage string // for public messages
	Taught        bool
}

func prefsKeys(c Caller) []store.Key {
	return []store.Key{profileKey(c.User), {Space: c.Space, Name: languageName}}
}

func loadPrefs(in *record.View, c Caller) (Profile, Prefs) {
	var p Profile
	var l Language
	keys := prefsKeys(c)
	in.Fetch(keys...)
	in.Peek(keys[0], &p)
	in.Peek(keys[1], &l)
	return p, Prefs{Style: p.Style, Language: p.Language, SpaceLanguage: l.Chosen, Taught: p.Taught}
}

// Prefs returns the caller's preferences, and their space's.
func (g *Game) Prefs(ctx context.Context, c Caller) (Prefs, error) {
	return record.Read(ctx, g.db, c.Space, func(in *record.View) (Prefs, error) {
		_, prefs := loadPrefs(in, c)
		return prefs, nil
	})
}

// SetPrefs chooses a player's style and language. What is nil stays as it is.
func (g *Game) SetPrefs(ctx context.Context, user string, style, language *string) error {
	return g.editProfile(ctx, user, func(_ *record.View, p *Profile) {
		p.Style, p.Language = *cmp.Or(style, &p.Style), *cmp.Or(language, &p.Language)
	})
}

// editProfile writes only a change, and keeps no record of an empty profile.
func (g *Game) editProfile(ctx context.Context, user string, edit func(*record.View, *Profile)) error {
	return g.db.Update(ctx, OwnSpace(user), func(tx *record.Tx) error {
		var old Profile
		tx.Load(profileName, &old)
		p := old
		p.Spaces, p.Boards = slices.Clone(old.Spaces), maps.Clone(old.Boards)
		edit(tx.View, &p)
		switch {
		case reflect.DeepEqual(p, old):
		case p.isEmpty():
			tx.Delete(profileName)
		default:
			tx.Put(profileName, &p)
		}
		return nil
	})
}

// Language is what a space's public messages are written in.
type Language struct {
	Chosen string `json:"chosen,omitempty"` // by a manager
	Locale string `json:"locale,omitempty"` // the space's own, as last seen
}

// Check implements [record.Value].
func (*Language) Check() error { return nil }

func loadLanguage(in *record.View) (l Language) {
	in.Load(languageName, &l)
	return l
}

// Language returns the locale for a message that no player asked for.
func (g *Game) Language(ctx context.Context, space string) (string, error) {
	l, err := record.Get[Language](ctx, g.db, space, languageName)
	return cmp.Or(l.Chosen, l.Locale), err
}

// NoteSpace keeps what a caller tells of their space, for the jobs that run there.
// In a DM it makes them a member, so that erasure finds what they leave.
func (g *Game) NoteSpace(tx *record.Tx, c Caller) {
	if _, isDM := DM(c.Space); isDM && !IsMember(tx.View, c.User) {
		g.Enter(tx, c)
		return
	}
	noteSpace(tx, c)
}

func noteSpace(tx *record.Tx, c Caller) {
	if l := loadLanguage(tx.View); c.Locale != "" && l.Locale != c.Locale {
		l.Locale = c.Locale
		tx.Put(languageName, &l)
	}
	if server, isServer := Server(c.Space); isServer && c.Guest {
		SchedulePurge(tx, server, c.Time)
	}
}
