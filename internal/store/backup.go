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
	"io"
	"strings"
	"time"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// A backup is JSON Lines: a header, one line for each record in key order, and
// a count, whose absence shows that the file was cut short.
const backupFormat = 1

// BackupPrefix is how every backup begins.
const BackupPrefix = `{"leapfrog_export":`

type backupLine struct {
	Format int `json:"leapfrog_export,omitzero"`

	Space string          `json:"space,omitzero"`
	Name  string          `json:"name,omitzero"`
	Value json.RawMessage `json:"value,omitzero"`
	Bytes []byte          `json:"bytes,omitzero"` // for a value that would not survive as JSON
	Alarm time.Time       `json:"alarm,omitzero"`
	Lane  Lane            `json:"lane,omitzero"`

	Records *int `json:"records,omitzero"`
}

const (
	maxBackupLine = 64 << 20
	importBatch   = 500
)

// isImportMark picks out the records that tell of a store's own imports, and so
// stay out of its backups.
func isImportMark(k Key) bool { return k.Space == OwnSpace && strings.HasPrefix(k.Name, "import/") }

// Export writes every record to w, and returns how many. Each space is read at
// one instant, so a backup of a live store holds no half of a commit.
func Export(ctx context.Context, s Store, w io.Writer) (int, error) {
	spaces, err := s.Spaces(ctx)
	if err != nil {
		return 0, err
	}
	out := bufio.NewWriter(w)
	enc := json.NewEncoder(out)
	enc.SetEscapeHTML(false)
	if err := enc.Encode(backupLine{Format: backupFormat}); err != nil {
		return 0, err
	}
	n := 0
	for _, space := range spaces {
		records, err := s.List(ctx, Range{Space: space})
		if err != nil {
			return 0, err
		}
		for _, r := range records {
			if isImportMark(r.Key) {
				continue
			}
			if err := enc.Encode(lineOf(r)); err != nil {
				return 0, err
			}
			n++
		}
	}
	return n, errors.Join(enc.Encode(backupLine{Records: &n}), out.Flush())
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

// readBackup calls visit with each record, and returns a digest of them all.
func readBackup(r io.Reader, visit func(space string, p Put) error) (digest string, err error) {
	// PowerShell's > saves UTF-16, and editors add a byte order mark.
	lines := bufio.NewScanner(transform.NewReader(r, unicode.BOMOverride(transform.Nop)))
	lines.Buffer(nil, maxBackupLine)
	sum := sha256.New()
	var begun, ended bool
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
			begun = true
		case err != nil:
			return "", fmt.Errorf("line %d is damaged or cut short: %w", number, err)
		case ended:
			return "", fmt.Errorf("line %d follows the end of the backup", number)
		case line.Records != nil && *line.Records != count:
			return "", fmt.Errorf("the backup holds %d records, but its last line counts %d", count, *line.Records)
		case line.Records != nil:
			ended = true
		default:
			put, err := line.put(last)
			if err != nil {
				return "", fmt.Errorf("line %d: %w", number, err)
			}
			last = Key{line.Space, line.Name}
			count++
			fmt.Fprintf(sum, "%s %d %s", last.flat(), len(put.Value), pack(Absent, put))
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
	return hex.EncodeToString(sum.Sum(nil)[:16]), nil
}

// put checks a record's line, given the key on the line before.
func (l backupLine) put(previous Key) (Put, error) {
	p := Put{Name: l.Name, Value: l.Bytes, Alarm: Alarm{l.Alarm, l.Lane}}
	if l.Value != nil {
		p.Value = l.Value
	}
	if err := errors.Join(checkParts(l.Space), p.check()); err != nil {
		return p, err
	}
	if (l.Value == nil) == (l.Bytes == nil) {
		return p, errors.New("a record needs one value")
	}
	if (Key{l.Space, l.Name}).flat() <= previous.flat() {
		return p, errors.New("the record is repeated or out of order")
	}
	return p, nil
}

// ErrOccupied means that an import would mix a backup with other games.
var ErrOccupied = errors.New("the store already holds data")

// An import leaves marks that hold its backup's digest: pendingImport while it
// runs, and then one named for the digest.
var pendingImport = Key{OwnSpace, "import/pending"}

func importMark(digest string) Key { return Key{OwnSpace, "import/" + digest} }

// Import loads a backup and returns how many records it held. It checks the
// whole file before it writes anything. If a space of the backup already holds
// records, it returns [ErrOccupied], unless replace lets it empty that space
// first. Other spaces are left alone. An import that was cut off can be repeated.
func Import(ctx context.Context, s Store, backup io.ReadSeeker, replace bool) (int, error) {
	var spaces []string
	count := 0
	digest, err := readBackup(backup, func(space string, _ Put) error {
		if count++; len(spaces) == 0 || spaces[len(spaces)-1] != space {
			spaces = append(spaces, space)
		}
		return ctx.Err()
	})
	if err != nil {
		return 0, err
	}
	if _, err := backup.Seek(0, io.SeekStart); err != nil {
		return 0, err
	}
	pending, err := s.Get(ctx, pendingImport)
	if err != nil {
		return 0, err
	}
	mark := fmt.Appendf(nil, `{"v":1,"digest":%q}`, digest)
	if !replace && !bytes.Equal(pending[0].Value, mark) {
		if err := checkVacant(ctx, s, spaces); err != nil {
			return 0, err
		}
	}

	if _, err := s.Commit(ctx, Commit{Space: OwnSpace, Puts: []Put{{Name: pendingImport.Name, Value: mark}}}); err != nil {
		return 0, err
	}
	if err = load(ctx, s, backup, replace); err == nil {
		_, err = s.Commit(ctx, Commit{
			Space:   OwnSpace,
			Puts:    []Put{{Name: importMark(digest).Name, Value: mark}},
			Deletes: []string{pendingImport.Name},
		})
	}
	if err != nil {
		return 0, fmt.Errorf("%w: %w", ErrHalfImported, err)
	}
	return count, nil
}

// checkVacant lets the bot's own space be: a bot that has merely been started
// has written there.
func checkVacant(ctx context.Context, s Store, spaces []string) error {
	for _, space := range spaces {
		records, err := s.List(ctx, Range{Space: space, Limit: 1})
		if err != nil {
			return err
		}
		if len(records) > 0 && space != OwnSpace {
			return fmt.Errorf("%w for %s", ErrOccupied, space)
		}
	}
	return nil
}

func load(ctx context.Context, s Store, backup io.Reader, replace bool) error {
	var batch Commit
	flush := func() (err error) {
		if len(batch.Puts) > 0 {
			_, err = s.Commit(ctx, batch)
		}
		batch.Puts = nil
		return err
	}
	_, err := readBackup(backup, func(space string, p Put) error {
		if space != batch.Space || len(batch.Puts) == importBatch {
			if err := flush(); err != nil {
				return err
			}
		}
		if space != batch.Space && space != OwnSpace && replace {
			if err := emptySpace(ctx, s, space); err != nil {
				return err
			}
		}
		batch.Space, batch.Puts = space, append(batch.Puts, p)
		return nil
	})
	if err != nil {
		return err
	}
	return flush()
}

func emptySpace(ctx context.Context, s Store, space string) error {
	for {
		records, err := s.List(ctx, Range{Space: space, Limit: importBatch})
		if err != nil || len(records) == 0 {
			return err
		}
		c := Commit{Space: space}
		for _, r := range records {
			c.Deletes = append(c.Deletes, r.Name)
		}
		if _, err := s.Commit(ctx, c); err != nil {
			return err
		}
	}
}

// Imported reports whether src, as it stands now, was imported into dst. A
// store that holds no games counts as imported.
func Imported(ctx context.Context, src, dst Store) (bool, error) {
	var backup bytes.Buffer
	if _, err := Export(ctx, src, &backup); err != nil {
		return false, err
	}
	games := false
	digest, err := readBackup(&backup, func(space string, _ Put) error {
		games = games || space != OwnSpace
		return nil
	})
	if err != nil || !games {
		return err == nil, err
	}
	mark, err := dst.Get(ctx, importMark(digest))
	return err == nil && mark[0].Version != Absent, err
}

// ErrHalfImported means that an import was begun and never finished.
var ErrHalfImported = errors.New(`an import stopped part way; run "leapfrog import" again`)

// CheckImports returns [ErrHalfImported] while the store holds part of a backup.
func CheckImports(ctx context.Context, s Store) error {
	marks, err := s.Get(ctx, pendingImport)
	if err == nil && marks[0].Version != Absent {
		return ErrHalfImported
	}
	return err
}
