package supply

import (
	"bytes"
	"compress/gzip"
	_ "embed"
	"hash/crc32"
	"io"
	"slices"
	"strconv"
	"strings"
	"sync"

	"leapfrog/internal/game"
	"leapfrog/puzzle"
)

//go:generate go run ./gen puzzles.tsv.gz

//go:embed puzzles.tsv.gz
var packedTable []byte

// A Use is what a part of the table is kept for.
type Use string

// The uses. No puzzle has two, even as a mirror image.
const (
	ForDailies  Use = "daily"
	ForRaces    Use = "race"
	ForDuels    Use = "duel" // and events
	ForTraining Use = "training"
)

// A Row is one fresh puzzle of the table, which the program in gen/ makes.
type Row struct {
	ID     uint32 // see [ID]
	Level  Level
	Rating int // modelled from its grade, on the scale of players' ratings
	Par    int // proven
	start  string
}

// Start parses the row's position.
func (r Row) Start() puzzle.Position {
	p, err := puzzle.Parse(r.start)
	if err != nil {
		panic(err) // the table is part of the program, and is tested
	}
	return p
}

// Rows lists a part of the table: for training, the lowest rating first. The list is shared: do not change it.
func Rows(use Use, kind Kind) []Row { return table()[part{use, kind}] }

type part struct {
	use  Use
	kind Kind
}

// table is read on first use, and never changes.
var table = sync.OnceValue(readTable)

func readTable() map[part][]Row {
	var text strings.Builder
	unzip, err := gzip.NewReader(bytes.NewReader(packedTable))
	if err == nil {
		_, err = io.Copy(&text, unzip)
	}
	if err != nil {
		panic(err)
	}
	parts := map[part][]Row{}
	for line := range strings.Lines(text.String()) {
		f := strings.Split(strings.TrimSuffix(line, "\n"), "\t") // kind, use, level, id, rating, par, start
		id, _ := strconv.ParseUint(f[3], 16, 32)
		rating, _ := strconv.Atoi(f[4])
		par, _ := strconv.Atoi(f[5])
		in := part{Use(f[1]), Kind(f[0])}
		parts[in] = append(parts[in], Row{uint32(id), Level(f[2]), rating, par, f[6]})
	}
	return parts
}

// ID identifies a position together with its mirror image. Players' records
// hold ids, so the way that it is worked out must never change.
func ID(p puzzle.Position) uint32 {
	return crc32.ChecksumIEEE([]byte(min(p.String(), p.Mirror().String())))
}

// AtLevel returns those of some rows that have a level.
func AtLevel(rows []Row, level Level) []Row {
	return slices.DeleteFunc(slices.Clone(rows), func(r Row) bool { return r.Level != level })
}

// Dailies lists the dailies of every kind.
func Dailies() (rows []Row) {
	for _, kind := range Kinds() {
		rows = append(rows, Rows(ForDailies, kind)...)
	}
	return rows
}

func (r Row) puzzle(origin game.Origin) game.Puzzle {
	return game.Puzzle{Start: game.Position{Position: r.Start()}, Origin: origin, Level: string(r.Level), Par: r.Par, Proven: true}
}
