package store

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"slices"
	"time"

	bolt "go.etcd.io/bbolt"
)

// alarmPrefix is the length of what stands before the key in the alarms bucket.
const alarmPrefix = 9

func alarmKey(lane Lane, millis int64, flat string) []byte {
	return append(binary.BigEndian.AppendUint64([]byte{byte(lane)}, uint64(millis)), flat...)
}

func (s *boltStore) Due(ctx context.Context, lane Lane, now time.Time, limit int) ([]Key, error) {
	if err := lane.check(); err != nil {
		return nil, err
	}
	end := alarmKey(lane, max(0, now.UnixMilli())+1, "")
	var keys []Key
	err := s.view(ctx, func(tx *bolt.Tx) {
		c := tx.Bucket([]byte(alarmsBucket)).Cursor()
		for k, _ := c.Seek(end[:1]); k != nil && bytes.Compare(k, end) < 0 && len(keys) < limit; k, _ = c.Next() {
			keys = append(keys, splitKey(string(k[alarmPrefix:])))
		}
	})
	return keys, err
}

func (s *boltStore) Next(ctx context.Context) (next [Lanes]time.Time, err error) {
	err = s.view(ctx, func(tx *bolt.Tx) {
		c := tx.Bucket([]byte(alarmsBucket)).Cursor()
		for lane := range Lanes {
			if k, _ := c.Seek([]byte{byte(lane)}); k != nil && Lane(k[0]) == lane {
				next[lane] = time.UnixMilli(int64(binary.BigEndian.Uint64(k[1:alarmPrefix]))).UTC()
			}
		}
	})
	return next, err
}

func (s *boltStore) Mend(ctx context.Context, keys ...Key) (mended []Key, err error) {
	if err := checkKeys(keys); err != nil {
		return nil, err
	}
	// Nearly always all is well, and a write would sync the disk.
	err = s.view(ctx, func(tx *bolt.Tx) {
		for _, fault := range alarmFaults(tx, keys) {
			mended = append(mended, splitKey(string(fault.key[alarmPrefix:])))
		}
	})
	if err != nil || len(mended) == 0 {
		return nil, err
	}
	err = guard(func() error {
		return s.db.Update(func(tx *bolt.Tx) (err error) {
			alarms := tx.Bucket([]byte(alarmsBucket))
			for _, fault := range alarmFaults(tx, keys) {
				if fault.missing {
					err = errors.Join(err, alarms.Put(fault.key, nil))
				} else {
					err = errors.Join(err, alarms.Delete(fault.key))
				}
			}
			return err
		})
	})
	if err != nil {
		return nil, explainFile(s.path, err)
	}
	return slices.DeleteFunc(slices.Clone(keys), func(k Key) bool { return !slices.Contains(mended, k) }), nil
}

// An alarmFault is an entry that the alarms bucket lacks, or should not have.
type alarmFault struct {
	key     []byte
	missing bool
}

// alarmFaults walks every alarm, as no record says where a wrong one is.
func alarmFaults(tx *bolt.Tx, keys []Key) (faults []alarmFault) {
	right := make(map[string][]byte, len(keys))
	for _, k := range keys {
		right[k.flat()] = nil
		if alarm := peek(tx, k).Alarm; !alarm.At.IsZero() {
			right[k.flat()] = alarmKey(alarm.Lane, alarm.millis(), k.flat())
		}
	}
	c := tx.Bucket([]byte(alarmsBucket)).Cursor()
	for key, _ := c.First(); key != nil; key, _ = c.Next() {
		if want, asked := right[string(key[alarmPrefix:])]; asked && !bytes.Equal(key, want) {
			faults = append(faults, alarmFault{key: bytes.Clone(key)})
		}
	}
	for _, want := range right {
		if found, _ := c.Seek(want); want != nil && !bytes.Equal(found, want) {
			faults = append(faults, alarmFault{key: want, missing: true})
		}
	}
	return faults
}

// silence removes a record's alarm, if it has one.
func silence(tx *bolt.Tx, k Key) error {
	old, alarms := peek(tx, k), tx.Bucket([]byte(alarmsBucket))
	if old.Version == mangled { // it no longer says where its alarm is
		c := alarms.Cursor()
		for key, _ := c.First(); key != nil; key, _ = c.Next() {
			if string(key[alarmPrefix:]) == k.flat() {
				return c.Delete()
			}
		}
	}
	if old.Alarm.At.IsZero() {
		return nil
	}
	return alarms.Delete(alarmKey(old.Alarm.Lane, old.Alarm.millis(), k.flat()))
}
