package bot

import (
	"cmp"
	"time"
)

// memory is the least time for which interactions and players are remembered.
const memory = 30 * time.Second

// A recent is a map that forgets an entry some time after its life is over.
type recent[V any] struct {
	life       time.Duration // by default, memory
	young, old map[string]V
	turned     time.Time
}

func (r *recent[V]) get(key string) (V, bool) {
	v, ok := r.young[key]
	if !ok {
		v, ok = r.old[key]
	}
	return v, ok
}

func (r *recent[V]) put(key string, v V, now time.Time) {
	if now.Sub(r.turned) >= cmp.Or(r.life, memory) {
		r.young, r.old, r.turned = map[string]V{}, r.young, now
	}
	r.young[key] = v
}
