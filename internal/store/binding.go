package store

import (
	"context"
	"encoding/json"
	"fmt"
)

var bindingKey = Key{OwnSpace, "application"}

const bindingFormat = 1

// A Binding says which Discord application a store's games belong to.
type Binding struct {
	Application string // its id; empty if the store is not bound
	version     Version
}

type bindingRecord struct {
	Format int    `json:"v"`
	ID     string `json:"id"`
}

// UnreadableApplication stands for the application of a binding that is damaged,
// or from a newer release. It is no application's id.
const UnreadableApplication = "unreadable"

func applicationIn(value []byte) string {
	var b bindingRecord
	if json.Unmarshal(value, &b) != nil || b.Format != bindingFormat || b.ID == "" {
		return UnreadableApplication
	}
	return b.ID
}

// ReadBinding returns the binding of s.
func ReadBinding(ctx context.Context, s Store) (Binding, error) {
	records, err := s.Get(ctx, bindingKey)
	if err != nil || records[0].Version == Absent {
		return Binding{}, err
	}
	return Binding{applicationIn(records[0].Value), records[0].Version}, nil
}

// Bind binds s to an application in place of old, or returns [ErrConflict] if
// another process has bound it since old was read.
func Bind(ctx context.Context, s Store, old Binding, application string) error {
	value, err := json.Marshal(bindingRecord{bindingFormat, application})
	if err != nil {
		return err
	}
	c := Commit{Space: bindingKey.Space, Puts: []Put{{Name: bindingKey.Name, Value: value}}}
	if old.version != Mangled { // which no expectation matches
		c.Expect = map[string]Version{bindingKey.Name: old.version}
	}
	if _, err := s.Commit(ctx, c); err != nil {
		return fmt.Errorf("bind the store: %w", err)
	}
	return nil
}
