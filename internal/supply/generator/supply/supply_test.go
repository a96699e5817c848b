package supply

import (
	"hash/crc32"
	"testing"

	"leapfrog/puzzle"
)

func parse(t *testing.T, text string) puzzle.Position {
	t.Helper()
	p, err := puzzle.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestRecordsAreReadBack(t *testing.T) {
	records := []Record{
		{parse(t, "grid:standard:oxo/x_o/oxx"), 485, 3, ""},
		{parse(t, "grid:standard:oooxo/xoxx_/oxxxo/xooxo/xxoox"), 2399, 22, "hard"},
		{parse(t, "coins:row:11211"), 600, 2, "easy"},
		{parse(t, "coins:row:11211:1,3,5"), 600, 2, "medium"},
	}
	var table []byte
	for i, want := range records {
		var err error
		table, err = Append(table, want)
		if err != nil {
			t.Fatal(err)
		}
		got, err := Table(table).At(i)
		if err != nil || got != want || Table(table).ID(i) != Fingerprint(want.Start) || Table(table).Len() != i+1 {
			t.Errorf("got %+v (%v), want %+v", got, err, want)
		}
	}
}

func TestWhatDoesNotFitIsRefused(t *testing.T) {
	small := parse(t, "coins:row:11211")
	for _, r := range []Record{
		{Start: parse(t, "grid:classic:xxx/x_o/ooo")},
		{Start: parse(t, "grid:standard:xxxxxxx/xxxxxxx/xxx_ooo/ooooooo/ooooooo")},
		{Start: parse(t, "coins:ring:111111")},
		{Start: parse(t, "coins:row:2011")},
		{Start: small, Rating: 70_000},
		{Start: small, Par: 256},
		{Start: small, Level: "fiendish"},
	} {
		if _, err := Append(nil, r); err == nil {
			t.Errorf("%+v was written", r)
		}
	}
}

// Players' records hold fingerprints, so these must never change.
func TestAFingerprintIsTheChecksumOfTheLesserMirrorImage(t *testing.T) {
	for _, lesser := range []string{"coins:row:1111211", "coins:row:11211:1,3,4", "grid:standard:_xo/oxo/oxx"} {
		p, want := parse(t, lesser), crc32.ChecksumIEEE([]byte(lesser))
		if Fingerprint(p) != want || Fingerprint(p.Mirror()) != want {
			t.Errorf("%v gives %08x and its mirror image %08x, want %08x", p, Fingerprint(p), Fingerprint(p.Mirror()), want)
		}
	}
}
