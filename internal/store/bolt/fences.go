package bolt

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"

	"go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"
)

// A bbolt cursor can count records only by visiting each. So about one record in
// fenceSpacing, picked by the hash of its key, is a fence, which knows how many
// records lie from the fence before it up to itself. A count walks to the first
// fence, strides from fence to fence, and walks on from the last.
const fenceSpacing = 256

// lastFence sorts after every record.
const lastFence = "\xff"

func isFence(key []byte) bool { return crc32.ChecksumIEEE(key)%fenceSpacing == 0 }

func putSpan(fences *bbolt.Bucket, fence []byte, records int) error {
	return fences.Put(bytes.Clone(fence), binary.BigEndian.AppendUint32(nil, uint32(records)))
}

func span(value []byte) int { return int(binary.BigEndian.Uint32(value)) }

// fencesAt returns the fences if the transaction with this id was the last to
// keep them. Otherwise a program that knows nothing of them has written since.
func fencesAt(tx *bbolt.Tx, id int) *bbolt.Bucket {
	if fences := tx.Bucket([]byte(fencesBucket)); fences != nil && fences.Sequence() == uint64(id) {
		return fences
	}
	return nil
}

// keepFences begins a write, and sets the fences anew if they are out of date.
func keepFences(tx *bbolt.Tx) error {
	if fences := fencesAt(tx, tx.ID()-1); fences != nil {
		return fences.SetSequence(uint64(tx.ID()))
	}
	if err := tx.DeleteBucket([]byte(fencesBucket)); err != nil && !errors.Is(err, bolterrors.ErrBucketNotFound) {
		return err
	}
	fences, err := tx.CreateBucket([]byte(fencesBucket))
	if err != nil {
		return err
	}
	n, c := 0, tx.Bucket([]byte(recordsBucket)).Cursor()
	for key, _ := c.First(); key != nil; key, _ = c.Next() {
		if isFence(key) {
			err, n = errors.Join(err, putSpan(fences, key, n)), 0
		}
		n++
	}
	return errors.Join(err, putSpan(fences, []byte(lastFence), n), fences.SetSequence(uint64(tx.ID())))
}

// countIn follows the making of a record.
func countIn(tx *bbolt.Tx, key []byte) error {
	fences := tx.Bucket([]byte(fencesBucket))
	next, value := fences.Cursor().Seek(key)
	all := span(value) + 1
	if !isFence(key) {
		return putSpan(fences, next, all)
	}
	_, after := walk(tx, key, next, all)
	return errors.Join(putSpan(fences, next, after), putSpan(fences, key, all-after))
}

// countOut follows the deletion of a record.
func countOut(tx *bbolt.Tx, key []byte) error {
	fences, before := tx.Bucket([]byte(fencesBucket)), 0
	if isFence(key) {
		before = span(fences.Get(key))
		if err := fences.Delete(key); err != nil {
			return err
		}
	}
	next, value := fences.Cursor().Seek(key)
	return putSpan(fences, next, before+span(value)-1)
}

// pass goes over up to most records from start, stopping before end. It returns
// where to go on from, and how many it passed.
func pass(tx *bbolt.Tx, start, end []byte, most int) (at []byte, n int) {
	at = start
	if fences := fencesAt(tx, tx.ID()); fences != nil {
		c := fences.Cursor()
		if first, _ := c.Seek(start); bytes.Compare(first, end) < 0 {
			at, n = walk(tx, start, first, most)
			for next, value := c.Next(); n < most && bytes.Compare(next, end) < 0 && span(value) <= most-n; next, value = c.Next() {
				at, n = next, n+span(value)
			}
		}
	}
	at, rest := walk(tx, at, end, most-n)
	return at, n + rest
}

// walk is [pass] without the fences.
func walk(tx *bbolt.Tx, start, end []byte, most int) (at []byte, n int) {
	c := tx.Bucket([]byte(recordsBucket)).Cursor()
	for key, _ := c.Seek(start); key != nil && bytes.Compare(key, end) < 0; key, _ = c.Next() {
		if n == most {
			return key, n
		}
		n++
	}
	return end, n
}
