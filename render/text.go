package render

import (
	"strings"

	"leapfrog/internal/english"
)

// phoneWidth is the most columns that a phone shows in a code block.
const phoneWidth = 28

// joinLines joins lines without their trailing spaces.
func joinLines(lines []string) string {
	for i, line := range lines {
		lines[i] = strings.TrimRight(line, " ")
	}
	return strings.Join(lines, "\n")
}

// spans lists rising numbers by name, with runs of three or more shortened:
// "2, 3 and 5 to 10".
func spans(numbers []int, name func(int) string) string {
	var parts []string
	for len(numbers) > 0 {
		run := 1
		for run < len(numbers) && numbers[run] == numbers[0]+run {
			run++
		}
		part := name(numbers[0])
		if run >= 3 {
			part += " to " + name(numbers[run-1])
		} else {
			run = 1
		}
		parts, numbers = append(parts, part), numbers[run:]
	}
	return english.Series(parts, "and")
}
