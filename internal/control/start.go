package control

import (
	"strconv"
	"strings"
)

// Start is a round that someone asked for. It fits in a button, so that nothing
// is stored while they are asked to confirm.
type Start struct {
	Replaces    string // the round that they agree to end
	Together    bool
	Minutes     int
	Code        string // the puzzle's; empty for a fresh race
	Kind, Level string // a fresh race's
}

// wire packs the arguments as "r10/grid.easy" or "t0/CODE", as the largest
// puzzle's code leaves little room.
func (c *Start) wire(w *wire) {
	how, what := "r"+strconv.Itoa(c.Minutes), c.Code
	if c.Together {
		how = "t" + how[1:]
	}
	if c.Code == "" {
		what = c.Kind + "." + c.Level
	}
	w.verb("new", &c.Replaces, &how, &what)
	if !w.reading {
		return
	}
	minutes, err := strconv.ParseUint(how[1:], 10, 30)
	c.Together, c.Minutes, w.bad = how[0] == 't', int(minutes), w.bad || err != nil
	if kind, level, fresh := strings.Cut(what, "."); fresh {
		c.Kind, c.Level = kind, level
	} else {
		c.Code = what
	}
}
