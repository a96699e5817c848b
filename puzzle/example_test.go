package puzzle_test

import (
	"fmt"
	"log"

	"leapfrog/puzzle"
)

func Example() {
	start, err := puzzle.NewGrid(3, 3, puzzle.Standard)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(start.Moves())

	next, err := start.Play("b1")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(next)

	_, err = next.Play("b2")
	fmt.Println(err)
	// Output:
	// [b1 a2 c2 b3]
	// grid:standard:x_x/xxo/ooo
	// x moves only east or south
}

func ExampleReadLine() {
	start, err := puzzle.NewCoins(10)
	if err != nil {
		log.Fatal(err)
	}
	moves, end, err := puzzle.ReadLine(start, "4 on 1, 6 on 9, 8 on 3, 2 on 5, 7 on 10")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(puzzle.FormatLine(moves), end.Won())

	_, _, err = puzzle.ReadLine(start, "4-1 9-5")
	fmt.Println(err)
	// Output:
	// 4-1 6-9 8-3 2-5 7-10 true
	// move 2 (9-5): 9 to 5 passes 3 coins; it must pass exactly 2
}

func ExampleParse() {
	for _, text := range []string{"XXX/X.O/OOO", "2110111111", "twelve-pennies"} {
		p, err := puzzle.Parse(text)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(p)
	}
	// Output:
	// grid:standard:xxx/x_o/ooo
	// coins:row:2110111111
	// coins:ring:111111111111:1,2,3,4,5,6
}

func ExampleCode() {
	start, err := puzzle.Parse("xxx/x_o/ooo")
	if err != nil {
		log.Fatal(err)
	}
	code := puzzle.Code(start)
	fmt.Println(code)
	fmt.Println(puzzle.Parse(code))
	// Output:
	// LF1-0CC0G3RNMC
	// grid:standard:xxx/x_o/ooo <nil>
}
