// Package zone reads time zones as people type them, and loads and shows the
// names that it stores.
//
// A stored name is an IANA name, or an offset that IANA has no name for, such
// as "UTC+5:30". Whole hours are stored as IANA writes them, with the sign
// reversed: UTC+2 is "Etc/GMT-2". Show a name only through [Show].
package zone

import (
	_ "embed"
	"fmt"
	"path"
	"strings"
	"sync"
	"time"
	_ "time/tzdata" // a small container has no zones of its own
)

const utc = "UTC"

// ianaNames lists the zones that Go embeds, which it has no call to list.
// "go test ./internal/zone -update" writes the file.
//
//go:embed names.txt
var ianaNames string

// loaders reads each zone once, when it is first wanted. The map never changes.
var loaders = sync.OnceValue(func() map[string]func() (*time.Location, error) {
	all := map[string]func() (*time.Location, error){}
	for name := range strings.FieldsSeq(ianaNames) {
		all[name] = sync.OnceValues(func() (*time.Location, error) { return time.LoadLocation(name) })
	}
	return all
})

// Load returns the zone of a stored name. The empty name is UTC. It does not
// read names as [Find] does: a stored "EST" is IANA's, five hours behind all year.
func Load(name string) (*time.Location, error) {
	if name == "" || name == utc {
		return time.UTC, nil
	}
	if load, ok := loaders()[name]; ok {
		return load()
	}
	if o, ok := storedOffset(name); ok {
		return time.FixedZone(o.String(), int(o)*60), nil
	}
	if base := strings.ToLower(path.Base(name)); base == "local" || base == "localtime" {
		return nil, fmt.Errorf("the time zone %q is the host's own, which replicas need not share", name)
	}
	// A host may know more names than Go does, and one may have been stored.
	return time.LoadLocation(name)
}

// Show returns a stored name as people should read it. [Find] reads the result
// as a zone with the same clock.
func Show(name string) string {
	if o, ok := storedOffset(name); ok {
		return o.String()
	}
	return name
}
