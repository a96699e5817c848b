package sweep

import (
	"math/bits"

	"leapfrog/solver/internal/meter"
)

// A table maps 64-bit keys to numbers, by open addressing. It is about three
// times as fast here as a Go map, and its memory can be counted.
type table struct {
	keys   []uint64 // each key plus one, so that 0 is a free slot
	values []int32
	used   int
}

const slotBytes = 12

// slot returns where key is, or would go.
func (t *table) slot(key uint64) int {
	mask := len(t.keys) - 1
	i := int(scramble(key) >> bits.LeadingZeros64(uint64(mask)))
	for t.keys[i] != 0 && t.keys[i] != key+1 {
		i = (i + 1) & mask
	}
	return i
}

func scramble(key uint64) uint64 { return (key ^ key>>29) * 0x9e3779b97f4a7c15 }

func (t *table) get(key uint64) (value int32, ok bool) {
	if t.used == 0 {
		return 0, false
	}
	i := t.slot(key)
	return t.values[i], t.keys[i] != 0
}

// put stores a value, unless the meter refuses the memory.
func (t *table) put(m *meter.Meter, key uint64, value int32) {
	if 3*t.used >= 2*len(t.keys) && !t.grow(m) {
		return
	}
	i := t.slot(key)
	if t.keys[i] == 0 {
		t.used++
	}
	t.keys[i], t.values[i] = key+1, value
}

func (t *table) grow(m *meter.Meter) bool {
	old, size := *t, max(256, 2*len(t.keys))
	if !m.Take(size * slotBytes) {
		return false
	}
	t.keys, t.values = make([]uint64, size), make([]int32, size)
	for i, key := range old.keys {
		if key != 0 {
			j := t.slot(key - 1)
			t.keys[j], t.values[j] = key, old.values[i]
		}
	}
	old.free(m)
	return true
}

// free empties the table and returns its memory.
func (t *table) free(m *meter.Meter) {
	m.Give(len(t.keys) * slotBytes)
	*t = table{}
}
