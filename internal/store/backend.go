package store

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"time"
)

// This file has what the back ends share.

// LastAlarm ends the year 9999, the last that a backup can spell.
const LastAlarm = 253402300799999

// ErrUnusable marks a store that no retry will open: its address or password
// is wrong, it is damaged, or a newer release wrote it.
var ErrUnusable = errors.New("the store cannot be used")

// Mangled is the version of a record whose header cannot be read.
const Mangled Version = math.MaxUint64

// NewVersion draws a version at random. A counter would hand a version out
// again after a failover or a restore had taken it back.
func NewVersion() Version { return Version(1 + rand.Uint64N(math.MaxUint64-1)) }

// versionLen is the width of the version at the start of a packed record.
const versionLen = 16

// Hex spells v as a packed record does.
func (v Version) Hex() string { return fmt.Sprintf("%016x", uint64(v)) }

// Pack lays a record out as both stores keep it: "VERSION LANE ALARM VALUE",
// with the alarm in Unix milliseconds, or 0.
func Pack(v Version, p Put) []byte {
	b := make([]byte, 0, 40+len(p.Value))
	b = fmt.Appendf(b, "%016x %d %d ", uint64(v), p.Alarm.Lane, p.Alarm.Millis())
	return append(b, p.Value...)
}

// Unpack reads what Pack wrote; the value shares b. Anything else comes back
// whole, as the value, so that its reader reports that one record and its
// neighbours stay readable.
func Unpack(k Key, b []byte) Record {
	head, rest, _ := bytes.Cut(b, []byte(" "))
	lane, rest, _ := bytes.Cut(rest, []byte(" "))
	at, value, whole := bytes.Cut(rest, []byte(" "))
	v, errVersion := strconv.ParseUint(string(head), 16, 64)
	l, errLane := strconv.ParseUint(string(lane), 10, 8)
	ms, errAt := strconv.ParseUint(string(at), 10, 64)
	if !whole || len(head) != versionLen || v == 0 || l >= uint64(Lanes) || ms > LastAlarm || errors.Join(errVersion, errLane, errAt) != nil {
		return Record{Key: k, Version: Mangled, Value: b}
	}
	r := Record{Key: k, Version: Version(v), Value: value}
	if ms != 0 {
		r.Alarm = Alarm{At: time.UnixMilli(int64(ms)).UTC(), Lane: Lane(l)}
	}
	return r
}

// Millis is 0 for no alarm. An alarm before 1970 is as overdue as can be.
func (a Alarm) Millis() int64 {
	if a.At.IsZero() {
		return 0
	}
	return max(1, a.At.UnixMilli())
}

// Flat joins a key's parts with a blank, which sorts before all that they hold.
func (k Key) Flat() string { return k.Space + " " + k.Name }

// SplitKey undoes [Key.Flat].
func SplitKey(flat string) Key {
	space, name, _ := strings.Cut(flat, " ")
	return Key{space, name}
}

// maxPart is the longest space or name, in bytes.
const maxPart = 512

// CheckParts refuses what cannot be a space or a name.
func CheckParts(parts ...string) error {
	for _, s := range parts {
		bad := strings.ContainsFunc(s, func(r rune) bool { return r <= ' ' || r > '~' || r == '{' || r == '}' })
		if bad || s == "" || len(s) > maxPart {
			return fmt.Errorf("%.40q cannot name a record: use 1 to %d printable ASCII characters without spaces or braces", s, maxPart)
		}
	}
	return nil
}

// CheckKeys is [CheckParts] for whole keys.
func CheckKeys(keys []Key) error {
	for _, k := range keys {
		if err := CheckParts(k.Space, k.Name); err != nil {
			return err
		}
	}
	return nil
}

// Check refuses a lane that does not exist.
func (l Lane) Check() error {
	if l >= Lanes {
		return fmt.Errorf("there is no lane %d", l)
	}
	return nil
}

func (p Put) check() error {
	if p.Alarm.At.After(time.UnixMilli(LastAlarm)) {
		return fmt.Errorf("the alarm of %q is after the year 9999", p.Name)
	}
	return errors.Join(CheckParts(p.Name), p.Alarm.Lane.Check())
}

// Check refuses a commit that is malformed.
func (c Commit) Check() error {
	err := errors.Join(CheckParts(c.Space), CheckParts(c.Deletes...))
	for name := range c.Expect {
		err = errors.Join(err, CheckParts(name))
	}
	put := make(map[string]bool, len(c.Puts))
	for _, p := range c.Puts {
		err = errors.Join(err, p.check())
		put[p.Name] = true
	}
	for _, name := range c.Deletes {
		if put[name] {
			return fmt.Errorf("%q is both put and deleted", name)
		}
	}
	return err
}

// Bounds gives the names in r as the half-open interval [from, to).
func (r Range) Bounds() (from, to string) {
	from = r.Prefix
	if r.After != "" {
		from = max(from, r.After+"\x00")
	}
	return from, min(r.Prefix+"\xff", cmp.Or(r.Before, "\xff"))
}
