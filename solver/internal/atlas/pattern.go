package atlas

import "math/bits"

// moved returns a pattern after the marker on one cell goes into the gap. The
// marker's bit passes the bits of the cells between, which each shift by one.
func moved(pattern uint32, gap, from int) uint32 {
	low, high := uint(min(gap, from))&31, uint(max(gap, from))&31
	span := uint32(1)<<high - 1<<low
	part, width := pattern&span, (high-low-1)&31
	if from < gap {
		return pattern&^span | (part>>1|part<<width)&span
	}
	return pattern&^span | (part<<1|part>>width)&span
}

// successor returns the next larger pattern with as many bits set.
func successor(pattern uint32) uint32 {
	carried := pattern + pattern&-pattern
	return carried | (pattern^carried)>>2>>bits.TrailingZeros32(pattern)
}

// ranks number the patterns with so many bits set, from the smallest up.
type ranks struct {
	count int
	high  []int32 // by the upper bits: how many patterns have smaller ones
	low   []int32 // by the lower bits: how many smaller values have as many set
	split uint    // the number of lower bits
}

func newRanks(width, set int) ranks {
	r := ranks{split: uint(width / 2)}
	r.low, r.high = make([]int32, 1<<r.split), make([]int32, 1<<(width-width/2))
	var lows [33]int32 // by bits set
	for v := range r.low {
		n := bits.OnesCount(uint(v))
		r.low[v] = lows[n]
		lows[n]++
	}
	for v := range r.high {
		r.high[v] = int32(r.count)
		if n := set - bits.OnesCount(uint(v)); n >= 0 {
			r.count += int(lows[n])
		}
	}
	return r
}

func (r *ranks) of(pattern uint32) int32 {
	return r.high[pattern>>(r.split&31)] + r.low[pattern&uint32(len(r.low)-1)]
}
