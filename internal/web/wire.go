package web

import "leapfrog/puzzle"

// What goes between the page and the server. page/api.js mirrors these types.
// Texts are worded here, in chat's markup.

// A call is one request of the page's. Its verb says which other fields count.
type call struct {
	Verb     string `json:"verb"`
	Round    string `json:"round,omitempty"`
	Revision int    `json:"revision,omitempty"` // of the board that the page shows
	Steps    []step `json:"steps,omitempty"`
	Which    string `json:"which,omitempty"` // a puzzle, a kind of puzzle, a lesson or a stored line
	Moves    int    `json:"moves,omitempty"` // how far into that line
	Agreed   bool   `json:"agreed,omitempty"`
	Link     string `json:"link,omitempty"`
}

// A step is a move, or else an undo of some moves. Each adds one to a board's revision.
type step struct {
	Move puzzle.Move `json:"move,omitempty"`
	Undo int         `json:"undo,omitempty"`
}

// A reply has one field set.
type reply struct {
	Home    *home  `json:"home,omitempty"`
	Board   *board `json:"board,omitempty"`
	Film    *film  `json:"film,omitempty"`
	Ask     *note  `json:"ask,omitempty"` // a question, whose last offer is the yes
	Refusal string `json:"refusal,omitempty"`
	Session string `json:"session,omitempty"`
}

// An offer is a button.
type offer struct {
	Label   string `json:"label"`
	Call    call   `json:"call"`
	Primary bool   `json:"primary,omitempty"`
}

// A note is what there is to say of a position.
type note struct {
	Text   string  `json:"text,omitempty"`
	Marks  marks   `json:"marks,omitzero"`
	Offers []offer `json:"offers,omitempty"`
}

type marks struct {
	Pointed []string    `json:"pointed,omitempty"`
	Cut     int         `json:"cut,omitempty"` // a line after this column or place
	Move    puzzle.Move `json:"move,omitempty"`
}

type board struct {
	Round     string        `json:"round"`
	Revision  int           `json:"revision"`
	Title     string        `json:"title"`
	Tags      []string      `json:"tags,omitempty"`
	Start     string        `json:"start,omitempty"` // empty during a countdown
	Line      []puzzle.Move `json:"line,omitempty"`
	Undone    int           `json:"undone,omitempty"` // moves taken back, where they count
	Par       int           `json:"par,omitempty"`
	Proven    bool          `json:"proven,omitempty"`
	Intro     string        `json:"intro,omitempty"`
	Rules     string        `json:"rules,omitempty"`
	Frozen    bool          `json:"frozen,omitempty"` // no move is on offer
	Ended     bool          `json:"ended,omitempty"`
	Left      int64         `json:"left,omitempty"` // milliseconds until it opens, or else ends
	Pace      int64         `json:"pace"`           // milliseconds between looks
	Note      *note         `json:"note,omitempty"` // nil if the page has it already
	Exits     []offer       `json:"exits,omitempty"`
	Standings []row         `json:"standings,omitzero"` // nil unless they were read
}

type row struct {
	Rank   int    `json:"rank,omitempty"`
	Name   string `json:"name"` // with no markup
	Result string `json:"result"`
	Own    bool   `json:"own,omitempty"`
}

// A film is one or more lines to watch. It opens at its first moment.
type film struct {
	Round   string   `json:"round"`
	Title   string   `json:"title"`
	Text    string   `json:"text"`
	Start   string   `json:"start"`
	Moments []moment `json:"moments"`
}

// A moment is a note on a line, after some of its moves.
type moment struct {
	note
	Line []puzzle.Move `json:"line"`
	At   int           `json:"at"`
}

type home struct {
	Shelves   []shelf           `json:"shelves"`
	Languages map[string]string `json:"languages"` // their own names, by code
}

type shelf struct {
	Kind  string `json:"kind"` // a class of page/home.css
	Title string `json:"title"`
	Tiles []tile `json:"tiles"`
}

type tile struct {
	Label  string `json:"label"`
	Call   call   `json:"call"`
	Detail string `json:"detail,omitempty"`
	Start  string `json:"start,omitempty"` // a position to picture
	Icon   string `json:"icon,omitempty"`
	Done   bool   `json:"done,omitempty"`
}
