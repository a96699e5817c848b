package redis

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"
	"time"

	goredis "github.com/redis/go-redis/v9"

	"leapfrog/internal/store"
)

// Due implements [store.Store].
func (s *Store) Due(ctx context.Context, lane store.Lane, now time.Time, limit int) ([]store.Key, error) {
	if err := lane.Check(); err != nil || limit <= 0 {
		return nil, err
	}
	by := &goredis.ZRangeBy{Min: "-inf", Max: strconv.FormatInt(now.UnixMilli(), 10), Count: int64(limit)}
	pipe := s.client.Pipeline()
	var replies [buckets]*goredis.ZSliceCmd
	for b := range bucket(buckets) {
		replies[b] = pipe.ZRangeByScoreWithScores(ctx, b.due(lane), by)
	}
	if _, err := pipe.Exec(ctx); err != nil {
		return nil, explain(err)
	}
	var due []goredis.Z
	for b, reply := range replies {
		for _, z := range reply.Val() {
			if k := store.SplitKey(z.Member.(string)); store.CheckParts(k.Space, k.Name) == nil && bucketOf(k.Space) == bucket(b) {
				due = append(due, z)
				continue
			}
			// No commit wrote this, and no key would lead Mend to it.
			pipe.ZRem(ctx, bucket(b).due(lane), z.Member)
			pipe.Set(ctx, bucket(b).stamp(), store.NewVersion().Hex(), 0)
		}
	}
	_, _ = pipe.Exec(ctx) // or the next call tries again
	slices.SortFunc(due, func(a, b goredis.Z) int {
		return cmp.Or(cmp.Compare(a.Score, b.Score), strings.Compare(a.Member.(string), b.Member.(string)))
	})
	var keys []store.Key
	for _, z := range due[:min(limit, len(due))] {
		keys = append(keys, store.SplitKey(z.Member.(string)))
	}
	return keys, nil
}

// firstAlarms is what [Store.Next] last learnt. Hosted Redis bills by the
// command, so it asks a bucket's lanes again only when the bucket's stamp has
// changed, and all the stamps cost one command.
type firstAlarms struct {
	stamps [buckets]string
	millis [buckets][store.Lanes]int64 // 0 for an empty lane
	whole  time.Time                   // when every bucket was last asked
}

// stampTrust bounds how long a change that left no stamp goes unseen.
const stampTrust = 5 * time.Minute

// Next implements [store.Store].
func (s *Store) Next(ctx context.Context) (next [store.Lanes]time.Time, err error) {
	var known firstAlarms
	if last := s.firsts.Load(); last != nil {
		known = *last
	}
	stamps, err := s.stamps(ctx) // first, so that no stamp is newer than what it vouches for
	if err != nil {
		return next, explain(err)
	}
	whole := time.Since(known.whole) > stampTrust
	if whole {
		known.whole = time.Now()
	}
	pipe := s.client.Pipeline()
	replies := map[*int64]*goredis.ZSliceCmd{}
	for b := range bucket(buckets) {
		if whole || stamps[b] != known.stamps[b] {
			for lane := range store.Lanes {
				replies[&known.millis[b][lane]] = pipe.ZRangeWithScores(ctx, b.due(lane), 0, 0)
			}
		}
	}
	if _, err := pipe.Exec(ctx); err != nil {
		return next, explain(err)
	}
	for millis, reply := range replies {
		*millis = 0
		if first := reply.Val(); len(first) > 0 {
			*millis = int64(min(max(first[0].Score, 1), store.LastAlarm))
		}
	}
	known.stamps = stamps
	s.firsts.Store(&known)

	for _, lanes := range known.millis {
		for lane, millis := range lanes {
			if millis != 0 && (next[lane].IsZero() || millis < next[lane].UnixMilli()) {
				next[lane] = time.UnixMilli(millis).UTC()
			}
		}
	}
	return next, nil
}

func (s *Store) stamps(ctx context.Context) (stamps [buckets]string, err error) {
	var keys []string
	for b := range bucket(buckets) {
		keys = append(keys, b.stamp())
	}
	batch := buckets
	if s.slotted.Load() {
		batch = 1
	}
	pipe := s.client.Pipeline()
	var replies []*goredis.SliceCmd
	for some := range slices.Chunk(keys, batch) {
		replies = append(replies, pipe.MGet(ctx, some...))
	}
	_, err = pipe.Exec(ctx)
	if batch > 1 && goredis.HasErrorPrefix(err, "CROSSSLOT") { // a proxy that hides a cluster
		s.slotted.Store(true)
		return s.stamps(ctx)
	}
	for i, reply := range replies {
		for j, stamp := range reply.Val() {
			stamps[i+j], _ = stamp.(string)
		}
	}
	return stamps, err
}

// Mend implements [store.Store].
func (s *Store) Mend(ctx context.Context, keys ...store.Key) (mended []store.Key, err error) {
	if err := store.CheckKeys(keys); err != nil {
		return nil, err
	}
	for _, k := range keys {
		b := bucketOf(k.Space)
		touched := append([]string{recordsKey(k.Space), namesKey(k.Space), b.key("spaces"), b.stamp()}, b.lanes()...)
		changed, err := s.scripts.mend.Run(ctx, s.client, touched, k.Space, k.Name, store.NewVersion().Hex(), store.LastAlarm).Bool()
		if err != nil {
			return mended, explain(err)
		}
		if changed {
			mended = append(mended, k)
		}
	}
	return mended, nil
}
