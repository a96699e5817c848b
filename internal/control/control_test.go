package control

import (
	"reflect"
	"strings"
	"testing"
)

type rewind struct {
	Pin
	Count int
	On    bool
}

func read(id string) (rewind, bool) {
	var got rewind
	verb, args := Split(id)
	ok := Read(args, reflect.ValueOf(&got).Elem()) && verb == "rewind"
	return got, ok
}

func TestAnIDAndItsTwinReadBack(t *testing.T) {
	want := rewind{Pin{"12", "34", 5}, 3, true}
	id := ID("rewind", want.Pin, want.Count, want.On)
	if id != "1/rewind/12/34/5/3/on" || Twin(Twin(id)) != "1/rewind../12/34/5/3/on" || Verb(Twin(ID("daily"))) != "daily" {
		t.Errorf("%s, and its twin's twin %s", id, Twin(Twin(id)))
	}
	for _, id := range []string{id, Twin(id)} {
		if got, ok := read(id); !ok || got != want {
			t.Errorf("%s reads as %+v, %t", id, got, ok)
		}
	}
}

func TestBadIDsAreRefused(t *testing.T) {
	for _, id := range []string{
		"", "1", "2/rewind/1/2/3/4/on", "1/undo/1/2/3/4/on", "1/rewind/1/2/3/4", "1/rewind/1/2/3/4/on/5", "1/rewind/1/2/3/-4/on", "1/rewind/1/2/x/4/on",
		"1/rewind/1//3/4/on", "1/rewind/a b/2/3/4/on", "1/rewind/{a}/2/3/4/on", "1/rewind/" + strings.Repeat("1", 100) + "/2/3/4/on",
	} {
		if _, ok := read(id); ok {
			t.Errorf("%q was read", id)
		}
	}
}
