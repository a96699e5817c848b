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
	Words     bool           `json:"words,omitempty"` // the style is words; format 1 knew no other
	Style     string         `json:"style,omitempty"`
	Language  string         `json:"language,omitempty"`
	Taught    bool           `json:"taught,omitempty"` // they have passed a lesson
	LastBoard OwnBoardNote   `json:"lastBoard,omitzero"`
	Boards    map[string]int `json:"boards,omitempty"` // how many they have had under each set of rules, up to firstBoards
	Spaces    []string       `json:"spaces,omitempty"` // where they have played
	Places    []Place        `json:"places,omitempty"` // the tables that they joined last
}

// A Place is a table in a space.
type Place struct {
	Space string `json:"space"`
	Table string `json:"table"`
}

const (
	maxPlaces  = 32
	wordsStyle = "words"
)

// Check implements [record.Value].
func (*Profile) Check() error { return nil }

func (p Profile) isEmpty() bool {
	return !p.Words && p.Style == "" && p.Language == "" && !p.Taught && p.LastBoard.Round == "" && len(p.Spaces) == 0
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
	prefs := Prefs{Style: p.Style, Language: p.Language, SpaceLanguage: l.Chosen, Taught: p.Taught}
	if p.Words {
		prefs.Style = wordsStyle
	}
	return p, prefs
}

// Prefs returns the caller's preferences, and their space's.
func (g *Game) Prefs(ctx context.Context, c Caller) (Prefs, error) {
	return record.Read(ctx, g.db, c.Space, func(in *record.View) (Prefs, error) {
		_, prefs := loadPrefs(in, c)
		return prefs, nil
	})
}

// SetStyle chooses how a player's boards are drawn.
func (g *Game) SetStyle(ctx context.Context, user, style string) error {
	return g.editProfile(ctx, user, func(p *Profile) { p.Words, p.Style = style == wordsStyle, style })
}

// SetLanguage chooses a player's language. The empty one follows their locale.
func (g *Game) SetLanguage(ctx context.Context, user, language string) error {
	return g.editProfile(ctx, user, func(p *Profile) { p.Language = language })
}

// enrol notes a space, and a table there unless that is empty, in a player's profile.
func (g *Game) enrol(ctx context.Context, user string, at Place) error {
	return g.editProfile(ctx, user, func(p *Profile) {
		if !slices.Contains(p.Spaces, at.Space) {
			p.Spaces = append(p.Spaces, at.Space)
		}
		if at.Table != "" {
			p.Places = append(slices.DeleteFunc(p.Places, func(old Place) bool { return old == at }), at)
			p.Places = p.Places[max(0, len(p.Places)-maxPlaces):]
		}
	})
}

// ForgetSpace removes a space from a player's profile.
func (g *Game) ForgetSpace(ctx context.Context, user, space string) error {
	return g.editProfile(ctx, user, func(p *Profile) {
		p.Spaces = slices.DeleteFunc(p.Spaces, func(s string) bool { return s == space })
		p.Places = slices.DeleteFunc(p.Places, func(at Place) bool { return at.Space == space })
	})
}

// editProfile writes only a change, and keeps no record of an empty profile.
func (g *Game) editProfile(ctx context.Context, user string, edit func(*Profile)) error {
	return g.db.Update(ctx, OwnSpace(user), func(tx *record.Tx) error {
		var old Profile
		tx.Load(profileName, &old)
		p := old
		p.Spaces, p.Places, p.Boards = slices.Clone(old.Spaces), slices.Clone(old.Places), maps.Clone(old.Boards)
		edit(&p)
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
	return record.Read(ctx, g.db, space, func(in *record.View) (string, error) {
		l := loadLanguage(in)
		return cmp.Or(l.Chosen, l.Locale), nil
	})
}

// NoteSpace keeps what a caller tells of their space, for the jobs that run there.
func NoteSpace(tx *record.Tx, c Caller) {
	if l := loadLanguage(tx.View); c.Locale != "" && l.Locale != c.Locale {
		l.Locale = c.Locale
		tx.Put(languageName, &l)
	}
	noteGuest(tx, c)
}
