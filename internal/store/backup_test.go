package store_test

import (
	"bytes"
	"context"
	"errors"
	"io"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"leapfrog/internal/store"
	"leapfrog/internal/store/storetest"
)

// Backups in this format must load for ever.
const backup = `{"leapfrog_export":1}
{"space":"bot","name":"secret","value":{"v":1,"key":"<é&>"}}
{"space":"s1","name":"empty","bytes":""}
{"space":"s1","name":"job","value":{"v":1},"alarm":"2026-03-01T12:00:00.001Z","lane":1}
{"space":"s1","name":"null","value":null}
{"space":"s1","name":"spaced","bytes":"eyB9"}
{"space":"u1","name":"torn","bytes":"eyL/"}
{"records":6}
`

// summed is the same backup as it is written today.
var summed = strings.NewReplacer(
	`export":1`, `export":1,"checksum":"sha256"`,
	`"records":6`, `"records":6,"sha256":"a40d576b3e83526ee431a56b6bae19dbf629822f5724a6d7d281c28fa5be1afc"`,
).Replace(backup)

func export(t testing.TB, s store.Store) string {
	t.Helper()
	var out strings.Builder
	if _, err := store.Export(t.Context(), s, &out); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func load(t testing.TB, s store.Store, text string, replace bool) error {
	_, err := storetest.Import(t.Context(), s, strings.NewReader(text), replace)
	return err
}

func TestBackupRoundTrip(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, s store.Store) {
		n, err := storetest.Import(t.Context(), s, strings.NewReader(backup), false)
		equal(t, "records", 6, n, err)
		equal(t, "the export", summed, export(t, s), nil)
		equal(t, "a value", "{\"\xff", string(get(t, s, "u1", "torn").Value), nil)
		due, err := s.Due(t.Context(), store.Lazy, noon.AddDate(0, 0, 1), 5)
		equal(t, "alarms", []store.Key{key("s1", "job")}, due, err)

		commit(t, s, putting("s1", put("later", "1")))
		commit(t, s, putting("s2", put("other", "1")))
		if err := load(t, s, backup, false); !errors.Is(err, store.ErrOccupied) {
			t.Fatalf("an import over live data returned %v", err)
		}
		equal(t, "replacing", nil, load(t, s, backup, true), nil)
		equal(t, "a replaced space", store.Absent, get(t, s, "s1", "later").Version, nil)
		equal(t, "another space", "1", string(get(t, s, "s2", "other").Value), nil)
	})
}

func TestBackupAsSaved(t *testing.T) {
	t.Parallel()
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(summed)
	for name, text := range map[string]string{
		"UTF-16":           utf16,
		"BOM":              "\ufeff" + backup,
		"CRLF, blank rows": strings.ReplaceAll(summed, "\n", "\r\n\r\n"),
		"no last newline":  strings.TrimSpace(backup),
	} {
		s := storetest.Bolt(t)
		err := load(t, s, text, false)
		equal(t, name, summed, export(t, s), err)
	}
}

func TestBadBackupWritesNothing(t *testing.T) {
	t.Parallel()
	s := storetest.Bolt(t)
	edit := func(old, replacement string) string { return strings.Replace(backup, old, replacement, 1) }
	for text, want := range map[string]string{
		"":                                   "is empty",
		"hello":                              "not a file that",
		edit("é", "\xe9"):                    "line 2: the text is not UTF-8; save the file as UTF-8",
		edit(`{"records":6}`, ""):            "cut short",
		backup[:150]:                         "line 4: it is damaged",
		edit(`"records":6`, `"records":7`):   "holds 6 records, but its last line counts 7",
		backup + backup:                      "line 9 follows the end",
		edit(`"null"`, `"job"`):              "line 5: the record is repeated",
		edit(`"torn"`, `"to rn"`):            "line 7: ",
		edit(`"lane":1`, `"lane":9`):         "line 4: there is no lane 9",
		edit(`"value":null`, `"other":null`): "line 5: a record needs one value",
	} {
		wantError(t, load(t, s, text, false), want)
	}
	for old, corrupted := range map[string]string{`"v":1}`: `"v":2}`, "00.001Z": "00.002Z", `"lane":1`: `"lane":2`, `"u1"`: `"u2"`, `"sha256":`: `"sha255":`} {
		wantError(t, load(t, s, strings.Replace(summed, old, corrupted, 1), false), "does not match its checksum")
	}
	spaces, err := s.Spaces(t.Context())
	equal(t, "spaces", nil, spaces, err)
}

// A failing store refuses every commit to one space.
type failing struct {
	store.Store
	space string
}

func (f failing) Commit(ctx context.Context, c store.Commit) (store.Version, error) {
	if c.Space == f.space {
		return store.Absent, errors.New("unplugged")
	}
	return f.Store.Commit(ctx, c)
}

func TestAnImportThatWasCutOffCanBeRepeated(t *testing.T) {
	t.Parallel()
	file, redis := storetest.Bolt(t), storetest.Redis(t)
	equal(t, "filling the file", nil, load(t, file, backup, false), nil)
	commit(t, file, manyRecords()) // more than one batch
	text := export(t, file)

	wantError(t, load(t, failing{redis, "u1"}, text, false), "unplugged")
	if err := store.CheckImports(t.Context(), redis); !errors.Is(err, store.ErrHalfImported) {
		t.Errorf("half way, CheckImports returned %v", err)
	}
	_, err := storetest.Import(t.Context(), redis, struct{ io.Reader }{strings.NewReader(text)}, false) // as from a pipe
	equal(t, "Redis", text, export(t, redis), errors.Join(err, store.CheckImports(t.Context(), redis)))
}

func TestAMoveThatWasCutOffBeginsAgain(t *testing.T) {
	t.Parallel()
	file, redis := storetest.Bolt(t), storetest.Redis(t)
	equal(t, "filling the file", nil, load(t, file, backup, false), nil)
	commit(t, file, putting("d1", put("a", "1")))
	move := func(dst store.Store, finish error) error {
		_, err := store.Move(t.Context(), file, dst, func() error { return finish })
		return err
	}
	for _, err := range []error{move(failing{redis, "u1"}, nil), move(redis, errors.New("unplugged")), store.CheckImports(t.Context(), redis)} {
		if !errors.Is(err, store.ErrHalfMoved) {
			t.Fatalf("half way, got %v", err)
		}
	}
	commit(t, file, store.Commit{Space: "d1", Deletes: []string{"a"}})
	err := errors.Join(move(redis, nil), store.CheckImports(t.Context(), redis))
	equal(t, "Redis", export(t, file), export(t, redis), err)
	if err := move(redis, nil); !errors.Is(err, store.ErrOccupied) {
		t.Errorf("a second move returned %v", err)
	}
}

// An endless reader repeats its text, and counts the bytes taken.
type endless struct {
	text  string
	taken int
}

func (e *endless) Read(p []byte) (int, error) {
	n := copy(p, e.text[e.taken%len(e.text):])
	e.taken += n
	return n, nil
}

func TestEndlessInputIsRefusedAtItsLimit(t *testing.T) {
	t.Parallel()
	const header = `{"leapfrog_export":1}` + "\n"
	for _, tc := range []struct {
		start, repeated, want string
		limit                 int
	}{
		{"", "y\n", "not a file that", 0},
		{"", "\x00", "not a file that", 4 << 10},
		{header, "y\n", "line 2: it is damaged", 0},
		{header, "\n", "limit of 1000 blank lines", 1000},
		{header, `{"space":"s1","name":"a","value":1}` + "\n", "line 3: the record is repeated", 0},
		{header, "x", "line 2: it is over the limit of 64 MB", 64 << 20},
		{backup, " ", "follows the end", 4 << 10},
	} {
		in := &endless{text: strings.Repeat(tc.repeated, 4096)}
		_, err := store.ReadBackup(t.Context(), io.MultiReader(strings.NewReader(tc.start), in))
		if wantError(t, err, tc.want); in.taken > tc.limit+16<<10 {
			t.Errorf("it read %d bytes of %q", in.taken, tc.repeated)
		}
	}
}

func TestABackupCarriesTheFormatOfItsStore(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, s store.Store) {
		backend := s.(store.Backend)
		mark, err := backend.Mark(t.Context())
		equal(t, "a new store's mark", store.Mark{Format: store.Unmarked}, mark, err)
		for _, want := range []store.Mark{{Format: 7}, {Format: 8, MovedTo: "Redis at db:6379"}} {
			equal(t, "marking", nil, backend.SetMark(t.Context(), want), nil)
			mark, err = backend.Mark(t.Context())
			equal(t, "the mark", want, mark, err)
			b, err := store.ReadBackup(t.Context(), strings.NewReader(export(t, s)))
			equal(t, "the backup's format", want.Format, b.Format, err)
		}
	})
}

// Whatever is accepted as a backup exports to something that loads to the same.
func FuzzImport(f *testing.F) {
	f.Add(backup)
	s := storetest.Bolt(f)
	f.Fuzz(func(t *testing.T, text string) {
		if load(t, s, text, true) != nil {
			return
		}
		first := export(t, s)
		err := load(t, s, first, true)
		equal(t, "the second export", first, export(t, s), err)
	})
}

// Any bytes survive as a value.
func FuzzValue(f *testing.F) {
	for _, seed := range []string{"", "null", `{"a": 1}`, `"\u2028` + "\u2028\"", "\xff", "1\n", strings.Repeat("[", 10000) + strings.Repeat("]", 10000)} {
		f.Add([]byte(seed))
	}
	s := storetest.Bolt(f)
	f.Fuzz(func(t *testing.T, value []byte) {
		commit(t, s, putting("s1", store.Put{Name: "a", Value: value}))
		if err := load(t, s, export(t, s), true); err != nil {
			t.Fatal(err)
		}
		if got := get(t, s, "s1", "a").Value; !bytes.Equal(got, value) {
			t.Errorf("%q came back as %q", value, got)
		}
	})
}
