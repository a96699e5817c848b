// Package record keeps Go values in a store, as JSON with a format version,
// and changes them in optimistic transactions.
package record

import (
	"encoding/json"
	"errors"
	"fmt"

	fastjson "github.com/goccy/go-json"

	"leapfrog/internal/store"
)

// Format is the version of the records that are written. Package migrate
// rewrites the earlier ones whose shape has changed.
const Format = 3

// A Value is a pointer to something that can be stored.
type Value interface {
	// Check reports whether a value that was just read makes sense.
	Check() error
}

var (
	// ErrStore wraps every failure of the store. A change may or may not have
	// been saved.
	ErrStore = errors.New("the store failed")
	// ErrDamaged means that a record makes no sense. It is left as it is.
	ErrDamaged = errors.New("it is damaged")
	// ErrNewer means that a later release wrote a record. It is left as it is.
	ErrNewer = errors.New("it has a newer format than this release reads")
)

type envelope struct {
	Format int   `json:"v"`
	Value  Value `json:"d"`
}

// Encode returns the stored form of v.
func Encode(v Value) ([]byte, error) { return json.Marshal(envelope{Format, v}) }

// Decode reads r into v. Its error names the record, and wraps [ErrDamaged] or
// [ErrNewer].
func Decode(r store.Record, v Value) error {
	e := envelope{Value: v}
	err := fastjson.Unmarshal(r.Value, &e) // a move decodes four records, and writes one
	switch {
	case e.Format > Format && json.Valid(r.Value):
		return fmt.Errorf("record %s %s: %w (%d, not %d)", r.Space, r.Name, ErrNewer, e.Format, Format)
	case err != nil:
	case e.Format < 1 || e.Value == nil:
		err = errors.New("no format or no value")
	default:
		err = v.Check()
	}
	if err != nil {
		return Damaged(r.Key, err)
	}
	return nil
}

// Damaged returns the error for a record that makes no sense. The cause is
// kept as text, so that nobody mistakes it for the fault of a request.
func Damaged(k store.Key, cause error) error {
	return fmt.Errorf("record %s %s: %w: %s", k.Space, k.Name, ErrDamaged, cause.Error())
}
