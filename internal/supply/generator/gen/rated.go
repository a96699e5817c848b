package main

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"math/bits"
	"slices"

	"leapfrog/internal/supply/generator/supply"
	"leapfrog/puzzle"
)

// A scale turns a grade into a rating. It is a model, and was not measured on
// people: a puzzle is harder for each move of its par, and for each doubling of
// the odds against random play.
type scale struct{ base, perMove, perDoubling int }

func (s scale) rate(g grade) int {
	return s.base + s.perMove*int(g.par) + s.perDoubling*(log2(certain)-log2(max(g.chance, 1)))>>logBits
}

// logBits is the number of binary places that log2 works out.
const logBits = 8

// log2 returns the logarithm of n, shifted left by logBits. Squaring a number
// doubles its logarithm, which brings the next binary place into view.
func log2(n uint64) int {
	log := bits.Len64(n) - 1
	fraction := n << bits.LeadingZeros64(n) >> 33 // from 1 to 2, with 30 binary places
	for range logBits {
		fraction = fraction * fraction >> 30
		carry := fraction >> 31
		log, fraction = log<<1|int(carry), fraction>>carry
	}
	return log
}

const (
	maxRating     = 2400
	maxTrivialPar = 4
	bandWidth     = 20 // in rating points
)

// A stock collects the candidates for the rated supply of one kind.
type stock struct {
	kind  string
	size  int
	scale scale
	races []*pool // whose levels its puzzles may match

	suited int
	bands  map[int]groups // by rating, and within that by style
}

func gridStock() *stock {
	return &stock{kind: "grid", size: 25_000, scale: scale{400, 25, 60}, races: gridPools()}
}

func coinStock() *stock {
	return &stock{kind: "coins", size: 5_000, scale: scale{300, 70, 110}, races: coinPools()}
}

// stockUp offers s to st. Only the very shortest puzzles may be impossible to lose.
func stockUp[S start[S]](st *stock, s S, g grade) {
	rating := st.scale.rate(g)
	if !eligible(s, g) || g.chance == certain && g.par > maxTrivialPar || rating >= maxRating {
		return
	}
	if st.bands == nil {
		st.bands = map[int]groups{}
	}
	band := rating / bandWidth
	if st.bands[band] == nil {
		st.bands[band] = groups{}
	}
	st.suited++
	enter(st.bands[band], s.style(), s, g)
}

// level returns the race level whose par and odds g has, or "".
func (st *stock) level(g grade) string {
	for _, p := range st.races {
		if p.use == "race" && p.suits(g) {
			return p.level
		}
	}
	return ""
}

// draw takes from each band of ratings in turn, and within a band from each
// style in turn, so that the supply is as even as the candidates allow. It
// skips the fingerprints in taken, and adds its own.
func (st *stock) draw(taken map[uint32]bool) ([]supply.Record, error) {
	var bands [][]candidate
	for _, band := range slices.Sorted(maps.Keys(st.bands)) {
		bands = append(bands, slices.Collect(inTurn(st.bands[band].lists())))
	}
	var drawn []candidate
	for c := range inTurn(bands) {
		id := supply.Fingerprint(c.parse())
		if !taken[id] {
			taken[id] = true
			drawn = append(drawn, c)
		}
		if len(drawn) == st.size {
			return st.records(drawn), nil
		}
	}
	return nil, fmt.Errorf("rated %s: only %d of %d puzzles found", st.kind, len(drawn), st.size)
}

// records sorts by rating, and then by fingerprint, which mixes the styles.
func (st *stock) records(drawn []candidate) []supply.Record {
	var records []supply.Record
	for _, c := range drawn {
		records = append(records, supply.Record{Start: c.parse(), Rating: st.scale.rate(c.grade), Par: int(c.par), Level: st.level(c.grade)})
	}
	slices.SortFunc(records, func(a, b supply.Record) int {
		return cmp.Or(cmp.Compare(a.Rating, b.Rating), cmp.Compare(supply.Fingerprint(a.Start), supply.Fingerprint(b.Start)))
	})
	return records
}

// table draws the supply and returns its file, which it describes on report.
func (st *stock) table(taken map[uint32]bool, report io.Writer) ([]byte, error) {
	records, err := st.draw(taken)
	if err != nil {
		return nil, err
	}
	var table []byte
	levels := map[string]int{}
	for _, r := range records {
		levels[r.Level]++
		table, err = supply.Append(table, r)
		if err != nil {
			return nil, err
		}
	}
	fmt.Fprintf(report, "rated %s, %d to %d: %d of %d; %d easy, %d medium, %d hard\n", st.kind,
		records[0].Rating, records[len(records)-1].Rating, len(records), st.suited, levels["easy"], levels["medium"], levels["hard"])
	return table, nil
}

// classics returns the fingerprints of the starts that other commands pose.
func classics() (map[uint32]bool, error) {
	ids := map[uint32]bool{}
	for _, named := range puzzle.Shelf() {
		ids[supply.Fingerprint(named.Start)] = true
	}
	for _, s := range shapes() {
		start, err := puzzle.NewGrid(s.rows, s.cols, puzzle.Standard)
		if err != nil {
			return nil, err
		}
		ids[supply.Fingerprint(start)] = true
	}
	return ids, nil
}
