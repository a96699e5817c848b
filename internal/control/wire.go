// Package control is the ids of buttons. Each button is a struct that writes
// and reads its own arguments.
//
// An id is "1/verb/arguments…", where 1 is the version of this format. Buttons
// outlive releases, so a verb and its arguments never change meaning.
package control

import (
	"strconv"
	"strings"
)

const (
	format = "1"
	maxID  = 100
)

// A Control is a pointer to a button's arguments.
type Control interface {
	// wire names the verb and then each argument. It serves both to write and to read.
	wire(w *wire)
}

type wire struct {
	parts   []string // those written so far, or those left to read
	reading bool
	bad     bool
}

func text[T ~string](w *wire, s *T) {
	switch {
	case !w.reading:
		w.parts = append(w.parts, string(*s))
	case len(w.parts) == 0:
		w.bad = true
	default:
		*s, w.parts = T(w.parts[0]), w.parts[1:]
	}
}

// verb starts an id, and goes on with the arguments that are plain text.
func (w *wire) verb(name string, args ...*string) {
	got := name
	text(w, &got)
	w.bad = w.bad || got != name
	for _, arg := range args {
		text(w, arg)
	}
}

// count is an argument that counts something.
func (w *wire) count(n *int) {
	digits := strconv.Itoa(*n)
	text(w, &digits)
	if w.reading {
		parsed, err := strconv.ParseUint(digits, 10, 30)
		*n, w.bad = int(parsed), w.bad || err != nil
	}
}

func (w *wire) onOff(on *bool) {
	word := "off"
	if *on {
		word = "on"
	}
	text(w, &word)
	*on = word == "on"
}

// ID returns a button's id.
func ID(c Control) string {
	w := wire{parts: append(make([]string, 0, 6), format)}
	c.wire(&w)
	return strings.Join(w.parts, "/")
}

// Verb returns the verb of an id, or "" for one of another format. Arguments
// become parts of store keys, so each must be plain.
func Verb(id string) string {
	rest, ok := strings.CutPrefix(id, format+"/")
	odd := func(r rune) bool { return r <= ' ' || r > 'z' }
	if !ok || len(id) > maxID || strings.ContainsFunc(id, odd) || strings.Contains(id+"/", "//") {
		return ""
	}
	verb, _, _ := strings.Cut(rest, "/")
	return verb
}

// VerbOf returns the verb of a kind of button.
func VerbOf(c Control) string { return strings.Split(ID(c), "/")[1] }

// Parse reads an id into c, and reports whether it is one of that kind.
func Parse(id string, c Control) bool {
	if Verb(id) == "" {
		return false
	}
	w := wire{parts: strings.Split(id, "/")[1:], reading: true}
	c.wire(&w)
	return !w.bad && len(w.parts) == 0
}
