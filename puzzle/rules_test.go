package puzzle_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"leapfrog/internal/testkit"
	"leapfrog/puzzle"
)

func TestMoves(t *testing.T) {
	for _, tc := range []struct{ position, want string }{
		{small, "b1 a2 c2 b3"},
		{medium, "c1 c2 a3 b3 d3 e3 c4 c5"},
		{"grid:classic:" + medium, "c2 b3 d3 c4"},
		{"grid:classic:xo_xo", "a1 e1"},
		{"ox_ox", "b1 d1"},
		{"grid:free:ox_ox", "a1 b1 d1 e1"},
		{"x#_#o", ""},
		{"_xo", "c1"},
		{"oxx_", "b1 c1"},
		{"grid:free:ooo/o_x/xxx", ""},
		{tenCoins, "1-4 2-5 3-6 4-1 4-7 5-2 5-8 6-3 6-9 7-4 7-10 8-5 9-6 10-7"},
		{"121", "1-3 3-1"},
		{"10102011", "3-7 7-3"},
		{"1121", "2-4 4-2"},
		{"1112", ""},
		{"coins:ring:11111", "1-3 1-4 2-4 2-5 3-1 3-5 4-1 4-2 5-2 5-3"},
		{"coins:ring:111111", "1-4 2-5 3-6 4-1 5-2 6-3"},
		{"coins:ring:111", ""},
	} {
		if got := puzzle.FormatLine(testkit.Position(t, tc.position).Moves()); got != tc.want {
			t.Errorf("%s: moves %q, want %q", tc.position, got, tc.want)
		}
	}
}

func TestAnIllegalMoveNamesItsRule(t *testing.T) {
	for _, tc := range []struct {
		position string
		move     puzzle.Move
		want     string
	}{
		{small, "d2", "no cell d2"},
		{small, "b0", "no cell b0"},
		{small, "b9223372036854775807", "no cell"},
		{small, "b2", "b2 is the gap"},
		{small, "a1", "never move diagonally"},
		{"xxx_ooo", "a1", "too far"},
		{"o_xo", "c1", "x moves only east or south"},
		{"xo_x", "b1", "o moves only north or west"},
		{"x#_o", "a1", "no cell between them"},
		{"x#_o", "b1", "no cell b1"},
		{"grid:classic:xx_oo", "a1", "x jumps only over the other side's"},
		{"grid:free:" + small, "a1", "never move diagonally"},
		{"grid:free:o_x", "a1", "already solved"},
		{small, "", "like c2"},
		{small, "4-1", "like c2"},
		{small, "B1", "like c2"},
		{tenCoins, "8-4", "8 to 4 passes 3 coins; it must pass exactly 2"},
		{tenCoins, "1-3", "passes 1 coin;"},
		{tenCoins, "1-2", "passes no coins"},
		{tenCoins, "3-3", "another coin"},
		{tenCoins, "8-11", "no place 11"},
		{tenCoins, "0-3", "no place 0"},
		{"2110111111", "1-5", "stacks never move"},
		{"2110111111", "4-7", "place 4 is empty"},
		{"2110111111", "7-4", "place 4 is empty"},
		{"2110111111", "5-1", "already a stack"},
		{"1121", "1-4", "passes 3 coins"},
		{"2020", "1-3", "already solved"},
		{"twelve-pennies", "1-3", "1 coin one way round and 9 the other"},
		{tenCoins, "c2", "like 4-1"},
		{tenCoins, "4--1", "like 4-1"},
	} {
		next, err := testkit.Position(t, tc.position).Play(tc.move)
		wantError(t, tc.position+" "+string(tc.move), err, tc.want)
		if next != nil {
			t.Errorf("%s: refusing %s still gave %v", tc.position, tc.move, next)
		}
	}
}

func TestGoal(t *testing.T) {
	for _, tc := range []struct {
		position, goal string
		remaining      int
	}{
		{small, "ooo/o_x/xxx", 8},
		{"ooo/ox_/xxx", "ooo/o_x/xxx", 1},
		{"xx_o", "o_xx", 3},
		{"fore-and-aft", "grid:classic:ooo##/ooo##/oo_xx/##xxx/##xxx", 16},
	} {
		g := testkit.Position(t, tc.position).(puzzle.Grid)
		if goal := g.Goal(); goal != testkit.Position(t, tc.goal) || !goal.Won() || g.Won() || g.Remaining() != tc.remaining {
			t.Errorf("%s: goal %v with %d to go, want %s with %d", tc.position, goal, g.Remaining(), tc.goal, tc.remaining)
		}
	}
}

func TestStacksMustEndOnTheirTargets(t *testing.T) {
	for position, remaining := range map[string]int{
		"2020": 0, "coins:row:2020:1,3": 0, "coins:row:2020:1,2": 2, "coins:row:2011:1,3": 2, "1111": 4,
	} {
		if p := testkit.Position(t, position); p.Remaining() != remaining || p.Won() != (remaining == 0) {
			t.Errorf("%s: won %t with %d to go, want %d", position, p.Won(), p.Remaining(), remaining)
		}
	}
}

func TestNewGrid(t *testing.T) {
	if g, err := puzzle.NewGrid(5, 5, puzzle.Standard); err != nil || g != testkit.Position(t, medium) {
		t.Errorf("5×5 is %v, %v", g, err)
	}
	for _, tc := range []struct {
		rows, cols int
		rules      puzzle.Rules
		want       string
	}{
		{4, 5, puzzle.Standard, "odd"},
		{1, 1, puzzle.Standard, "at least 3"},
		{-3, -3, puzzle.Standard, "at least 3"},
		{27, 3, puzzle.Standard, "at most 25"},
		{7, 7, puzzle.Free, "up to 5×5"},
		{3, 3, "modern", "standard, classic or free"},
	} {
		_, err := puzzle.NewGrid(tc.rows, tc.cols, tc.rules)
		wantError(t, "NewGrid", err, tc.want)
	}
}

func TestNewCoins(t *testing.T) {
	if c, err := puzzle.NewCoins(10); err != nil || c != testkit.Position(t, tenCoins) || !c.FixedLength() {
		t.Errorf("ten coins are %v, %v", c, err)
	}
	for _, count := range []int{-1, 0, 10001} {
		_, err := puzzle.NewCoins(count)
		wantError(t, "NewCoins", err, "1 to 10000")
	}
}

func TestReplayNamesTheFirstBadMove(t *testing.T) {
	_, err := puzzle.Replay(testkit.Position(t, small), []puzzle.Move{"b1", "b2", "z9"})
	bad, ok := errors.AsType[*puzzle.MoveError](err)
	if !ok || bad.Number != 2 || bad.Text != "b2" || errors.Unwrap(err).Error() != "x moves only east or south" {
		t.Errorf("got %v", err)
	}
}

func TestShelf(t *testing.T) {
	var names []string
	for _, named := range puzzle.Shelf() {
		names = append(names, named.Name)
		if named.History == "" || testkit.Position(t, named.Start.String()) != named.Start {
			t.Errorf("%s lacks its history, or its start does not read back", named.Name)
		}
		for _, typed := range []string{named.Name, named.Title, " " + strings.ToUpper(named.Name), strings.ReplaceAll(named.Name, "-", " ")} {
			if got, ok := puzzle.Lookup(typed); !ok || got.Start != named.Start || testkit.Position(t, typed) != named.Start {
				t.Errorf("%q finds %v", typed, got.Name)
			}
		}
	}
	if want := []string{"frogs", "3x5", "5x3", "twelve-pennies", "fore-and-aft"}; !slices.Equal(names, want) {
		t.Errorf("the shelf holds %v, want %v", names, want)
	}
	if named, ok := puzzle.Lookup("frog"); ok {
		t.Errorf("half a name finds %s", named.Name)
	}
}
