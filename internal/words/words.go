// Package words is the catalogue of everything that a player reads.
//
// Each language is one TOML file in the catalogue folder. An entry is a whole
// sentence or label, with named arguments such as {{.Move}}, and with CLDR
// plural forms if it has a {{.Count}}. Code holds only ids and arguments.
package words

import (
	"embed"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"golang.org/x/text/language"
)

//go:embed catalogue/*.toml
var embedded embed.FS

// source is the language that every other is translated from.
const source = "en"

// builtIn never changes once read. The library's errors need it in English,
// and have nobody to be handed it by.
var builtIn = sync.OnceValue(func() *Catalogue { return Open(embedded) })

// BuiltIn returns the catalogue that is compiled into the program.
func BuiltIn() *Catalogue { return builtIn() }

// English returns the built-in catalogue's English.
func English() *Voice { return builtIn().English() }

// A Catalogue holds a voice for each language. A file is read when its
// language is first spoken.
type Catalogue struct{ voices map[string]func() *Voice }

// Open returns the catalogue in a file system's catalogue folder. The files
// are part of the program and are tested, so one that cannot be read panics.
func Open(files fs.FS) *Catalogue {
	c := &Catalogue{voices: map[string]func() *Voice{}}
	names, _ := fs.Glob(files, "catalogue/*.toml") // the pattern is sound
	for _, name := range names {
		code := strings.TrimSuffix(path.Base(name), ".toml")
		c.voices[code] = sync.OnceValue(func() *Voice {
			entries, err := readEntries(files, name)
			if err != nil {
				panic(fmt.Sprintf("words: %s: %v", code, err))
			}
			v := &Voice{tag: language.Make(code), entries: entries}
			if code != source {
				v.fallback = c.English()
			}
			return v
		})
	}
	return c
}

// Languages lists the catalogue's languages by the names of their files.
func (c *Catalogue) Languages() []string { return slices.Sorted(maps.Keys(c.voices)) }

// English returns the catalogue's English.
func (c *Catalogue) English() *Voice { return c.voices[source]() }

// Voice returns the voice for a locale, as Discord or LANG writes it: "de",
// "es-419", "pt_BR.UTF-8". A locale that the catalogue lacks gets English.
func (c *Catalogue) Voice(locale string) *Voice {
	locale, _, _ = strings.Cut(locale, ".")
	locale, _, _ = strings.Cut(locale, "@")
	locale = strings.ReplaceAll(locale, "_", "-")
	base, _, _ := strings.Cut(locale, "-")
	for _, code := range [...]string{locale, base} {
		if voice, ok := c.voices[code]; ok {
			return voice()
		}
	}
	return c.English()
}
