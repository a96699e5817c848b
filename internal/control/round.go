package control

// Play joins a round.
type Play struct{ Round string }

func (c *Play) wire(w *wire) { w.verb("play", &c.Round) }

// Rules explains a round's puzzle.
type Rules struct{ Round string }

func (c *Rules) wire(w *wire) { w.verb("rules", &c.Round) }

// Skip cuts a countdown short.
type Skip struct{ Round string }

func (c *Skip) wire(w *wire) { w.verb("skip", &c.Round) }

// Results shows a round's standings, after its first rows.
type Results struct {
	Round string
	First int
}

func (c *Results) wire(w *wire) {
	w.verb("results", &c.Round)
	w.count(&c.First)
}

// Race starts a fresh race.
type Race struct{ Kind, Level string }

func (c *Race) wire(w *wire) { w.verb("fresh", &c.Kind, &c.Level) }

// Solo opens a solo board on the puzzle with a code.
type Solo struct{ Code string }

func (c *Solo) wire(w *wire) { w.verb("solo", &c.Code) }

// ConfirmSolo does so in place of an unfinished one.
type ConfirmSolo struct{ Code string }

func (c *ConfirmSolo) wire(w *wire) { w.verb("solo-yes", &c.Code) }

// Daily opens the daily.
type Daily struct{}

func (*Daily) wire(w *wire) { w.verb("daily") }

// Share posts a daily's result.
type Share struct{ Round string }

func (c *Share) wire(w *wire) { w.verb("share", &c.Round) }

// Accept takes up a duel.
type Accept struct{ Challenger, Round string }

func (c *Accept) wire(w *wire) { w.verb("accept", &c.Challenger, &c.Round) }

// Decline turns a duel down.
type Decline struct{ Challenger, Round string }

func (c *Decline) wire(w *wire) { w.verb("decline", &c.Challenger, &c.Round) }

// Rematch invites the other player of an ended duel.
type Rematch struct{ Round string }

func (c *Rematch) wire(w *wire) { w.verb("rematch", &c.Round) }

// Match shows the standings of an event's match, after its first rows.
type Match struct {
	Round string
	First int
}

func (c *Match) wire(w *wire) {
	w.verb("match", &c.Round)
	w.count(&c.First)
}

// Cancel answers no to a question.
type Cancel struct{}

func (*Cancel) wire(w *wire) { w.verb("cancel") }
