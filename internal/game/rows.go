package game

import (
	"cmp"
	"crypto/rand"
	"fmt"
	"slices"
	"time"

	"leapfrog/internal/record"
	"leapfrog/internal/store"
)

// A round with more than a batch of seats is a crowd, and is never read whole.
// Its rows are records of their own, named so that they sort by rank: while it
// is open those of its winners, and once it is filed those of everyone.

// rankName is the part of a row's name that rows of one rank share.
func (r Round) rankName(s Standing) string {
	o := r.order(s)
	return fmt.Sprintf("%s%d%d%04d%09d%011d/", rowPrefix(r.ID), o[0], o[1], o[2], o[3], o[4])
}

// rowName ends in the row's player, or in anything else that no other row has.
func (r Round) rowName(s Standing, who string) string {
	return fmt.Sprintf("%s%013d/%s", r.rankName(s), max(0, s.Best.At.UnixMilli()), who)
}

// Nobody returns a word to end the name of an erased player's record with.
func Nobody() string { return "~" + rand.Text()[:10] }

// PutRow stores one row of a round as a record of its own. Who ends its name:
// the player, or [Nobody].
func PutRow(tx *record.Tx, r Round, s Standing, who string) {
	tx.Put(r.rowName(s, who), new(packRow(r, s)))
}

// moveRow keeps an open round's rows true to a seat. Any round may yet become a crowd.
func moveRow(tx *record.Tx, r Round, from, to Standing) {
	if r.Ranked() && from.Finished() {
		tx.Delete(r.rowName(from, from.Player))
	}
	if r.Ranked() && to.Finished() {
		PutRow(tx, r, to, to.Player)
	}
}

// readRows returns up to n of a round's rows, after the first few.
func readRows(in *record.View, r Round, first, n int) Standings {
	all := store.Range{Prefix: rowPrefix(r.ID)}
	size := in.Count(all)
	s := Standings{Round: r, Skipped: min(first, size)}
	for _, row := range record.List[PackedRow](in, store.Range{Prefix: all.Prefix, Skip: first, Limit: n}) {
		s.Rows = append(s.Rows, row.Unpack(r))
	}
	s.Unlisted = max(0, size-s.Size())
	if first > 0 && len(s.Rows) > 0 {
		all.Before = r.rankName(s.Rows[0])
		s.sharing = s.Skipped - in.Count(all)
	}
	return s
}

// readSeats returns the rows of a round's seats where they lie, and whether
// those are all: it gives up after limit seats, unless that is 0.
func readSeats(in *record.View, r Round, limit int) (rows []Standing, all bool) {
	prefixes := []string{seatName(r.Table, "")}
	if r.Closed() {
		prefixes = append(prefixes, parkedName(r.ID, ""))
	}
	seen := map[string]bool{} // a seat may be parked between the two reads
	for _, prefix := range prefixes {
		read := 0
		for s := range paged[Seat](in, prefix, min(cmp.Or(limit, bigBatch), bigBatch)) {
			if s.Value.Round == r.ID && !seen[s.Value.Player] {
				rows, seen[s.Value.Player] = append(rows, s.Value.Standing), true
			}
			if read++; read == limit {
				return rows, false
			}
		}
	}
	return rows, true
}

// unfiledPage is [Game.Page] for a round that still has its seats. Below an open
// crowd's winners come only some of those who play on.
func unfiledPage(in *record.View, r Round, first, n int) Standings {
	rows, all := readSeats(in, r, max(batch, n))
	switch {
	case all:
		return newStandings(r, rows)
	case r.Closed():
		return Standings{Round: r, Counting: true}
	}
	s := readRows(in, r, first, n)
	if s.Unlisted == 0 {
		s.Rows = append(s.Rows, newStandings(r, slices.DeleteFunc(rows, Standing.Finished)).Rows...)
	}
	s.Unlisted = max(0, in.Count(store.Range{Prefix: seatName(r.Table, "")})-s.Skipped-len(s.Rows))
	return s
}

func liveStandings(in *record.View, r Round) Standings { return unfiledPage(in, r, 0, topRows) }

// lastActive reads every seat of a round, so it is for rare jobs.
func lastActive(in *record.View, r Round) (at time.Time, played bool) {
	rows, _ := readSeats(in, r, 0)
	return Standings{Round: r, Rows: rows}.Active(), len(rows) > 0 || r.Starter != ""
}
