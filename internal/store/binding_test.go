package store_test

import (
	"errors"
	"testing"

	"leapfrog/internal/store"
	"leapfrog/internal/store/storetest"
)

func TestOnlyOneOfTwoApplicationsBinds(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, s store.Store) {
		unbound, err := store.ReadBinding(t.Context(), s)
		equal(t, "binding", nil, store.Bind(t.Context(), s, unbound, "1"), err)
		if err := store.Bind(t.Context(), s, unbound, "2"); !errors.Is(err, store.ErrConflict) {
			t.Errorf("the second got %v", err)
		}
		commit(t, s, putting(store.OwnSpace, put("application", `{"v":2,"id":"1"}`)))
		newer, err := store.ReadBinding(t.Context(), s)
		equal(t, "a newer binding", store.UnreadableApplication, newer.Application, err)
	})
}

func TestABackupCarriesItsBinding(t *testing.T) {
	t.Parallel()
	filled := func(application, space string) store.Store {
		s := storetest.Bolt(t)
		if application != "" {
			equal(t, "binding", nil, store.Bind(t.Context(), s, store.Binding{}, application), nil)
		}
		if space != "" {
			commit(t, s, putting(space, put("a", "1")))
		}
		return s
	}
	for name, tc := range map[string]struct {
		backup, store, games, want string
		refused                    bool
	}{
		"into an empty store":               {"1", "", "", "1", false},
		"where another bot has only run":    {"1", "2", "", "1", false},
		"over all of another bot's games":   {"1", "2", "s1", "1", false},
		"beside another bot's games":        {"1", "2", "s2", "2", true},
		"beside its own games":              {"1", "1", "s2", "1", false},
		"beside games of unknown origin":    {"1", "", "s2", "", false},
		"unbound, where a bot has only run": {"", "2", "", "", false},
		"unbound, beside a bot's games":     {"", "2", "s2", "2", false},
	} {
		s := filled(tc.store, tc.games)
		refusal := load(t, s, export(t, filled(tc.backup, "s1")), true)
		got, err := store.ReadBinding(t.Context(), s)
		equal(t, name, tc.want, got.Application, errors.Join(err, store.CheckImports(t.Context(), s)))
		equal(t, name+": refused", tc.refused, refusal != nil, nil)
	}
}
