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

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// A backup is JSON Lines: a header, one line for each record in key order, and
// a count with a checksum, whose absence shows that the file was cut short. The
// header announces the checksum, because the first release wrote none. It
// ignores both fields, so they need no format of their own.
const backupFormat = 1

// BackupPrefix is how every backup begins.
const BackupPrefix = `{"leapfrog_export":`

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

const maxBackupLine = 64 << 20

// A checksum covers records, not the text that spells them, so a backup may be
// saved in another encoding or with other line endings.
type checksum struct{ hash.Hash }

func newChecksum() checksum { return checksum{sha256.New()} }

func (c checksum) add(space string, p Put) {
	fmt.Fprintf(c, "%s %d %s", Key{space, p.Name}.Flat(), len(p.Value), Pack(Absent, p))
}

func (c checksum) String() string { return hex.EncodeToString(c.Sum(nil)) }

// Export writes every record to w, and returns how many. Each space is read at
// one instant, so a backup of a live store holds no half of a commit.
func Export(ctx context.Context, s Store, w io.Writer) (int, error) {
	out := bufio.NewWriter(w)
	enc := json.NewEncoder(out)
	enc.SetEscapeHTML(false)
	if err := enc.Encode(backupLine{Format: backupFormat, Checksum: "sha256"}); err != nil {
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
			sum.add(space, Put{r.Name, r.Value, r.Alarm})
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

// readBackup calls visit with each record, and returns the checksum of them all.
func readBackup(r io.Reader, visit func(space string, p Put) error) (string, error) {
	// PowerShell's > saves UTF-16, and editors add a byte order mark.
	lines := bufio.NewScanner(transform.NewReader(r, unicode.BOMOverride(transform.Nop)))
	lines.Buffer(nil, maxBackupLine)
	sum := newChecksum()
	var begun, summed, ended bool
	var last Key
	number, count := 0, 0
	for lines.Scan() {
		number++
		if len(bytes.TrimSpace(lines.Bytes())) == 0 {
			continue
		}
		var line backupLine
		err := json.Unmarshal(lines.Bytes(), &line)
		switch {
		case !begun && line.Format > backupFormat:
			return "", fmt.Errorf("a newer Leapfrog wrote this backup (format %d); upgrade Leapfrog", line.Format)
		case !begun && line.Format != backupFormat:
			return "", errors.New(`this is not a file that "leapfrog export" wrote`)
		case !begun:
			begun, summed = true, line.Checksum != ""
		case err != nil:
			return "", fmt.Errorf("line %d is damaged or cut short: %w", number, err)
		case ended:
			return "", fmt.Errorf("line %d follows the end of the backup", number)
		case line.Records != nil && *line.Records != count:
			return "", fmt.Errorf("the backup holds %d records, but its last line counts %d", count, *line.Records)
		case line.Records != nil && (summed || line.SHA256 != "") && line.SHA256 != sum.String():
			return "", errors.New("the backup does not match its checksum: it was damaged or edited; use another copy")
		case line.Records != nil:
			ended = true
		default:
			put, err := line.put(last)
			if err != nil {
				return "", fmt.Errorf("line %d: %w", number, err)
			}
			last = Key{line.Space, line.Name}
			count++
			sum.add(line.Space, put)
			if err := visit(line.Space, put); err != nil {
				return "", err
			}
		}
	}
	if err := lines.Err(); err != nil {
		return "", fmt.Errorf("line %d: %w", number+1, err)
	}
	if !ended {
		return "", errors.New("the backup is empty or cut short: its last line is missing")
	}
	return sum.String(), nil
}

// put checks a record's line, given the key on the line before.
func (l backupLine) put(previous Key) (Put, error) {
	p := Put{Name: l.Name, Value: l.Bytes, Alarm: Alarm{l.Alarm, l.Lane}}
	if l.Value != nil {
		p.Value = l.Value
	}
	if err := errors.Join(CheckParts(l.Space), p.check()); err != nil {
		return p, err
	}
	if (l.Value == nil) == (l.Bytes == nil) {
		return p, errors.New("a record needs one value")
	}
	if (Key{l.Space, l.Name}).Flat() <= previous.Flat() {
		return p, errors.New("the record is repeated or out of order")
	}
	return p, nil
}
