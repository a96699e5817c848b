// Package control writes and reads the ids of buttons.
//
// An id is "1/verb/arguments…", where 1 is the version of this format. Buttons
// outlive releases, so a verb and its arguments never change meaning. Package
// commands declares each verb, beside its handler.
package control

import (
	"reflect"
	"strconv"
	"strings"
)

const (
	format = "1/"
	maxID  = 100
)

// ID returns a button's id. An argument is a string, a count, a bool, or a
// struct of those.
func ID(verb string, args ...any) string {
	id := append(append(make([]byte, 0, maxID), format...), verb...)
	for _, arg := range args {
		id = write(id, reflect.ValueOf(arg))
	}
	return string(id)
}

func write(id []byte, v reflect.Value) []byte {
	switch v.Kind() {
	case reflect.Struct:
		for i := range v.NumField() {
			id = write(id, v.Field(i))
		}
		return id
	case reflect.Int:
		return strconv.AppendInt(append(id, '/'), v.Int(), 10)
	case reflect.Bool:
		if v.Bool() {
			return append(id, "/on"...)
		}
		return append(id, "/off"...)
	}
	return append(append(id, '/'), v.String()...)
}

// Twin returns another id that means the same, as a message may not hold one id twice.
func Twin(id string) string {
	verb, _, _ := strings.Cut(id[len(format):], "/")
	return format + verb + "." + id[len(format+verb):]
}

// Split returns an id's verb and arguments, or no verb for one of another
// format. Arguments become parts of store keys, so each must be plain.
func Split(id string) (verb string, args []string) {
	rest, ok := strings.CutPrefix(id, format)
	odd := func(r rune) bool { return r <= ' ' || r > 'z' }
	if !ok || len(id) > maxID || strings.ContainsFunc(id, odd) || strings.Contains(id+"/", "//") {
		return "", nil
	}
	parts := strings.Split(rest, "/")
	return strings.TrimRight(parts[0], "."), parts[1:]
}

// Verb returns the verb of an id.
func Verb(id string) string {
	verb, _ := Split(id)
	return verb
}

// Read fills values, of the types that [ID] takes, from an id's arguments. It
// reports whether the two match exactly.
func Read(args []string, values ...reflect.Value) bool {
	var read func(v reflect.Value) bool
	read = func(v reflect.Value) bool {
		if v.Kind() == reflect.Struct {
			for i := range v.NumField() {
				if !read(v.Field(i)) {
					return false
				}
			}
			return true
		}
		if len(args) == 0 {
			return false
		}
		arg := args[0]
		args = args[1:]
		switch v.Kind() {
		case reflect.Int:
			n, err := strconv.ParseUint(arg, 10, 30)
			v.SetInt(int64(n))
			return err == nil
		case reflect.Bool:
			v.SetBool(arg == "on")
		default:
			v.SetString(arg)
		}
		return true
	}
	for _, v := range values {
		if !read(v) {
			return false
		}
	}
	return len(args) == 0
}

// A Pin ties a button to one player's board, as it was when it was drawn.
type Pin struct {
	Round    string
	Owner    string
	Revision int
}
