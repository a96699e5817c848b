package store_test

import (
	"testing"

	"leapfrog/internal/store/storetest"
)

// The store that simulations run on passes the whole suite but its refusals.
func TestConformanceOfMemory(t *testing.T) {
	s := storetest.Memory()
	t.Run("model", func(t *testing.T) { testModel(t, s) })
	t.Run("values", func(t *testing.T) { testValues(t, s) })
	t.Run("long list", func(t *testing.T) { testLongList(t, s) })
	t.Run("places", func(t *testing.T) { testPlaces(t, s) })
	t.Run("concurrent commits", func(t *testing.T) { testConcurrentCommits(t, s) })
	t.Run("close", func(t *testing.T) { testClose(t, s) })
}
