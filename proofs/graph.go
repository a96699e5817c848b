package main

import (
	"cmp"
	"encoding/binary"
	"maps"
	"slices"
)

// A graph holds each node's arcs, the cheapest first. Ways lead from its last
// node to node 0, and from every node the cheapest costs nothing.
type graph [][]arc

type arc struct {
	west, east int16 // the signs of its crossings, or 0
	cost, to   int32
}

const (
	never = 1 << 29
	end   = -1 // as an east sign, says that a state is node 0
)

func byCost(a, b arc) int {
	return cmp.Or(cmp.Compare(a.cost, b.cost), cmp.Compare(a.east, b.east), cmp.Compare(a.to, b.to))
}

// rebase sorts some arcs, takes the least cost off them all, and returns it with a key for them.
func rebase(arcs []arc) (least int32, key string) {
	slices.SortFunc(arcs, byCost)
	least = arcs[0].cost
	var b []byte
	for i, a := range arcs {
		arcs[i].cost -= least
		b = binary.LittleEndian.AppendUint64(b, uint64(arcs[i].cost)<<32|uint64(a.to))
		b = binary.LittleEndian.AppendUint32(b, uint32(a.west)<<16|uint32(a.east))
	}
	return least, string(b)
}

// build returns a graph with every way from start that costs at most limit, and
// the cost of the cheapest. Costs may be negative only if the limit is never.
func build[S comparable](start S, limit int32, next func(s S, left int32, add func(S, arc))) (graph, int32) {
	type found struct{ node, cost, left int32 }
	g, nodes, seen := graph{nil}, map[string]int32{}, map[S]found{}
	var visit func(S, int32) found
	visit = func(s S, left int32) found {
		if limit == never {
			left = never
		}
		if f, ok := seen[s]; ok && f.left >= left {
			return f
		}
		f, arcs, key := found{0, never, left}, []arc(nil), ""
		next(s, left, func(t S, a arc) {
			if a.east == end {
				f.cost = 0
			} else if a.cost <= left {
				if rest := visit(t, left-a.cost); rest.cost < never {
					arcs = append(arcs, arc{a.west, a.east, a.cost + rest.cost, rest.node})
				}
			}
		})
		if len(arcs) > 0 {
			if f.cost, key = rebase(arcs); nodes[key] == 0 {
				nodes[key], g = int32(len(g)), append(g, arcs)
			}
			f.node = nodes[key]
		}
		seen[s] = f
		return f
	}
	f := visit(start, limit)
	return g[:f.node+1], f.cost
}

// join follows the columns so far and the next one together, as they agree on the cut between.
func join(w, c graph, limit int32) (graph, int32) {
	type pair struct{ w, c int32 }
	return build(pair{int32(len(w) - 1), int32(len(c) - 1)}, limit, func(p pair, left int32, add func(pair, arc)) {
		if p.c == 0 {
			add(p, arc{east: end})
		}
		for _, a := range c[p.c] {
			if a.west == 0 {
				add(pair{p.w, a.to}, a)
			}
			for i := 0; a.cost <= left && i < len(w[p.w]); i++ {
				if b := w[p.w][i]; b.east == a.west {
					add(pair{b.to, a.to}, arc{east: a.east, cost: a.cost + b.cost})
				}
			}
		}
	})
}

// merge keeps only a graph's sequences of east signs, each at its least cost.
// A new node is a set of old ones, with what each costs to reach.
func merge(g graph, limit int32) (graph, int32) {
	sets := map[string][]arc{"": {{to: int32(len(g) - 1)}}}
	return build("", limit, func(set string, left int32, add func(string, arc)) {
		reached, exits := map[arc]int32{}, map[int16][]arc{}
		var visit func(arc, int32)
		visit = func(at arc, cost int32) {
			if old, ok := reached[at]; ok && old <= cost {
				return
			}
			reached[at] = cost
			for _, a := range g[at.to] {
				if at.east != 0 || cost+a.cost > left {
					break
				}
				visit(arc{east: a.east, to: a.to}, cost+a.cost)
			}
		}
		for _, a := range sets[set] {
			visit(arc{to: a.to}, a.cost)
		}
		for at, cost := range reached {
			if at.east != 0 {
				exits[at.east] = append(exits[at.east], arc{cost: cost, to: at.to})
			} else if at.to == 0 {
				add(set, arc{east: end})
			}
		}
		next := map[arc]string{}
		for east, to := range exits {
			least, key := rebase(to)
			sets[key], next[arc{east: east, cost: least}] = to, key
		}
		for _, a := range slices.SortedFunc(maps.Keys(next), byCost) { // the cheapest first, which saves second visits
			add(next[a], a)
		}
	})
}
