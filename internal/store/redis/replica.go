package redis

import (
	"context"
	"errors"
	"time"

	goredis "github.com/redis/go-redis/v9"

	"leapfrog/internal/store"
)

// waitSlice is how long one WAIT lasts. Between two, a replica may turn out to
// have gone.
const waitSlice = 100 * time.Millisecond

// awaitReplica returns once a failover cannot lose a commit: Redis answers a
// write before it passes it on. A primary that has no replica has nobody to wait
// for, and nobody to fail over to.
func (s *Store) awaitReplica(ctx context.Context, b bucket, v store.Version) error {
	if s.config.Mode != Sentinel && s.config.Mode != Cluster {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, ioTimeout)
	defer cancel()
	primary, err := s.primary(ctx, b)
	for err == nil {
		replicas := 0
		if s.replicated[b].Load() {
			replicas = 1
		}
		// WAIT covers the writes of its own connection. Touching the receipt is
		// one, and shows that this primary is one that has the commit.
		pipe := primary.Pipeline()
		held := pipe.Expire(ctx, b.receipt(v), time.Minute)
		confirmed := pipe.Do(ctx, "WAIT", replicas, waitSlice.Milliseconds())
		role := pipe.Do(ctx, "ROLE")
		_, err = pipe.Exec(ctx)
		switch {
		case held.Err() != nil:
		case !held.Val():
			return errors.New("the primary has changed, or has evicted the receipt")
		case goredis.HasErrorPrefix(err, "NOPERM"), goredis.HasErrorPrefix(err, "unknown command"):
			return nil // the host hides its replicas
		case err == nil:
			replicated := hasReplica(role)
			s.replicated[b].Store(replicated)
			if n, _ := confirmed.Int(); n > 0 || !replicated {
				return nil
			}
		}
	}
	return err
}

// hasReplica reads a primary's answer to ROLE: "master", its offset, its replicas.
func hasReplica(role *goredis.Cmd) bool {
	parts, _ := role.Slice()
	if len(parts) != 3 {
		return false
	}
	replicas, _ := parts[2].([]any)
	return len(replicas) > 0
}

// primary returns the one server that takes a bucket's writes.
func (s *Store) primary(ctx context.Context, b bucket) (goredis.Cmdable, error) {
	if cluster, ok := s.client.(*goredis.ClusterClient); ok {
		return cluster.MasterForKey(ctx, b.stamp())
	}
	return s.client, nil
}
