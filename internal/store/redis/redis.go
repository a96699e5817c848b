// Package redis keeps a store in Redis: one server, a primary that sentinels
// watch, or a cluster. Any number of processes may share it.
package redis

import (
	"cmp"
	"context"
	"embed"
	"errors"
	"fmt"
	"hash/crc32"
	"slices"
	"strconv"
	"sync/atomic"

	goredis "github.com/redis/go-redis/v9"

	"leapfrog/internal/store"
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

// The keys of the store as a whole.
const (
	markKey      = "leapfrog:layout"
	processesKey = "leapfrog:processes" // hash: name → how often it has beaten
	controlKey   = "leapfrog:control"   // for a few seconds; see [Store.Polled]
)

type bucket int

func bucketOf(space string) bucket { return bucket(crc32.ChecksumIEEE([]byte(space)) % buckets) }

func (b bucket) key(rest string) string     { return "leapfrog:{" + strconv.Itoa(int(b)) + "}:" + rest }
func (b bucket) due(lane store.Lane) string { return b.key("due:" + strconv.Itoa(int(lane))) }
func (b bucket) stamp() string              { return b.key("stamp") }

func (b bucket) receipt(v store.Version) string { return b.key("receipt:" + v.Hex()) }

func (b bucket) lanes() (keys []string) {
	for lane := range store.Lanes {
		keys = append(keys, b.due(lane))
	}
	return keys
}

func recordsKey(space string) string { return bucketOf(space).key("records:" + space) }
func namesKey(space string) string   { return bucketOf(space).key("names:" + space) }

//go:embed lua
var luaFiles embed.FS

type scripts struct{ commit, list, mend, small, hold, page *goredis.Script }

func loadScripts() scripts {
	load := func(name string) *goredis.Script {
		source, err := luaFiles.ReadFile("lua/" + name + ".lua")
		if err != nil {
			panic(err)
		}
		return goredis.NewScript(string(source))
	}
	return scripts{load("commit"), load("list"), load("mend"), load("small"), load("hold"), load("page")}
}

// A Store is a connection to Redis.
type Store struct {
	client  goredis.UniversalClient
	config  Config
	scripts scripts
	firsts  atomic.Pointer[firstAlarms]
	slotted atomic.Bool // the keys of a command must share a Cluster slot
	// replicated says of each bucket whether its primary had a replica when last asked.
	replicated [buckets]atomic.Bool
}

// Close implements [store.Store].
func (s *Store) Close() error { return s.client.Close() }

func (s *Store) String() string { return s.config.String() }

// Mark implements [store.Backend].
func (s *Store) Mark(ctx context.Context) (store.Mark, error) {
	text, err := s.client.Get(ctx, markKey).Result()
	if err != nil && !errors.Is(err, goredis.Nil) {
		return store.Mark{}, explain(err)
	}
	return store.ParseMark(text)
}

// SetMark implements [store.Backend].
func (s *Store) SetMark(ctx context.Context, m store.Mark) error {
	return explain(s.client.Set(ctx, markKey, m.String(), 0).Err())
}

// Get implements [store.Store].
func (s *Store) Get(ctx context.Context, keys ...store.Key) ([]store.Record, error) {
	if err := store.CheckKeys(keys); err != nil {
		return nil, err
	}
	names := map[string][]string{}
	for _, k := range keys {
		names[k.Space] = append(names[k.Space], k.Name)
	}
	pipe := s.client.Pipeline()
	replies := make(map[string]*goredis.SliceCmd, len(names))
	for space := range names {
		replies[space] = pipe.HMGet(ctx, recordsKey(space), names[space]...)
	}
	if _, err := pipe.Exec(ctx); err != nil {
		return nil, explain(err)
	}
	records := make([]store.Record, len(keys))
	read := make(map[string]int, len(names))
	for i, k := range keys {
		records[i] = unpackReply(k, replies[k.Space].Val()[read[k.Space]])
		read[k.Space]++
	}
	return records, nil
}

// List implements [store.Store].
func (s *Store) List(ctx context.Context, r store.Range) ([]store.Record, error) {
	if err := store.CheckParts(r.Space); err != nil {
		return nil, err
	}
	from, to := r.Bounds()
	keys := []string{recordsKey(r.Space), namesKey(r.Space)}
	pairs, err := s.scripts.list.Run(ctx, s.client, keys, from, to, cmp.Or(r.Limit, -1), r.Skip).StringSlice()
	if err != nil {
		return nil, explain(err)
	}
	return unpackPairs(r.Space, pairs), nil
}

// Count implements [store.Store].
func (s *Store) Count(ctx context.Context, r store.Range) (int, error) {
	if err := store.CheckParts(r.Space); err != nil {
		return 0, err
	}
	from, to := r.Bounds()
	n, err := s.client.ZLexCount(ctx, namesKey(r.Space), "["+from, "("+to).Result()
	if err != nil {
		return 0, explain(err)
	}
	return int(n), nil
}

// unpackPairs reads name, packed record, name, ...
func unpackPairs(space string, pairs []string) (records []store.Record) {
	for pair := range slices.Chunk(pairs, 2) {
		records = append(records, store.Unpack(store.Key{Space: space, Name: pair[0]}, []byte(pair[1])))
	}
	return records
}

// unpackReply reads a packed record, or the nil that stands for none.
func unpackReply(k store.Key, reply any) store.Record {
	if packed, ok := reply.(string); ok {
		return store.Unpack(k, []byte(packed))
	}
	return store.Record{Key: k}
}

// Commit implements [store.Store].
func (s *Store) Commit(ctx context.Context, c store.Commit) (store.Version, error) {
	if err := c.Check(); err != nil {
		return store.Absent, err
	}
	version, b := store.NewVersion(), bucketOf(c.Space)
	keys := append([]string{
		recordsKey(c.Space), namesKey(c.Space), b.key("spaces"), b.receipt(version),
		b.stamp(), beforeKey(c.Space), goneKey(c.Space),
	}, b.lanes()...)
	args := make([]any, 0, 4+2*len(c.Expect)+len(c.Deletes)+4*len(c.Puts))
	args = append(args, c.Space, len(c.Expect))
	for name, v := range c.Expect {
		if v == store.Absent {
			args = append(args, name, "")
		} else {
			args = append(args, name, v.Hex()+" ")
		}
	}
	args = append(args, len(c.Deletes))
	for _, name := range c.Deletes {
		args = append(args, name)
	}
	args = append(args, len(c.Puts))
	for _, p := range c.Puts {
		args = append(args, p.Name, store.Pack(version, p), int(p.Alarm.Lane), p.Alarm.Millis())
	}

	applied, err := s.scripts.commit.Run(ctx, s.client, keys, args...).Bool()
	switch {
	case err != nil:
		return store.Absent, explain(err)
	case !applied:
		return store.Absent, store.ErrConflict
	}
	if err := s.awaitReplica(ctx, b, version); err != nil {
		return store.Absent, fmt.Errorf("no replica has confirmed the write: %w", explain(err))
	}
	return version, nil
}

// Spaces implements [store.Store].
func (s *Store) Spaces(ctx context.Context) ([]string, error) {
	pipe := s.client.Pipeline()
	var replies [buckets]*goredis.StringSliceCmd
	for b := range bucket(buckets) {
		replies[b] = pipe.SMembers(ctx, b.key("spaces"))
	}
	if _, err := pipe.Exec(ctx); err != nil {
		return nil, explain(err)
	}
	var spaces []string
	for _, reply := range replies {
		spaces = append(spaces, reply.Val()...)
	}
	slices.Sort(spaces)
	return spaces, nil
}
