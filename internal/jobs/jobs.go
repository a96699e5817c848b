// Package jobs runs work that falls due later, on whichever replica claims it.
//
// A job is a record with an alarm, written in the same commit as the change
// that calls for it. It runs at least once, so its work must be safe to repeat.
package jobs

import (
	"errors"
	"strings"
	"time"

	"leapfrog/internal/record"
	"leapfrog/internal/store"
)

// A Kind is a sort of work.
type Kind string

// An ID names a job within a space. Scheduling it again replaces it.
type ID struct {
	Kind    Kind
	Subject string
}

// A Job is work that has fallen due.
type Job struct {
	ID
	Space    string
	Lane     store.Lane
	Due      time.Time // when this run should have started
	Failures int       // in a row, so far
}

// Gap is how long a nudged job waits, so that many nudges make one run.
const Gap = 2 * time.Second

const prefix = "job/"

type state struct {
	Failures int `json:"failures,omitempty"`
	// Claimed is set by a worker, and cleared by the first nudge after that.
	Claimed bool `json:"claimed,omitempty"`
	// Nudged is set by that nudge, and tells the worker to run the job again.
	Nudged bool `json:"nudged,omitempty"`
}

func (s *state) Check() error {
	if s.Failures < 0 {
		return errors.New("a negative count")
	}
	return nil
}

// Name is the name of the job's record.
func (id ID) Name() string { return prefix + string(id.Kind) + "/" + id.Subject }

func readJob(r store.Record) (Job, error) {
	var s state
	err := record.Decode(r, &s)
	j := Job{ID: parseName(r.Name), Space: r.Space, Lane: r.Alarm.Lane, Due: r.Alarm.At, Failures: s.Failures}
	if err == nil && j.Name() != r.Name {
		err = record.Damaged(r.Key, errors.New("it has an alarm, but not a job's name"))
	}
	return j, err
}

func parseName(name string) ID {
	kind, subject, _ := strings.Cut(strings.TrimPrefix(name, prefix), "/")
	return ID{Kind(kind), subject}
}

// Schedule has the job run at a time, or as soon after as its lane allows.
func Schedule(tx *record.Tx, lane store.Lane, id ID, at time.Time) {
	tx.PutAlarm(id.Name(), &state{}, store.Alarm{At: at, Lane: lane})
}

// Nudge has the job run soon. If it is waiting it keeps its turn and its lane,
// and if it is running it runs once more. Only the first nudge of a turn writes,
// or a stream of them would starve the claim.
func Nudge(tx *record.Tx, lane store.Lane, id ID, now time.Time) {
	var s state
	switch r, ok := tx.Watch(id.Name()); {
	case !ok:
		Schedule(tx, lane, id, now.Add(Gap))
	case record.Decode(r, &s) == nil && s.Claimed: // an unreadable job is the worker's to report
		s.Claimed, s.Nudged = false, true
		tx.PutAlarm(id.Name(), &s, store.Alarm{At: r.Alarm.At, Lane: lane})
	}
}

// Cancel removes the job.
func Cancel(tx *record.Tx, id ID) { tx.Delete(id.Name()) }

// Pending reports whether the job is waiting or running.
func Pending(in *record.View, id ID) bool {
	_, ok := in.Raw(in.Key(id.Name()))
	return ok
}
