package game

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"strconv"
	"testing"
	"time"

	"leapfrog/internal/record"
	"leapfrog/internal/store"
	"leapfrog/internal/store/storetest"
	"leapfrog/puzzle"
)

func oneOf[T any](random *rand.Rand, values ...T) T { return values[random.IntN(len(values))] }

// someStarts returns positions of every shape that a round can start from.
func someStarts(t *testing.T) (starts []puzzle.Position) {
	for _, named := range puzzle.Shelf() {
		starts = append(starts, named.Start)
	}
	for _, text := range []string{"grid:free:x_o", "xxx/_xo/ooo", "2110111111", "oooxo/xoo_x/xxxox", "coins:row:1211111121:2,3,4,5,7,9"} {
		start, err := puzzle.Parse(text)
		if err != nil {
			t.Fatal(err)
		}
		starts = append(starts, start)
	}
	return starts
}

func someEndedRound(random *rand.Rand, start puzzle.Position) Round {
	after := func(t time.Time) time.Time {
		return t.Add(oneOf(random, 0, time.Duration(random.Int64N(1e9))*time.Millisecond))
	}
	r := Round{
		ID: "1400000000000000001", Table: oneOf(random, dailyTable, "123456789012345678", ":e1.1.1"), Mode: oneOf(random, Race, Together),
		Starter: oneOf(random, "", "ann"), Started: after(noon), Channel: oneOf(random, "", "9"), Title: oneOf(random, "", `"Cup" <é>`),
		Legs: random.IntN(MaxLegs + 1), Alone: random.IntN(2) == 0,
		Puzzle: Puzzle{
			Start: Position{start}, Origin: oneOf(random, Formats()...).Origin, Level: oneOf(random, "", "hard"), Par: random.IntN(3),
			Proven: random.IntN(2) == 0, Direct: random.IntN(3),
		},
	}
	if r.Format().Source != Known {
		r.Answer = oneOf(random, nil, Line{"a1", "b1"})
	}
	r.Opens = after(r.Started)
	r.Deadline = oneOf(random, time.Time{}, after(r.Opens).Add(time.Minute))
	r.Ended = Ending{At: after(r.Started), Cause: oneOf(random, Stopped, Revealed, Replaced, TimeUp, Idle, AllDone), Action: oneOf(random, "", "77"), Outage: oneOf(random, false, true)}
	if random.IntN(2) == 0 {
		r.Day = dayOf(r.Started)
		r.Eve = r.Day.Add(-1 - random.IntN(2))
	}
	return r
}

// someSeat plays at random, so that its summary is one that play can give.
func someSeat(random *rand.Rand, r Round, player string) Seat {
	c := Caller{Time: r.Started, User: player}
	b := Board{Round: r, Position: r.Start.Position}
	b.Seat = Seat{Round: r.ID, Standing: Standing{Player: player, Remaining: r.Start.Remaining(), Active: c.Time}, Joined: oneOf(random, c.Time, time.Time{})}
	for range random.IntN(25) {
		c.Time = c.Time.Add(time.Duration(random.IntN(5000)) * time.Millisecond)
		act := oneOf(random, Undo(1), Restart, Assist(Help(random.IntN(3)), nil))
		if moves := b.Position.Moves(); len(moves) > 0 && random.IntN(5) > 0 {
			act = Move(string(oneOf(random, moves...)))
		}
		_ = act(&b, c) // a refusal changes nothing
	}
	s := b.Seat
	s.Points, s.Struck, s.Barred = random.IntN(3), random.IntN(4) == 0, random.IntN(4) == 0
	s.Done = false
	s.Crew, s.PointsDay = oneOf(random, nil, []string{"ann", "bob"}), oneOf(random, "", dayOf(noon))
	if s.Finished() {
		s.Best.Pasted = random.IntN(3)
	}
	return s
}

func throughJSON(t *testing.T, from, to record.Value) {
	t.Helper()
	value, err := record.Encode(from)
	if err == nil {
		err = record.Decode(store.Record{Value: value}, to)
	}
	if err != nil {
		t.Fatalf("%s: %v", value, err)
	}
}

func TestPackingLosesNothing(t *testing.T) {
	random, starts := rand.New(rand.NewPCG(1, 3)), someStarts(t)
	tiny := starts[len(starts)-3] // random play often wins here
	var rounds []Round
	var rows []Standing
	for i := range 200 {
		want := Standings{Round: someEndedRound(random, oneOf(random, tiny, starts[i/2%len(starts)])), Unlisted: random.IntN(2), Shown: oneOf(random, "", "1/2")}
		for player := range 3 {
			want.Rows = append(want.Rows, someSeat(random, want.Round, strconv.Itoa(player)).Standing)
		}
		var a archive
		throughJSON(t, &archive{Round: packRound(want.Round), Rows: packRows(want.Round, want.Rows), Crowd: want.Unlisted, Shown: want.Shown}, &a)
		if got := a.unpack(want.Round.ID); !reflect.DeepEqual(got, want) {
			t.Fatalf("packed\n%+v\nand got\n%+v", want, got)
		}
		rounds, rows = append(rounds, want.Round), append(rows, want.Rows...)
	}
	// A field that is added later must be added to the samples, and so to the packed forms.
	leftOut := []string{"Topic", "Within", "Rating", "Number", "Forfeits", "Done"}
	if unset := slices.Concat(neverSet(rounds), neverSet(rows)); !slices.Equal(unset, leftOut) {
		t.Errorf("no sample has %v, but only %v may be left out", unset, leftOut)
	}
}

// neverSet names the fields, at any depth in this package's types, that are zero in all the values.
func neverSet[T any](values []T) []string {
	var walk func(reflect.Type, []int) []string
	walk = func(typ reflect.Type, at []int) (unset []string) {
		for field := range typ.Fields() {
			index := slices.Concat(at, field.Index)
			if field.Type.Kind() == reflect.Struct && field.Type.PkgPath() == typ.PkgPath() {
				unset = append(unset, walk(field.Type, index)...)
			} else if !slices.ContainsFunc(values, func(v T) bool { return !reflect.ValueOf(v).FieldByIndex(index).IsZero() }) {
				unset = append(unset, field.Name)
			}
		}
		return unset
	}
	return walk(reflect.TypeFor[T](), nil)
}

func TestAFiledGameKeepsItsMoves(t *testing.T) {
	random, starts := rand.New(rand.NewPCG(1, 4)), someStarts(t)
	g := newGame(storetest.Bolt(t), 0)
	for i := range 60 {
		r := someEndedRound(random, oneOf(random, starts[len(starts)-3], starts[i%len(starts)]))
		want := someSeat(random, r, "ann")
		want.Crew = nil
		var got Seat
		update(t, g, func(tx *record.Tx) {
			PutEntry(tx, "ann", Entry{r, want})
			e, _ := loadEntry(tx.View, "ann", r)
			got = e.Seat
		})
		sameLines := slices.Equal(got.Line, want.Line) && slices.Equal(got.BestLine, want.BestLine) && slices.EqualFunc(got.Tries, want.Tries, slices.Equal)
		if !sameLines || !reflect.DeepEqual(got.Standing, want.Standing) || got.Played != want.Played || got.PointsDay != want.PointsDay {
			t.Fatalf("filed\n%+v\nand got\n%+v", want, got)
		}
	}
}
