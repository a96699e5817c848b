package store

import (
	"cmp"
	"context"
	"embed"
	"hash/crc32"
	"slices"
	"strconv"
	"sync/atomic"

	"github.com/redis/go-redis/v9"
)

// Spaces are hashed into buckets. A bucket's keys share a Cluster slot, so one
// script changes records and their alarms together:
//
//	leapfrog:{B}:records:SPACE  hash: name → packed record
//	leapfrog:{B}:names:SPACE    sorted set of the names, for ranges
//	leapfrog:{B}:spaces         set of the spaces that hold a record
//	leapfrog:{B}:due:LANE       sorted set: "SPACE NAME" by alarm
//	leapfrog:{B}:stamp          changes whenever one of those does
//	leapfrog:{B}:before:SPACE   during a scan, hash: name → "+" and its old record, or "-"
//	leapfrog:{B}:gone:SPACE     during a scan, sorted set of the names deleted
//	leapfrog:{B}:receipt:V      for a minute: the commit of version V was applied
//
// More buckets would spread over more nodes, but Due has to ask each.
const buckets = 32

const layoutKey = "leapfrog:layout"

type bucket int

func bucketOf(space string) bucket { return bucket(crc32.ChecksumIEEE([]byte(space)) % buckets) }

func (b bucket) key(rest string) string { return "leapfrog:{" + strconv.Itoa(int(b)) + "}:" + rest }
func (b bucket) due(lane Lane) string   { return b.key("due:" + strconv.Itoa(int(lane))) }
func (b bucket) stamp() string          { return b.key("stamp") }

func (b bucket) lanes() (keys []string) {
	for lane := range Lanes {
		keys = append(keys, b.due(lane))
	}
	return keys
}

func recordsKey(space string) string { return bucketOf(space).key("records:" + space) }
func namesKey(space string) string   { return bucketOf(space).key("names:" + space) }

//go:embed lua
var luaFiles embed.FS

type scripts struct{ commit, list, mend, small, hold, page *redis.Script }

func loadScripts() scripts {
	load := func(name string) *redis.Script {
		source, err := luaFiles.ReadFile("lua/" + name + ".lua")
		if err != nil {
			panic(err)
		}
		return redis.NewScript(string(source))
	}
	return scripts{load("commit"), load("list"), load("mend"), load("small"), load("hold"), load("page")}
}

type redisStore struct {
	client  redis.UniversalClient
	scripts scripts
	firsts  atomic.Pointer[firstAlarms]
	slotted atomic.Bool // the keys of a command must share a Cluster slot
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
		records[i] = unpackReply(k, replies[k.Space].Val()[read[k.Space]])
		read[k.Space]++
	}
	return records, nil
}

func (s *redisStore) List(ctx context.Context, r Range) ([]Record, error) {
	if err := checkParts(r.Space); err != nil {
		return nil, err
	}
	from, to := r.bounds()
	keys := []string{recordsKey(r.Space), namesKey(r.Space)}
	pairs, err := s.scripts.list.Run(ctx, s.client, keys, from, to, cmp.Or(r.Limit, -1)).StringSlice()
	if err != nil {
		return nil, explainRedis(err)
	}
	return unpackPairs(r.Space, pairs), nil
}

// unpackPairs reads name, packed record, name, ...
func unpackPairs(space string, pairs []string) (records []Record) {
	for pair := range slices.Chunk(pairs, 2) {
		records = append(records, unpack(Key{space, pair[0]}, []byte(pair[1])))
	}
	return records
}

// unpackReply reads a packed record, or the nil that stands for none.
func unpackReply(k Key, reply any) Record {
	if packed, ok := reply.(string); ok {
		return unpack(k, []byte(packed))
	}
	return Record{Key: k}
}

func (s *redisStore) Commit(ctx context.Context, c Commit) (Version, error) {
	if err := c.check(); err != nil {
		return Absent, err
	}
	version, b := newVersion(), bucketOf(c.Space)
	keys := append([]string{
		recordsKey(c.Space), namesKey(c.Space), b.key("spaces"), b.key("receipt:" + version.hex()),
		b.stamp(), beforeKey(c.Space), goneKey(c.Space),
	}, b.lanes()...)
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

	applied, err := s.scripts.commit.Run(ctx, s.client, keys, args...).Bool()
	switch {
	case err != nil:
		return Absent, explainRedis(err)
	case !applied:
		return Absent, ErrConflict
	}
	return version, nil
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
