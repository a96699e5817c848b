package words

import (
	"math/big"
	"strconv"
)

// An ID names an entry of the catalogue, such as "board.solved". Write each as
// one whole string literal, so that a test can find the entries nothing uses.
type ID string

// A Phrase is something to say, not yet in any language: an entry with its
// arguments.
type Phrase struct {
	ID   ID
	Args []Arg
}

// New returns a phrase.
func New(id ID, args ...Arg) Phrase { return Phrase{id, args} }

// IsZero reports whether there is nothing to say.
func (p Phrase) IsZero() bool { return p.ID == "" }

// String says p in English.
func (p Phrase) String() string { return English().Phrase(p) }

// An Error is an error that can be told to a player in any language. Find it
// with [errors.AsType].
type Error struct {
	Phrase
	Kind error // what [errors.Is] matches besides, if anything
}

// Fail returns an [*Error].
func Fail(id ID, args ...Arg) error { return &Error{Phrase: New(id, args...)} }

func (e *Error) Error() string { return e.String() }

func (e *Error) Unwrap() error { return e.Kind }

// An Arg fills one {{.Name}} of an entry.
type Arg struct {
	name   string
	text   string
	say    func(*Voice) string // in place of text, where the language matters
	counts bool                // whether count picks the plural form
	count  int
}

// Text is an argument that reads the same in every language.
func Text(name, text string) Arg { return Arg{name: name, text: text} }

// Int is a number in plain digits, such as a place or a move's number.
func Int(name string, n int) Arg { return Arg{name: name, text: strconv.Itoa(n)} }

// Count fills {{.Count}} in plain digits, and picks the entry's plural form.
func Count(n int) Arg {
	return Arg{name: "Count", text: strconv.Itoa(n), counts: true, count: n}
}

// Total is [Count] for a number that may be large: its digits are grouped.
func Total(n *big.Int) Arg {
	const tail = 10_000_000 // no plural rule looks further
	above, count := new(big.Int).QuoRem(n, big.NewInt(tail), new(big.Int))
	return Arg{
		name: "Count", counts: true, count: above.Sign()*tail + int(count.Int64()),
		say: func(v *Voice) string { return v.group(n.String()) },
	}
}

// Grouped is a number with its digits grouped: 1,000 in English.
func Grouped(name string, n int) Arg {
	return Arg{name: name, say: func(v *Voice) string { return v.group(strconv.Itoa(n)) }}
}

// Inner is a phrase within a phrase. Keep it to a name or a whole clause, as
// nothing can inflect it.
func Inner(name string, p Phrase) Arg {
	return Arg{name: name, say: func(v *Voice) string { return v.Phrase(p) }}
}

// And is a list such as "a, b and c".
func And(name string, items []string) Arg {
	return Arg{name: name, say: func(v *Voice) string { return v.And(items) }}
}

// Or is a list such as "a, b or c".
func Or(name string, items []string) Arg {
	return Arg{name: name, say: func(v *Voice) string { return v.Or(items) }}
}
