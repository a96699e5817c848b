package redis

import (
	"context"
	"slices"
	"sync"

	goredis "github.com/redis/go-redis/v9"
)

// Risks lists, in sentences, the ways in which a Redis is set up to lose data.
func (s *Store) Risks(ctx context.Context) ([]string, error) {
	cluster, ok := s.client.(*goredis.ClusterClient)
	if !ok {
		return nodeRisks(ctx, s.client)
	}
	var mu sync.Mutex
	var all []string
	err := cluster.ForEachMaster(ctx, func(ctx context.Context, node *goredis.Client) error {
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
func nodeRisks(ctx context.Context, node goredis.Cmdable) ([]string, error) {
	info, err := node.Info(ctx).Result()
	if err != nil {
		return nil, explain(err)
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
