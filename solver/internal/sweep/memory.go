package sweep

import (
	"unsafe"

	"leapfrog/solver/internal/meter"
)

// room returns s with capacity for n more, and counts the memory. If that
// stops the meter, the search ends at its next node.
func room[T any](m *meter.Meter, s []T, n int) []T {
	if len(s)+n <= cap(s) {
		return s
	}
	size := max(len(s)+n, 2*cap(s), 64)
	if !m.Take(bytesOf[T](size)) {
		size = len(s) + n
	}
	release(m, s)
	return append(make([]T, 0, size), s...)
}

// release returns the memory of a slice that [room] made.
func release[T any](m *meter.Meter, s []T) { m.Give(bytesOf[T](cap(s))) }

func bytesOf[T any](n int) int {
	var item T
	return n * int(unsafe.Sizeof(item))
}
