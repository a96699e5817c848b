// Package supply is the file format of the rated puzzles: records of one size,
// sorted by rating, so that a table is searched where it lies in the binary.
//
// A record holds, high byte first:
//
//	4 bytes  the position's fingerprint
//	2 bytes  the rating
//	1 byte   par
//	1 byte   the race level that it matches (0 for none, to 3 for hard), plus 128 for coins
//	8 bytes  a 1 bit, then two bits for each symbol of the position
package supply

import (
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"leapfrog/puzzle"
)

const (
	recordSize = 16
	maxSymbols = 31

	gridPrefix  = "grid:standard:"
	gridSymbols = "ox_/"

	// A place in a row of coins is a symbol of two flags.
	stacked  = 1
	targeted = 2

	coinsFlag = 0x80 // in the level's byte
)

func levels() []string { return []string{"", "easy", "medium", "hard"} }

// A Record is one rated puzzle.
type Record struct {
	Start  puzzle.Position
	Rating int
	Par    int
	Level  string // empty if it matches no race level
}

// Fingerprint identifies a position together with its mirror image. Players'
// records hold fingerprints, so the way it is worked out must never change.
func Fingerprint(p puzzle.Position) uint32 {
	return crc32.ChecksumIEEE([]byte(min(p.String(), p.Mirror().String())))
}

// Append adds r to the end of a table. It fails if the format cannot hold r.
func Append(table []byte, r Record) ([]byte, error) {
	symbols, flag := spell(r.Start)
	packed := uint64(1)
	for _, symbol := range symbols {
		packed = packed<<2 | uint64(symbol&3)
	}
	record := binary.BigEndian.AppendUint32(nil, Fingerprint(r.Start))
	record = binary.BigEndian.AppendUint16(record, uint16(r.Rating))
	record = append(record, byte(r.Par), flag|byte(max(slices.Index(levels(), r.Level), 0)))
	record = binary.BigEndian.AppendUint64(record, packed)

	back, err := Table(record).At(0)
	if len(symbols) > maxSymbols || err != nil || back != r {
		return nil, fmt.Errorf("the supply's format cannot hold %+v", r)
	}
	return append(table, record...), nil
}

// spell returns the symbols of p, and the flag of its kind.
func spell(p puzzle.Position) (symbols []int, flag byte) {
	switch p := p.(type) {
	case puzzle.Grid:
		for _, c := range strings.TrimPrefix(p.String(), gridPrefix) {
			symbols = append(symbols, strings.IndexRune(gridSymbols, c))
		}
	case puzzle.Coins:
		for place := 1; place <= p.Places(); place++ {
			symbols = append(symbols, (p.At(place)-1)&stacked)
		}
		for _, place := range p.Targets() {
			symbols[place-1] |= targeted
		}
		flag = coinsFlag
	}
	return symbols, flag
}

// A Table is the contents of a file of records.
type Table string

// Len returns the number of records.
func (t Table) Len() int { return len(t) / recordSize }

// ID returns the fingerprint of record i.
func (t Table) ID(i int) uint32 { return uint32(t.number(i, 0, 4)) }

// Rating returns the rating of record i.
func (t Table) Rating(i int) int { return int(t.number(i, 4, 2)) }

// Level returns the race level that record i matches, or "".
func (t Table) Level(i int) string { return levels()[t.number(i, 7, 1)&3] }

// At reads the whole of record i, which costs far more than reading one field.
func (t Table) At(i int) (Record, error) {
	packed := t.number(i, 8, 8)
	var symbols []int
	for shift := bits.Len64(packed) - 3; shift >= 0; shift -= 2 {
		symbols = append(symbols, int(packed>>shift&3))
	}
	text := gridText
	if t.number(i, 7, 1)&coinsFlag != 0 {
		text = coinText
	}
	start, err := puzzle.Parse(text(symbols))
	return Record{Start: start, Rating: t.Rating(i), Par: int(t.number(i, 6, 1)), Level: t.Level(i)}, err
}

func (t Table) number(record, offset, size int) uint64 {
	var n uint64
	for i := range size {
		n = n<<8 | uint64(t[record*recordSize+offset+i])
	}
	return n
}

func gridText(symbols []int) string {
	text := []byte(gridPrefix)
	for _, symbol := range symbols {
		text = append(text, gridSymbols[symbol])
	}
	return string(text)
}

func coinText(symbols []int) string {
	var places []byte
	var targets []string
	for i, symbol := range symbols {
		places = append(places, '1'+byte(symbol&stacked))
		if symbol&targeted != 0 {
			targets = append(targets, strconv.Itoa(i+1))
		}
	}
	return strings.TrimSuffix("coins:row:"+string(places)+":"+strings.Join(targets, ","), ":")
}
