package sweep

// A queue is a binary heap of members, least first. Unlike container/heap it
// allocates nothing for each.
type queue []member

func (q *queue) push(m member) {
	h := append(*q, m)
	i := len(h) - 1
	for ; i > 0 && h[(i-1)/2] > m; i = (i - 1) / 2 {
		h[i] = h[(i-1)/2]
	}
	h[i], *q = m, h
}

func (q *queue) pop() member {
	h := *q
	least, m := h[0], h[len(h)-1]
	*q = h[:len(h)-1]
	i := 0
	for child := 1; child < len(h)-1; i, child = child, 2*child+1 {
		if h[child+1] < h[child] {
			child++
		}
		if m <= h[child] {
			break
		}
		h[i] = h[child]
	}
	h[i] = m
	return least
}
