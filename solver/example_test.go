package solver_test

import (
	"context"
	"fmt"
	"log"
	"time"

	"leapfrog/puzzle"
	"leapfrog/solver"
)

func Example() {
	s := solver.New(solver.Config{})
	defer s.Close()
	ctx, cancel := context.WithTimeout(context.Background(), 10*time.Second)
	defer cancel()

	for _, text := range []string{"xxx/x_o/ooo", "1111111111", "111111111"} {
		p, err := puzzle.Parse(text)
		if err != nil {
			log.Panic(err)
		}
		r, err := s.Solve(ctx, p, solver.Options{})
		switch {
		case err != nil:
			log.Panic(err)
		case r.Status == solver.Solved:
			fmt.Println(len(r.Moves), "moves:", puzzle.FormatLine(r.Moves))
		default:
			fmt.Printf("%s: %s\n", r.Status, r.Reason)
		}
	}
	// Output:
	// 11 moves: b1 b3 c3 c1 c2 a2 a3 a1 b1 b3 b2
	// 5 moves: 4-1 6-9 8-3 2-5 7-10
	// impossible: an odd number of coins always leaves one without a partner
}

func ExampleSolver_Solve_all() {
	s := solver.New(solver.Config{})
	defer s.Close()
	coins, _ := puzzle.NewCoins(20)
	r, _ := s.Solve(context.Background(), coins, solver.Options{Method: solver.All})
	fmt.Println(r.Count)
	// Output: 14905904
}

func ExampleSolver_Reaches() {
	s := solver.New(solver.Config{})
	defer s.Close()
	start, _ := puzzle.Parse("xxx/x_o/ooo")
	later, _ := puzzle.Replay(start, []puzzle.Move{"b1", "b3"})
	fmt.Println(s.Reaches(context.Background(), start, later))
	fmt.Println(s.Reaches(context.Background(), later, start))
	// Output:
	// true <nil>
	// false <nil>
}

func ExampleKnown() {
	for _, size := range []int{5, 7, 9} {
		start, _ := puzzle.NewGrid(size, size, puzzle.Standard)
		r, _ := solver.Known(start)
		fmt.Printf("%d×%d: %d moves, proven: %v\n", size, size, len(r.Moves), r.Optimal)
	}
	// Output:
	// 5×5: 45 moves, proven: true
	// 7×7: 115 moves, proven: true
	// 9×9: 231 moves, proven: true
}
