package redis

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	goredis "github.com/redis/go-redis/v9"

	"leapfrog/internal/store"
	"leapfrog/internal/wait"
)

// Redis serves nobody else during a call, so a scan takes this much at a time.
const (
	pageRecords = 1000
	pageBytes   = 1 << 20
)

// scanLease is how long the keys of a scan outlive its last page.
const scanLease = time.Minute

func beforeKey(space string) string { return bucketOf(space).key("before:" + space) }
func goneKey(space string) string   { return bucketOf(space).key("gone:" + space) }

// Scan implements [store.Store].
func (s *Store) Scan(ctx context.Context, space string, visit func(store.Record) error) error {
	if err := store.CheckParts(space); err != nil {
		return err
	}
	pairs, err := s.scripts.small.Run(ctx, s.client, []string{recordsKey(space)}, pageRecords, pageBytes).StringSlice()
	if errors.Is(err, goredis.Nil) {
		return scan{s, space, store.NewVersion().Hex()}.run(ctx, visit)
	} else if err != nil {
		return explain(err)
	}
	records := unpackPairs(space, pairs)
	slices.SortFunc(records, func(a, b store.Record) int { return strings.Compare(a.Name, b.Name) })
	for _, r := range records {
		if err := visit(r); err != nil {
			return err
		}
	}
	return nil
}

// A scan reads a large space in pages. While it holds the space, each commit
// sets aside what it overwrites or deletes, and the scan reads that instead. So
// Redis needs room only for what changes meanwhile.
type scan struct {
	*Store
	space, id string
}

// run reads the space twice. Versions never come back, so two equal readings
// prove that the first was of one instant. That does not take for granted that
// the hold lasted, or that every writer honoured it.
func (s scan) run(ctx context.Context, visit func(store.Record) error) error {
	defer func() {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Second)
		defer cancel()
		_ = s.hold(ctx, 0) // or it expires
	}()
	if err := s.checkNames(ctx); err != nil {
		return err
	}
	first, err := s.read(ctx, visit)
	if err != nil {
		return err
	}
	second, err := s.read(ctx, func(store.Record) error { return nil })
	if err == nil && !bytes.Equal(first, second) {
		return fmt.Errorf("%s changed while it was read; try again on Redis's primary", s.space)
	}
	return err
}

// checkNames restores names that were evicted or deleted by hand, because a scan
// would pass over their records.
func (s scan) checkNames(ctx context.Context) error {
	const compare = `return redis.call('HLEN', KEYS[1]) - redis.call('ZCARD', KEYS[2])`
	lost, err := s.client.Eval(ctx, compare, []string{recordsKey(s.space), namesKey(s.space)}).Int()
	if err != nil {
		return explain(err)
	}
	if lost <= 0 {
		return nil
	}
	for cursor := uint64(0); ; {
		pairs, next, err := s.client.HScan(ctx, recordsKey(s.space), cursor, "", pageRecords).Result()
		var found []goredis.Z
		for pair := range slices.Chunk(pairs, 2) {
			found = append(found, goredis.Z{Member: pair[0]})
		}
		if len(found) > 0 {
			err = s.client.ZAdd(ctx, namesKey(s.space), found...).Err()
		}
		if err != nil {
			return explain(err)
		}
		if next == 0 {
			return nil
		}
		cursor = next
	}
}

// hold takes or keeps the space for a while, after any other scan of it. A Redis
// that refuses writes is read without.
func (s scan) hold(ctx context.Context, lease time.Duration) error {
	for {
		held, err := s.scripts.hold.Run(ctx, s.client, []string{beforeKey(s.space), goneKey(s.space)}, s.id, lease.Milliseconds()).Bool()
		if err != nil && !refused(err) {
			return explain(err)
		}
		if held || err != nil || lease == 0 {
			return nil
		}
		if !wait.For(ctx, 100*time.Millisecond) {
			return ctx.Err()
		}
	}
}

// read visits every record, and returns a digest of their names and versions.
func (s scan) read(ctx context.Context, visit func(store.Record) error) ([]byte, error) {
	sum := sha256.New()
	for after := ""; ; {
		if err := s.hold(ctx, scanLease); err != nil {
			return nil, err
		}
		records, err := s.page(ctx, after)
		if err != nil || len(records) == 0 {
			return sum.Sum(nil), err
		}
		for _, r := range records {
			if r.Version == store.Absent {
				continue
			}
			fmt.Fprintln(sum, r.Name, r.Version)
			if err := visit(r); err != nil {
				return nil, err
			}
		}
		after = records[len(records)-1].Name
	}
}

// page returns the records that follow a name. Those made since the scan began
// are among them, as absent.
func (s scan) page(ctx context.Context, after string) ([]store.Record, error) {
	by := &goredis.ZRangeBy{Min: "(" + after, Max: "+", Count: pageRecords}
	pipe := s.client.Pipeline()
	// In this order, a name that is deleted between the two is not missed.
	present, gone := pipe.ZRangeByLex(ctx, namesKey(s.space), by), pipe.ZRangeByLex(ctx, goneKey(s.space), by)
	if _, err := pipe.Exec(ctx); err != nil {
		return nil, explain(err)
	}
	names := slices.Concat(present.Val(), gone.Val())
	slices.Sort(names)
	names = slices.Compact(names)
	args := []any{pageBytes}
	for _, name := range names[:min(len(names), pageRecords)] {
		args = append(args, name)
	}
	values, err := s.scripts.page.Run(ctx, s.client, []string{recordsKey(s.space), beforeKey(s.space)}, args...).Slice()
	if err != nil {
		return nil, explain(err)
	}
	records := make([]store.Record, len(values))
	for i, value := range values {
		records[i] = unpackReply(store.Key{Space: s.space, Name: names[i]}, value)
	}
	return records, nil
}
