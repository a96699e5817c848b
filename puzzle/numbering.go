package puzzle

import (
	"slices"
	"strconv"
)

// Numbers in a line may name places and cells, or only count the moves. The
// functions here mark those that count, as labels.

// labelCells marks the labels in a line of grid moves.
func labelCells(tokens []token) {
	if !slices.ContainsFunc(tokens, func(t token) bool { return t.kind == cellToken }) {
		labelCellNumbers(tokens)
		return
	}
	for i := range tokens {
		t := &tokens[i]
		t.label = t.kind == numberToken && i+1 < len(tokens) && (t.mark != 0 || tokens[i+1].kind == cellToken)
		if t.kind == numberToken && !t.label {
			t.kind = otherToken // among coordinates, a lone number is a slip
		}
	}
}

// labelCellNumbers marks the labels in a line that names its cells by number.
// A full stop may also just end a sentence, as in "3, 5. Then 6, 4."
func labelCellNumbers(tokens []token) {
	if len(tokens) < 2 || labelLines(tokens, func(n int) bool { return n > 0 }) || labelEvery(tokens, 2, announced) {
		return
	}
	mark, body := tokens[0].mark, tokens[:len(tokens)-1]
	marked := func(t token) bool { return t.mark == mark }
	if mark == 0 || marked(tokens[1]) && len(tokens) > 2 || tokens[1].joint == worded {
		return
	}
	oneMove := len(tokens) == 2 && !marked(tokens[1]) && !tokens[1].newLine || len(tokens) == 3 && tokens[2].joint != apart
	if mark != '.' && !marked(tokens[1]) || oneMove || tokens[0].text == "1" || slices.ContainsFunc(body[1:], marked) {
		for i := range body {
			body[i].label = marked(body[i])
		}
	}
}

// labelPlaces marks the labels in a line of coin moves.
func labelPlaces(tokens []token) {
	if labelLines(tokens, func(n int) bool { return n > 0 && n%2 == 0 }) || labelEvery(tokens, 3, announced) || labelEvery(tokens, 3, beforePair) {
		return
	}
	for i := 0; i+1 < len(tokens); i += 2 {
		// In "(4)-(1)" and "(4) on (1)", the first number is half of the move.
		tied := tokens[i+1].joint == worded || tokens[i+1].joint == linked && tokens[i+1].mark == tokens[i].mark
		if tokens[i].kind == numberToken && tokens[i].mark != 0 && !tied && !tokens[i].leftArrow {
			tokens[i].label = true
			i++
		}
	}
}

func announced(group []token) bool {
	return group[0].announced && group[1].joint != worded && !group[1].tight
}

func beforePair(group []token) bool {
	return group[1].joint == apart && !group[0].leftArrow && (group[2].joint != apart || group[1].leftArrow)
}

// labelEvery marks the first token of each group of a size, if those count up
// by one and each group fits. A single group must be number 1.
func labelEvery(tokens []token, size int, fits func(group []token) bool) bool {
	if len(tokens) == 0 || len(tokens)%size != 0 {
		return false
	}
	groups := slices.Collect(slices.Chunk(tokens, size))
	first, _ := number(tokens[0].text)
	if len(groups) == 1 {
		first = 1
	}
	return labelGroups(groups, first, fits)
}

// labelLines marks the first column of a table, if it counts up from 1 and the
// number of other tokens on each line fits.
func labelLines(tokens []token, fits func(others int) bool) bool {
	var lines [][]token
	start := 0
	for i := range tokens {
		if i+1 == len(tokens) || tokens[i+1].newLine {
			lines, start = append(lines, tokens[start:i+1]), i+1
		}
	}
	return len(lines) > 1 && labelGroups(lines, 1, func(line []token) bool {
		return fits(len(line)-1) && (line[0].mark != 0 || !line[1].tight && line[1].joint != worded) &&
			!slices.ContainsFunc(line[1:len(line)-1], func(t token) bool { return t.mark != 0 })
	})
}

func labelGroups(groups [][]token, first int, fits func(group []token) bool) bool {
	for i, group := range groups {
		if group[0].text != strconv.Itoa(first+i) || !fits(group) {
			return false
		}
	}
	for _, group := range groups {
		group[0].label = true
	}
	return true
}
