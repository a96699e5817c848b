package bolt

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"slices"
	"time"

	"go.etcd.io/bbolt"

	"leapfrog/internal/store"
)

// alarmPrefix is the length of what stands before the key in the alarms bucket.
const alarmPrefix = 9

func alarmKey(lane store.Lane, millis int64, flat string) []byte {
	return append(binary.BigEndian.AppendUint64([]byte{byte(lane)}, uint64(millis)), flat...)
}

// Due implements [store.Store].
func (s *Store) Due(ctx context.Context, lane store.Lane, now time.Time, limit int) ([]store.Key, error) {
	if err := lane.Check(); err != nil {
		return nil, err
	}
	end := alarmKey(lane, max(0, now.UnixMilli())+1, "")
	var keys []store.Key
	err := s.view(ctx, func(tx *bbolt.Tx) {
		c := tx.Bucket([]byte(alarmsBucket)).Cursor()
		for k, _ := c.Seek(end[:1]); k != nil && bytes.Compare(k, end) < 0 && len(keys) < limit; k, _ = c.Next() {
			keys = append(keys, store.SplitKey(string(k[alarmPrefix:])))
		}
	})
	return keys, err
}

// Next implements [store.Store].
func (s *Store) Next(ctx context.Context) (next [store.Lanes]time.Time, err error) {
	err = s.view(ctx, func(tx *bbolt.Tx) {
		c := tx.Bucket([]byte(alarmsBucket)).Cursor()
		for lane := range store.Lanes {
			if k, _ := c.Seek([]byte{byte(lane)}); k != nil && store.Lane(k[0]) == lane {
				next[lane] = time.UnixMilli(int64(binary.BigEndian.Uint64(k[1:alarmPrefix]))).UTC()
			}
		}
	})
	return next, err
}

// Mend implements [store.Store].
func (s *Store) Mend(ctx context.Context, keys ...store.Key) (mended []store.Key, err error) {
	if err := store.CheckKeys(keys); err != nil {
		return nil, err
	}
	// Nearly always all is well, and a write would sync the disk.
	err = s.view(ctx, func(tx *bbolt.Tx) {
		for _, fault := range alarmFaults(tx, keys) {
			mended = append(mended, store.SplitKey(string(fault.key[alarmPrefix:])))
		}
	})
	if err != nil || len(mended) == 0 {
		return nil, err
	}
	err = s.update(func(tx *bbolt.Tx) (err error) {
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
	if err != nil {
		return nil, err
	}
	return slices.DeleteFunc(slices.Clone(keys), func(k store.Key) bool { return !slices.Contains(mended, k) }), nil
}

// An alarmFault is an entry that the alarms bucket lacks, or should not have.
type alarmFault struct {
	key     []byte
	missing bool
}

// alarmFaults walks every alarm, as no record says where a wrong one is.
func alarmFaults(tx *bbolt.Tx, keys []store.Key) (faults []alarmFault) {
	right := make(map[string][]byte, len(keys))
	for _, k := range keys {
		right[k.Flat()] = nil
		if alarm := peek(tx, k).Alarm; !alarm.At.IsZero() {
			right[k.Flat()] = alarmKey(alarm.Lane, alarm.Millis(), k.Flat())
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
func silence(tx *bbolt.Tx, old store.Record) error {
	alarms := tx.Bucket([]byte(alarmsBucket))
	if old.Version == store.Mangled { // it no longer says where its alarm is
		c := alarms.Cursor()
		for key, _ := c.First(); key != nil; key, _ = c.Next() {
			if string(key[alarmPrefix:]) == old.Flat() {
				return c.Delete()
			}
		}
	}
	if old.Alarm.At.IsZero() {
		return nil
	}
	return alarms.Delete(alarmKey(old.Alarm.Lane, old.Alarm.Millis(), old.Flat()))
}
