package store

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/redis/go-redis/v9"
	bolt "go.etcd.io/bbolt"
)

// Probe checks that s takes writes, and leaves nothing behind.
func Probe(ctx context.Context, s Store) error {
	const name = "probe"
	if _, err := s.Commit(ctx, Commit{Space: OwnSpace, Puts: []Put{{Name: name, Value: []byte(`{"v":1}`)}}}); err != nil {
		return err
	}
	_, err := s.Commit(ctx, Commit{Space: OwnSpace, Deletes: []string{name}})
	return err
}

// Risks lists, in sentences, the ways in which a Redis is set up to lose data.
// The embedded store has none.
func Risks(ctx context.Context, s Store) ([]string, error) {
	rs, ok := s.(*redisStore)
	if !ok {
		return nil, nil
	}
	cluster, ok := rs.client.(*redis.ClusterClient)
	if !ok {
		return nodeRisks(ctx, rs.client)
	}
	var mu sync.Mutex
	var all []string
	err := cluster.ForEachMaster(ctx, func(ctx context.Context, node *redis.Client) error {
		risks, err := nodeRisks(ctx, node)
		mu.Lock()
		defer mu.Unlock()
		all = append(all, risks...)
		return err
	})
	slices.Sort(all)
	return slices.Compact(all), err
}

// nodeRisks relies on INFO, as hosted Redis often refuses CONFIG.
func nodeRisks(ctx context.Context, node redis.Cmdable) ([]string, error) {
	info, err := node.Info(ctx).Result()
	if err != nil {
		return nil, explainRedis(err)
	}
	var risks []string
	if infoField(info, "aof_enabled") == "0" {
		loss := "the moves since its last snapshot"
		if save, err := node.ConfigGet(ctx, "save").Result(); err == nil && save["save"] == "" {
			loss = "everything"
		}
		risks = append(risks, "Redis has append-only persistence off, so a crash loses "+loss+"; set appendonly yes")
	}
	if policy := infoField(info, "maxmemory_policy"); policy != "" && policy != "noeviction" {
		risks = append(risks, "Redis may evict keys (maxmemory-policy "+policy+"); set it to noeviction")
	}
	return risks, nil
}

// Verify reads every page of an embedded store, and reports damage that opening
// it does not meet. For Redis it does nothing.
func Verify(s Store) error {
	bs, ok := s.(*boltStore)
	if !ok {
		return nil
	}
	return explainFile(bs.path, guard(func() error {
		return bs.db.View(func(tx *bolt.Tx) error {
			// Check runs where guard cannot catch a fault, so walk the pages here first.
			err := tx.Bucket([]byte(recordsBucket)).ForEach(func(k, v []byte) error {
				if unpack(splitKey(string(k)), v).Version == mangled {
					return fmt.Errorf("%w (at the record %.80q)", errDamaged, k)
				}
				return nil
			})
			if err = errors.Join(err, tx.Bucket([]byte(alarmsBucket)).ForEach(func(_, _ []byte) error { return nil })); err != nil {
				return err
			}
			for fault := range tx.Check() {
				if err == nil {
					err = fmt.Errorf("%w (%.120s)", errDamaged, fault.Error())
				}
			}
			return err
		})
	}))
}
