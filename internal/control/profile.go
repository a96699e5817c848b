package control

// Profile shows the presser's profile.
type Profile struct{}

func (*Profile) wire(w *wire) { w.verb("profile") }

// Words chooses between words and ASCII.
type Words struct{ On bool }

func (c *Words) wire(w *wire) {
	w.verb("words")
	w.onOff(&c.On)
}

// Style chooses a style, from the profile.
type Style struct{ Style string }

func (c *Style) wire(w *wire) { w.verb("style", &c.Style) }

// Styles offers the styles, from a board.
type Styles struct{ Round string }

func (c *Styles) wire(w *wire) { w.verb("styles", &c.Round) }

// BoardStyle chooses a style, and shows a board in it.
type BoardStyle struct{ Round, Style string }

func (c *BoardStyle) wire(w *wire) { w.verb("board-style", &c.Round, &c.Style) }

// Export sends the presser their data.
type Export struct{}

func (*Export) wire(w *wire) { w.verb("export") }

// AskErase asks whether to erase it.
type AskErase struct{}

func (*AskErase) wire(w *wire) { w.verb("erase") }

// Erase erases it.
type Erase struct{}

func (*Erase) wire(w *wire) { w.verb("erase-yes") }
