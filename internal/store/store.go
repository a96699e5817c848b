// Package store keeps versioned records, and knows nothing of what they hold.
// The packages redis and bolt below it are its back ends; the tests here run on both.
//
// Records live in spaces, one for each server, DM channel or player. A commit
// changes records of one space, all or none. A record may carry an alarm,
// which is how jobs are found when they fall due.
package store

import (
	"context"
	"errors"
	"strconv"
	"time"
)

// A Key names a record. Both parts are printable ASCII without spaces or braces.
type Key struct{ Space, Name string }

// A Version identifies one write of a record. It is never 0, and never comes
// back, even after the record is deleted and made again.
type Version uint64

// Absent is the version of a record that does not exist.
const Absent Version = 0

// A Lane is a queue of alarms. A backlog in one never delays another.
type Lane uint8

// The lanes, most urgent first. Their numbers are stored.
const (
	Prompt Lane = iota // what must happen on time
	Lazy               // what may fall behind under load
	Bulk               // what falls due in every server at once, and runs flat out
	Last               // what nobody is waiting for

	// Lanes is how many there are, to range over.
	Lanes
)

func (l Lane) String() string {
	if l >= Lanes {
		return "lane " + strconv.Itoa(int(l))
	}
	return [Lanes]string{"prompt", "lazy", "bulk", "last"}[l]
}

// An Alarm makes [Store.Due] return a record. A zero At means no alarm.
type Alarm struct {
	At   time.Time // kept to the millisecond
	Lane Lane
}

// A Record is a value with its version.
type Record struct {
	Key
	Version Version
	Value   []byte
	Alarm   Alarm
}

// A Put writes a record, replacing its value and its alarm.
type Put struct {
	Name  string
	Value []byte
	Alarm Alarm
}

// A Commit is an atomic change to one space. No name is both put and deleted.
type Commit struct {
	Space   string
	Expect  map[string]Version // by name; all must hold, or nothing changes
	Puts    []Put
	Deletes []string
}

// A Range selects the records of a space whose names start with Prefix.
type Range struct {
	Space  string
	Prefix string
	After  string // if set, only names that sort after it
	Before string // if set, only names that sort before it
	Skip   int    // how many of those to leave out, at about the cost of a count
	Limit  int    // 0 for all
}

// ErrConflict means that an expected version did not hold.
var ErrConflict = errors.New("the record has changed")

// A Store is safe for concurrent use. Every call returns by its context's
// deadline. After a commit fails with anything but [ErrConflict], it may or
// may not have happened.
type Store interface {
	// Get returns a record for each key, from any spaces, in one round trip.
	// A missing one has the version [Absent]. Records of one space are read
	// at one instant.
	Get(ctx context.Context, keys ...Key) ([]Record, error)
	// List returns a range in the byte order of its names, in one round trip.
	List(ctx context.Context, r Range) ([]Record, error)
	// Count returns how many records a range holds, whatever its Skip and Limit,
	// in one round trip and without reading them. With Before, that is the place
	// of a name.
	Count(ctx context.Context, r Range) (int, error)
	// Scan visits every record of a space as it was at one instant, in the order
	// of their names, and holds few in memory. It stops at visit's first error.
	// Visit must not call the store, and what it saw is void if Scan fails.
	Scan(ctx context.Context, space string, visit func(Record) error) error
	// Commit applies c in one round trip, and returns the version that it gave
	// to every record that it put.
	Commit(ctx context.Context, c Commit) (Version, error)
	// Due returns the keys of up to limit records whose alarms in a lane are at
	// or before now, earliest first.
	Due(ctx context.Context, lane Lane, now time.Time, limit int) ([]Key, error)
	// Next returns each lane's earliest alarm, or zero for none. It is the cheap
	// way to wait: while no alarm changes, it costs one Redis server one command.
	Next(ctx context.Context) ([Lanes]time.Time, error)
	// Mend makes the lanes agree with the records of keys, and returns the keys
	// for which they did not. Only an eviction or a change by hand parts them.
	Mend(ctx context.Context, keys ...Key) ([]Key, error)
	// Spaces lists the spaces that hold any record, sorted.
	Spaces(ctx context.Context) ([]string, error)
	// Close releases the store.
	Close() error
}
