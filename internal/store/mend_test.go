package store_test

import (
	"encoding/binary"
	"fmt"
	"testing"
	"time"

	"go.etcd.io/bbolt"

	"leapfrog/internal/store"
	"leapfrog/internal/store/storetest"
)

// Each record is named for what befalls it behind the store's back.
func doomedAlarms() store.Commit {
	c := putting("s1")
	for _, name := range []string{"fine", "gone", "junk", "later", "silent", "unqueued"} {
		c.Puts = append(c.Puts, store.Put{Name: name, Alarm: store.Alarm{At: noon}})
	}
	return c
}

var rewritten = map[string]string{
	"junk":   "junk",
	"later":  fmt.Sprintf("0000000000000001 2 %d ", noon.Add(time.Hour).UnixMilli()),
	"silent": "0000000000000001 0 0 ",
}

func testMend(t *testing.T, s store.Store) {
	var keys []store.Key
	for _, p := range doomedAlarms().Puts {
		keys = append(keys, key("s1", p.Name))
	}
	mended, err := s.Mend(t.Context(), keys...)
	equal(t, "mended", keys[1:], mended, err)
	due, err := s.Due(t.Context(), store.Prompt, noon, 10)
	equal(t, "due", []store.Key{key("s1", "fine"), key("s1", "unqueued")}, due, err)
	next, err := s.Next(t.Context())
	equal(t, "next", [store.Lanes]time.Time{store.Prompt: noon, store.Bulk: noon.Add(time.Hour)}, next, err)
	mended, err = s.Mend(t.Context(), keys...)
	equal(t, "mended again", nil, mended, err)
}

func TestRedisMends(t *testing.T) {
	t.Parallel()
	server := storetest.StartRedis(t)
	s := storetest.Open(t, server.Config())
	commit(t, s, doomedAlarms())
	records, lane := redisKey(server, "*:records:s1"), redisKey(server, "*:due:0")
	for name, packed := range rewritten {
		server.Do("HSET", records, name, packed)
	}
	server.Do("HDEL", records, "gone")
	server.Do("ZREM", lane, "s1 unqueued")
	server.Do("ZADD", lane, "1", "nonsense", "1", "s2 elsewhere")
	testMend(t, s)

	listed, err := s.List(t.Context(), store.Range{Space: "s1", After: "fine", Limit: 1})
	equal(t, "records listed past a name that has none", 1, len(listed), err)

	server.Do("DEL", records)
	_, err = s.Mend(t.Context(), key("s1", "fine"))
	equal(t, "what is left of an evicted space", "", redisKey(server, "*:names:*")+redisKey(server, "*:spaces"), err)
}

func TestBoltMends(t *testing.T) {
	t.Parallel()
	path := boltFile(t, doomedAlarms())
	for name, packed := range rewritten {
		tamper(t, path, "records", "s1 "+name, packed)
	}
	db, err := bbolt.Open(path, 0o600, nil)
	if err != nil {
		t.Fatal(err)
	}
	err = db.Update(func(tx *bbolt.Tx) error {
		alarm := append(binary.BigEndian.AppendUint64([]byte{0}, uint64(noon.UnixMilli())), "s1 unqueued"...)
		if err := tx.Bucket([]byte("alarms")).Delete(alarm); err != nil {
			return err
		}
		return tx.Bucket([]byte("records")).Delete([]byte("s1 gone"))
	})
	equal(t, "closing", nil, db.Close(), err)
	testMend(t, openBolt(t, path))
}

func TestNextCostsOneCommandAtRest(t *testing.T) {
	t.Parallel()
	server := storetest.StartRedis(t)
	s, other := storetest.Open(t, server.Config()), storetest.Open(t, server.Config())
	for i := range 100 {
		commit(t, other, putting(fmt.Sprint("s", i), store.Put{Name: "a", Alarm: store.Alarm{At: noon, Lane: store.Last}}))
	}
	server.Do("EVAL", `for _, k in ipairs(redis.call('KEYS', '*:stamp')) do redis.call('DEL', k) end`, "0") // the first release left none
	cost := func(want [store.Lanes]time.Time) int {
		t.Helper()
		before := server.Commands()
		next, err := s.Next(t.Context())
		equal(t, "next", want, next, err)
		return server.Commands() - before
	}
	cost([store.Lanes]time.Time{store.Last: noon})
	commit(t, other, putting("s1", put("b", "no alarm")))
	equal(t, "commands at rest", 1, cost([store.Lanes]time.Time{store.Last: noon}), nil)
	commit(t, other, putting("s1", store.Put{Name: "b", Alarm: store.Alarm{At: noon}}))
	equal(t, "commands after a change", 1+int(store.Lanes), cost([store.Lanes]time.Time{store.Prompt: noon, store.Last: noon}), nil)
}
