// Proofs checks that no win on a grid is shorter than a certificate says.
//
//	go run ./proofs proofs/*.txt
//
// It works in integers, and uses only the standard library. docs/proofs.md gives
// the argument, and the form of a certificate.
package main

import (
	"errors"
	"fmt"
	"log"
	"os"
	"strings"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) < 2 {
		log.Fatal("usage: proofs CERTIFICATE...")
	}
	for _, name := range os.Args[1:] {
		text, err := os.ReadFile(name)
		if err != nil {
			log.Fatal(err)
		}
		c, err := read(string(text))
		if err != nil {
			log.Fatalf("%s: %v", name, err)
		}
		if !c.proves() {
			log.Fatalf("%s: NOT PROVEN that no win takes fewer than %d moves", name, c.moves)
		}
		fmt.Printf("%s: no win on %d×%[2]d takes fewer than %d moves\n", name, c.size, c.moves)
	}
}

// read keeps every number small enough that no sum can overflow.
func read(text string) (c certificate, err error) {
	in, rules := strings.NewReader(text), ""
	_, err = fmt.Fscan(in, &c.size, &rules, &c.moves)
	c.classic = rules == "classic"
	if err != nil || c.size < 3 || c.size > 15 || c.size%2 == 0 || c.moves < 1 || c.moves > 2000 || !c.classic && rules != "standard" {
		return c, errors.New("the first line must give an odd size up to 15, standard or classic, and up to 2000 moves")
	}
	for cut := range c.size/2 + 1 {
		c.prices = append(c.prices, nil)
		for i := range 2 * cut * c.size * 3 {
			var price int16
			if _, err := fmt.Fscan(in, &price); err != nil {
				return c, fmt.Errorf("price %d of cut %d: %w", i+1, cut, err)
			}
			c.prices[cut] = append(c.prices[cut], int32(price))
		}
	}
	if _, err := fmt.Fscan(in, &rules); err == nil {
		return c, errors.New("there are too many prices")
	}
	return c, nil
}
