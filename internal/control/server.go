package control

import "leapfrog/internal/game/score"

// Top shows the first page of a leaderboard.
type Top struct{ Period score.Period }

func (c *Top) wire(w *wire) {
	w.verb("top")
	text(w, &c.Period)
}

// TopPage shows a leaderboard after its first rows.
type TopPage struct {
	Period score.Period
	First  int
}

func (c *TopPage) wire(w *wire) {
	w.verb("top-page")
	text(w, &c.Period)
	w.count(&c.First)
}

// PingMe takes or gives back the role that is pinged with the daily.
type PingMe struct{ On bool }

func (c *PingMe) wire(w *wire) {
	w.verb("ping")
	w.onOff(&c.On)
}

// Strikes lists a player's results, after the first few.
type Strikes struct {
	Player string
	First  int
}

func (c *Strikes) wire(w *wire) {
	w.verb("strikes", &c.Player)
	w.count(&c.First)
}

// Strike voids a result.
type Strike struct{ Player, Table, Round string }

func (c *Strike) wire(w *wire) { w.verb("strike", &c.Player, &c.Table, &c.Round) }

// Unstrike gives a result back.
type Unstrike struct{ Player, Table, Round string }

func (c *Unstrike) wire(w *wire) { w.verb("unstrike", &c.Player, &c.Table, &c.Round) }

// Bar keeps a player out of the standings, or lets them back.
type Bar struct {
	Player string
	On     bool
}

func (c *Bar) wire(w *wire) {
	w.verb("bar", &c.Player)
	w.onOff(&c.On)
}

// Rulings lists what managers have done, after the first rows.
type Rulings struct{ First int }

func (c *Rulings) wire(w *wire) {
	w.verb("rulings")
	w.count(&c.First)
}

// CancelEvent calls an event off.
type CancelEvent struct{ Event string }

func (c *CancelEvent) wire(w *wire) { w.verb("cancel-event", &c.Event) }

// AskCancelEvent asks first, as people are playing it.
type AskCancelEvent struct{ Event string }

func (c *AskCancelEvent) wire(w *wire) { w.verb("ask-cancel", &c.Event) }
