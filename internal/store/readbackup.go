package store

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"slices"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// The limits of a backup, each far above real use.
const (
	maxHeader = 4 << 10
	maxLine   = 64 << 20
	maxBlanks = 1000    // lines in a row
	maxPiped  = 1 << 30 // what cannot be read twice is held in memory
)

// A Backup is a set of records that has been checked, and can be loaded.
type Backup struct {
	Format  int // as in the [Mark] of the store that it was taken from
	Records int

	sum     string
	spaces  []string // sorted
	own     []string // the names in [OwnSpace], sorted
	binding []byte   // nil if it names no application
	// each goes through the records again, and returns their checksum.
	each func(visit func(Record) error) (string, error)
}

// ReadBackup checks all that r holds. A file is read again when it is loaded.
// Anything else is kept in memory, as a copy on disk could outlive the import.
func ReadBackup(ctx context.Context, r io.Reader) (*Backup, error) {
	var held pieces
	file, start, isFile := seekable(r)
	if !isFile {
		r = io.TeeReader(r, &held)
	}

	b := &Backup{each: func(visit func(Record) error) (string, error) {
		var again io.Reader = file
		if !isFile {
			again = new(slices.Clone(held.all)) // reading uses it up
		} else if _, err := file.Seek(start, io.SeekStart); err != nil {
			return "", err
		}
		_, sum, err := readRecords(again, visit)
		return sum, err
	}}
	var err error
	b.Format, b.sum, err = readRecords(r, func(r Record) error { b.note(r); return ctx.Err() })
	return b, err
}

func (b *Backup) note(r Record) {
	b.Records++
	if len(b.spaces) == 0 || b.spaces[len(b.spaces)-1] != r.Space {
		b.spaces = append(b.spaces, r.Space)
	}
	if r.Space == OwnSpace {
		b.own = append(b.own, r.Name)
	}
	if r.Key == bindingKey {
		b.binding = r.Value
	}
}

// HasOwn reports whether the backup holds a record of [OwnSpace].
func (b *Backup) HasOwn(name string) bool {
	_, found := slices.BinarySearch(b.own, name)
	return found
}

func seekable(r io.Reader) (file io.ReadSeeker, start int64, ok bool) {
	if file, ok = r.(io.ReadSeeker); !ok {
		return nil, 0, false
	}
	start, err := file.Seek(0, io.SeekCurrent) // which fails on a pipe
	return file, start, err == nil
}

// pieces keeps what is written without ever copying it to grow.
type pieces struct {
	all  net.Buffers
	size int
}

func (p *pieces) Write(b []byte) (int, error) {
	if p.size += len(b); p.size > maxPiped {
		return 0, errors.New("a backup that comes through a pipe is limited to 1 GB; import it from a file")
	}
	p.all = append(p.all, bytes.Clone(b))
	return len(b), nil
}

// IsBackup reports whether r begins as a backup does.
func IsBackup(r io.Reader) bool {
	_, err := newLines(r).header()
	return err == nil
}

// lines reads the lines of a backup.
type lines struct {
	in     *bufio.Reader
	number int
	text   []byte
}

func newLines(r io.Reader) *lines {
	// PowerShell's > saves UTF-16, and editors add a byte order mark.
	return &lines{in: bufio.NewReader(transform.NewReader(r, unicode.BOMOverride(transform.Nop)))}
}

// next returns the next line that is not blank, or [io.EOF].
func (l *lines) next(limit int) (line backupLine, err error) {
	for range maxBlanks {
		l.number++
		for l.text, err = l.text[:0], bufio.ErrBufferFull; errors.Is(err, bufio.ErrBufferFull); {
			var piece []byte
			if piece, err = l.in.ReadSlice('\n'); len(l.text)+len(piece) > limit {
				return line, fmt.Errorf("it is over the limit of %d MB for a line", limit>>20)
			}
			l.text = append(l.text, piece...)
		}
		switch blank := len(bytes.TrimSpace(l.text)) == 0; {
		case err != nil && (blank || !errors.Is(err, io.EOF)):
			return line, err
		case !utf8.Valid(l.text) && err == nil: // a last line may be cut inside a letter
			return line, errors.New("the text is not UTF-8; save the file as UTF-8")
		case !blank:
			if err := json.Unmarshal(l.text, &line); err != nil {
				return line, fmt.Errorf("it is damaged or cut short: %w", err)
			}
			return line, nil
		}
	}
	return line, fmt.Errorf("it is over the limit of %d blank lines in a row", maxBlanks)
}

func (l *lines) header() (backupLine, error) {
	line, err := l.next(maxHeader)
	switch {
	case errors.Is(err, io.EOF):
		return line, errors.New("the backup is empty")
	case line.Format < 1 && len(l.text) > 0:
		return line, errors.New(`this is not a file that "leapfrog export" wrote, or it has been saved as something other than UTF-8`)
	}
	return line, err
}

// readRecords visits each record of a backup, and returns its format and checksum.
func readRecords(r io.Reader, visit func(Record) error) (format int, sum string, err error) {
	lines, check := newLines(r), newChecksum()
	header, err := lines.header()
	if err != nil {
		return 0, "", err
	}
	var last Key
	for count := 0; ; count++ {
		line, err := lines.next(maxLine)
		if errors.Is(err, io.EOF) {
			return 0, "", errors.New("the backup is cut short: its last line is missing")
		}
		if err == nil && line.Records != nil {
			return header.Format, check.String(), lines.end(header, line, count, check.String())
		}
		var rec Record
		if err == nil {
			rec, err = line.record(last)
		}
		if err != nil {
			return 0, "", fmt.Errorf("line %d: %w", lines.number, err)
		}
		last = rec.Key
		check.add(rec)
		if err := visit(rec); err != nil {
			return 0, "", err
		}
	}
}

// end checks a backup's last line against the records that came before it.
func (l *lines) end(header, last backupLine, count int, sum string) error {
	if *last.Records != count {
		return fmt.Errorf("the backup holds %d records, but its last line counts %d", count, *last.Records)
	}
	if (header.Checksum != "" || last.SHA256 != "") && last.SHA256 != sum {
		return errors.New("the backup does not match its checksum: it was damaged or edited; use another copy")
	}
	if _, err := l.next(maxHeader); !errors.Is(err, io.EOF) {
		return fmt.Errorf("line %d follows the end of the backup", l.number)
	}
	return nil
}

// record checks a record's line, given the key on the line before.
func (l backupLine) record(previous Key) (Record, error) {
	r := Record{Key: Key{l.Space, l.Name}, Value: l.Bytes, Alarm: Alarm{l.Alarm, l.Lane}}
	if l.Value != nil {
		r.Value = l.Value
	}
	if err := errors.Join(CheckParts(l.Space), r.put().check()); err != nil {
		return r, err
	}
	if (l.Value == nil) == (l.Bytes == nil) {
		return r, errors.New("a record needs one value")
	}
	if r.Flat() <= previous.Flat() {
		return r, errors.New("the record is repeated or out of order")
	}
	return r, nil
}
