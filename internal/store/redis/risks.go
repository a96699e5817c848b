package redis

import (
	"context"
	"slices"
	"strings"
	"sync"

	goredis "github.com/redis/go-redis/v9"
)

// Risks lists, each with its cure, the ways in which Redis says that it is set up
// to lose games. What it does not say is no risk.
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
	if err != nil && !refused(err) {
		return nil, explain(err)
	}
	var risks []string
	if infoField(info, "aof_enabled") == "0" && infoField(info, "connected_slaves") == "0" {
		risks = append(risks, "it has neither an append-only file nor a replica, so a crash would lose games; "+
			"run CONFIG SET appendonly yes, and put appendonly yes in its configuration")
	}
	// The volatile policies evict only keys that expire, and no game is in one.
	policy, limit := infoField(info, "maxmemory_policy"), infoField(info, "maxmemory")
	if strings.HasPrefix(policy, "allkeys-") && limit != "0" && limit != "" {
		risks = append(risks, "it evicts games when it is full (maxmemory-policy "+policy+"); set maxmemory-policy to noeviction")
	}
	return risks, nil
}
