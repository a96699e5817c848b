package render_test

import (
	"fmt"
	"log"

	"leapfrog/puzzle"
	"leapfrog/render"
)

func ExampleBoard() {
	start, err := puzzle.NewGrid(3, 3, puzzle.Standard)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(render.Title(start))
	fmt.Println(render.Board(start))
	// Output:
	// 3×3 grid
	//    a b c
	//   +-+-+-+
	// 1 |x|x|x|
	//   +-+-+-+    o o o
	// 2 |x| |o| -> o _ x
	//   +-+-+-+    x x x
	// 3 |o|o|o|
	//   +-+-+-+
}

func ExampleLettered() {
	start, err := puzzle.NewGrid(1, 5, puzzle.Standard)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(render.Lettered(start, map[puzzle.Cell]byte{{Col: 0}: 'A', {Col: 4}: 'B'}))
	// Output:
	//    a b c d e
	//   +-+-+-+-+-+
	// 1 |A|x| |o|B|
	//   +-+-+-+-+-+
}

func ExampleWords() {
	p, err := puzzle.Parse("2110111111")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(render.Words(p))
	// Output:
	// A row of 10 places, numbered from the left.
	// Single coins on places 2, 3 and 5 to 10.
	// A stack on place 1.
	// Nothing on place 4.
}

func ExampleKeys() {
	p, err := puzzle.Parse("x_x/xxo/ooo")
	if err != nil {
		log.Fatal(err)
	}
	for _, row := range render.Keys(p, "") {
		for _, key := range row {
			if key.Move != "" {
				fmt.Printf("%q plays %s\n", key.Label, key.Move)
			}
		}
	}
	// Output:
	// "a1 →" plays a1
	// "b3 ↑↑" plays b3
}

func ExampleGIF() {
	start, err := puzzle.NewCoins(8)
	if err != nil {
		log.Fatal(err)
	}
	file, err := render.GIF(start, []puzzle.Move{"5-2", "3-7", "4-1", "6-8"})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s\n", file[:6])
	// Output: GIF89a
}
