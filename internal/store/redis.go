package store

import (
	"cmp"
	"context"
	_ "embed" // for the scripts
	"hash/crc32"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/redis/go-redis/v9"
)

// Spaces are hashed into buckets. A bucket's keys share a Cluster slot, so one
// script changes records and their alarms together:
//
//	leapfrog:{B}:records:SPACE  hash: name → packed record
//	leapfrog:{B}:names:SPACE    sorted set of the names, for ranges
//	leapfrog:{B}:spaces         set of the spaces that hold a record
//	leapfrog:{B}:due:LANE       sorted set: "SPACE NAME" by alarm
//	leapfrog:{B}:receipt:V      for a minute: the commit of version V was applied
//
// More buckets would spread over more nodes, but Due has to ask each.
const buckets = 32

const layoutKey = "leapfrog:layout"

type bucket int

func bucketOf(space string) bucket { return bucket(crc32.ChecksumIEEE([]byte(space)) % buckets) }

func (b bucket) key(rest string) string { return "leapfrog:{" + strconv.Itoa(int(b)) + "}:" + rest }
func (b bucket) due(lane Lane) string   { return b.key("due:" + strconv.Itoa(int(lane))) }

func recordsKey(space string) string { return bucketOf(space).key("records:" + space) }
func namesKey(space string) string   { return bucketOf(space).key("names:" + space) }

var (
	//go:embed commit.lua
	commitLua string
	//go:embed list.lua
	listLua string
)

type redisStore struct {
	client       redis.UniversalClient
	commit, list *redis.Script
}

func (s *redisStore) Close() error { return s.client.Close() }

func (s *redisStore) Get(ctx context.Context, keys ...Key) ([]Record, error) {
	if err := checkKeys(keys); err != nil {
		return nil, err
	}
	names := map[string][]string{}
	for _, k := range keys {
		names[k.Space] = append(names[k.Space], k.Name)
	}
	pipe := s.client.Pipeline()
	replies := make(map[string]*redis.SliceCmd, len(names))
	for space := range names {
		replies[space] = pipe.HMGet(ctx, recordsKey(space), names[space]...)
	}
	if _, err := pipe.Exec(ctx); err != nil {
		return nil, explainRedis(err)
	}
	records := make([]Record, len(keys))
	read := make(map[string]int, len(names))
	for i, k := range keys {
		records[i] = Record{Key: k}
		if packed, ok := replies[k.Space].Val()[read[k.Space]].(string); ok {
			records[i] = unpack(k, []byte(packed))
		}
		read[k.Space]++
	}
	return records, nil
}

func (s *redisStore) List(ctx context.Context, r Range) ([]Record, error) {
	if err := checkParts(r.Space); err != nil {
		return nil, err
	}
	if r == (Range{Space: r.Space}) {
		return s.listAll(ctx, r.Space)
	}
	from, to := r.bounds()
	keys := []string{recordsKey(r.Space), namesKey(r.Space)}
	pairs, err := s.list.Run(ctx, s.client, keys, from, to, cmp.Or(r.Limit, -1)).StringSlice()
	if err != nil {
		return nil, explainRedis(err)
	}
	var records []Record
	for pair := range slices.Chunk(pairs, 2) {
		records = append(records, unpack(Key{r.Space, pair[0]}, []byte(pair[1])))
	}
	return records, nil
}

// listAll leaves the sorting to Go, as Redis serves nobody else meanwhile.
func (s *redisStore) listAll(ctx context.Context, space string) ([]Record, error) {
	all, err := s.client.HGetAll(ctx, recordsKey(space)).Result()
	if err != nil {
		return nil, explainRedis(err)
	}
	var records []Record
	for name, packed := range all {
		records = append(records, unpack(Key{space, name}, []byte(packed)))
	}
	slices.SortFunc(records, func(a, b Record) int { return strings.Compare(a.Name, b.Name) })
	return records, nil
}

func (s *redisStore) Commit(ctx context.Context, c Commit) (Version, error) {
	if err := c.check(); err != nil {
		return Absent, err
	}
	version, b := newVersion(), bucketOf(c.Space)
	keys := []string{
		recordsKey(c.Space), namesKey(c.Space), b.key("spaces"), b.key("receipt:" + version.hex()),
		b.due(Prompt), b.due(Lazy), b.due(Bulk), b.due(Last),
	}
	args := make([]any, 0, 4+2*len(c.Expect)+len(c.Deletes)+4*len(c.Puts))
	args = append(args, c.Space, len(c.Expect))
	for name, v := range c.Expect {
		if v == Absent {
			args = append(args, name, "")
		} else {
			args = append(args, name, v.hex()+" ")
		}
	}
	args = append(args, len(c.Deletes))
	for _, name := range c.Deletes {
		args = append(args, name)
	}
	args = append(args, len(c.Puts))
	for _, p := range c.Puts {
		args = append(args, p.Name, pack(version, p), int(p.Alarm.Lane), p.Alarm.millis())
	}

	applied, err := s.commit.Run(ctx, s.client, keys, args...).Bool()
	switch {
	case err != nil:
		return Absent, explainRedis(err)
	case !applied:
		return Absent, ErrConflict
	}
	return version, nil
}

func (s *redisStore) Due(ctx context.Context, lane Lane, now time.Time, limit int) ([]Key, error) {
	if err := lane.check(); err != nil || limit <= 0 {
		return nil, err
	}
	by := &redis.ZRangeBy{Min: "-inf", Max: strconv.FormatInt(now.UnixMilli(), 10), Count: int64(limit)}
	pipe := s.client.Pipeline()
	var replies [buckets]*redis.ZSliceCmd
	for b := range bucket(buckets) {
		replies[b] = pipe.ZRangeByScoreWithScores(ctx, b.due(lane), by)
	}
	if _, err := pipe.Exec(ctx); err != nil {
		return nil, explainRedis(err)
	}
	var due []redis.Z
	for _, reply := range replies {
		due = append(due, reply.Val()...)
	}
	slices.SortFunc(due, func(a, b redis.Z) int {
		return cmp.Or(cmp.Compare(a.Score, b.Score), strings.Compare(a.Member.(string), b.Member.(string)))
	})
	var keys []Key
	for _, z := range due[:min(limit, len(due))] {
		keys = append(keys, splitKey(z.Member.(string)))
	}
	return keys, nil
}

func (s *redisStore) Spaces(ctx context.Context) ([]string, error) {
	pipe := s.client.Pipeline()
	var replies [buckets]*redis.StringSliceCmd
	for b := range bucket(buckets) {
		replies[b] = pipe.SMembers(ctx, b.key("spaces"))
	}
	if _, err := pipe.Exec(ctx); err != nil {
		return nil, explainRedis(err)
	}
	var spaces []string
	for _, reply := range replies {
		spaces = append(spaces, reply.Val()...)
	}
	slices.Sort(spaces)
	return spaces, nil
}
