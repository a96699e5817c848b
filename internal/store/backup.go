package store

import (
	"bufio"
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"hash"
	"io"
	"time"
	"unicode/utf8"
)

// A backup is JSON Lines: a header, one line for each record in key order, and
// a count with a checksum, whose absence shows that the file was cut short. The
// header has the format of the store's [Mark], and announces the checksum, as a
// backup without one also loads.
type backupLine struct {
	Format   int    `json:"leapfrog_export,omitzero"`
	Checksum string `json:"checksum,omitzero"` // its kind

	Space string          `json:"space,omitzero"`
	Name  string          `json:"name,omitzero"`
	Value json.RawMessage `json:"value,omitzero"`
	Bytes []byte          `json:"bytes,omitzero"` // for a value that would not survive as JSON
	Alarm time.Time       `json:"alarm,omitzero"`
	Lane  Lane            `json:"lane,omitzero"`

	Records *int   `json:"records,omitzero"`
	SHA256  string `json:"sha256,omitzero"`
}

// A checksum covers records, not the text that spells them, so a backup may be
// saved in another encoding or with other line endings.
type checksum struct{ hash.Hash }

func newChecksum() checksum { return checksum{sha256.New()} }

func (c checksum) add(r Record) {
	fmt.Fprintf(c, "%s %d %s", r.Flat(), len(r.Value), Pack(Absent, r.put()))
}

func (r Record) put() Put { return Put{r.Name, r.Value, r.Alarm} }

func (c checksum) String() string { return hex.EncodeToString(c.Sum(nil)) }

// Export writes every record to w, and returns how many. Each space is read at
// one instant, so a backup of a live store holds no half of a commit.
func Export(ctx context.Context, s Store, w io.Writer) (int, error) {
	mark := Mark{Format: Unmarked}
	if b, ok := s.(Backend); ok {
		var err error
		if mark, err = b.Mark(ctx); err != nil {
			return 0, err
		}
	}
	out := bufio.NewWriter(w)
	enc := json.NewEncoder(out)
	enc.SetEscapeHTML(false)
	if err := enc.Encode(backupLine{Format: mark.Format, Checksum: "sha256"}); err != nil {
		return 0, err
	}
	n := 0
	sum, err := walk(ctx, s, func(r Record) error {
		n++
		return enc.Encode(lineOf(r))
	})
	if err != nil {
		return 0, err
	}
	return n, errors.Join(enc.Encode(backupLine{Records: &n, SHA256: sum}), out.Flush())
}

// walk visits the records that belong in a backup, and returns their checksum.
func walk(ctx context.Context, s Store, visit func(Record) error) (string, error) {
	spaces, err := s.Spaces(ctx)
	if err != nil {
		return "", err
	}
	sum := newChecksum()
	for _, space := range spaces {
		err := s.Scan(ctx, space, func(r Record) error {
			if isImportMark(r.Key) {
				return nil
			}
			sum.add(r)
			return visit(r)
		})
		if err != nil {
			return "", err
		}
	}
	return sum.String(), nil
}

func lineOf(r Record) backupLine {
	line := backupLine{Space: r.Space, Name: r.Name, Alarm: r.Alarm.At, Lane: r.Alarm.Lane}
	var compact bytes.Buffer
	// The line adds a level to the depth that JSON allows.
	nested := append(append([]byte("["), r.Value...), ']')
	if utf8.Valid(r.Value) && json.Compact(&compact, r.Value) == nil && bytes.Equal(compact.Bytes(), r.Value) && json.Valid(nested) {
		line.Value = r.Value
	} else {
		line.Bytes = append([]byte{}, r.Value...)
	}
	return line
}
