package store

import (
	"bytes"
	"testing"
)

// No stored bytes look absent, lose their content, or change by being rewritten.
func FuzzUnpack(f *testing.F) {
	for _, seed := range []string{"", "junk", "00000000000000ff 1 1772366400000 {}", "0000000000000000 0 0 ", "00000000000000ff 2 0 x"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, stored []byte) {
		r := Unpack(Key{}, stored)
		if r.Version == Absent || !bytes.HasSuffix(stored, r.Value) {
			t.Fatalf("%q unpacks to %+v", stored, r)
		}
		p := Put{Name: "a", Value: r.Value, Alarm: r.Alarm}
		if err := p.check(); err != nil {
			t.Fatalf("%q could not be restored from a backup: %v", stored, err)
		}
		if again := Unpack(Key{}, Pack(1, p)); !bytes.Equal(again.Value, r.Value) || again.Alarm != r.Alarm {
			t.Fatalf("%+v repacks to %+v", r, again)
		}
	})
}
