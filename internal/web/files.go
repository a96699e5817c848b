package web

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"embed"
	"encoding/json"
	"fmt"
	"html"
	"io/fs"
	"net/http"
	"path"
	"strings"
	"time"

	"golang.org/x/text/language"

	"leapfrog/internal/words"
)

//go:embed page
var page embed.FS

// scriptWords lists the entries that the page's scripts say for themselves.
func scriptWords() []words.ID {
	return []words.ID{
		"button.back", "button.cancel", "button.first", "button.forward", "button.hint", "button.last", "button.play",
		"button.restart", "button.rules", "button.standings", "button.undo", "draw.coinMoved", "draw.markerMoved",
		"list.comma", "viewer.move", "viewer.start",
		"button.toBoard", "web.bestKnown", "web.board", "web.changed", "web.choose", "web.closedTitle", "web.empty",
		"web.expired", "web.expiredTitle", "web.gap", "web.goal", "web.home", "web.immovable", "web.landing", "web.marker",
		"web.movable", "web.moves", "web.offline", "web.offlineTitle", "web.own", "web.par", "web.passed", "web.pause",
		"web.pointed", "web.reconnecting", "web.retry", "web.saving", "web.single", "web.stack", "web.tagline",
		"web.target", "web.timeLeft", "web.undone", "web.unsaved", "web.watch",
	}
}

// voiceOf picks the language that the address names, or else the browser's first that we speak.
func voiceOf(r *http.Request) *words.Voice {
	catalogue := words.BuiltIn()
	wanted, _, _ := language.ParseAcceptLanguage(cmp.Or(r.URL.Query().Get("lang"), r.Header.Get("Accept-Language")))
	for _, tag := range wanted {
		base, _ := tag.Base()
		for _, code := range catalogue.Languages() {
			if ours, _, _ := strings.Cut(code, "-"); ours == base.String() {
				return catalogue.Voice(code)
			}
		}
	}
	return catalogue.English()
}

// serveFile serves one of the page's files, by its name alone.
func serveFile(w http.ResponseWriter, r *http.Request, name string) {
	name = cmp.Or(name, "index.html")
	data, err := page.ReadFile("page/" + name)
	if err != nil {
		http.NotFound(w, r)
		return
	}
	if name == "index.html" {
		data = index(data, voiceOf(r))
		w.Header().Set("Vary", "Accept-Language")
	}
	// Named here, as a host's own table of types may be wrong, and a module must not be.
	types := map[string]string{".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
	w.Header().Set("Content-Type", types[path.Ext(name)]+"; charset=utf-8")
	w.Header().Set("Cache-Control", "no-cache")
	w.Header().Set("ETag", fmt.Sprintf(`"%x"`, sha256.Sum256(data)))
	http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(data))
}

// index fills in the page's words, and names every module so that they load side by side.
func index(blank []byte, v *words.Voice) []byte {
	entries := map[words.ID]string{}
	for _, id := range scriptWords() {
		entries[id] = v.Say(id)
	}
	script, _ := json.Marshal(entries)       // strings cannot fail, and their "<" is escaped
	modules, _ := fs.Glob(page, "page/*.js") // the pattern is sound
	var preloads strings.Builder
	for _, name := range modules {
		fmt.Fprintf(&preloads, `<link rel="modulepreload" href="%s">`, path.Base(name))
	}
	return []byte(strings.NewReplacer(
		"$language", v.Language(), `"$words"`, string(script), "$modules", preloads.String(),
		"$home", html.EscapeString(v.Say("web.home")), "$loading", html.EscapeString(v.Say("web.loading")),
	).Replace(string(blank)))
}
