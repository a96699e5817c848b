package teach

import (
	"leapfrog/internal/words"
	"leapfrog/puzzle"
)

// A plan is a winning line seen as a method: an idea, carried out in stages.
type plan struct {
	idea   []words.Phrase
	board  string // shown with the idea
	stages []stage
}

// A stage is a run of moves with one purpose.
type stage struct {
	name  words.Phrase
	end   int // how many moves of the line are played by its end
	board string
	note  words.Phrase
}

func wins(start puzzle.Position, line []puzzle.Move) bool {
	end, err := puzzle.Replay(start, line)
	return err == nil && end.Won()
}

func (p plan) title(v *words.Voice, i int) string {
	return v.Say("explain.stage", words.Int("Number", i+1), words.Int("Stages", len(p.stages)), words.Inner("Name", p.stages[i].name))
}

func (p plan) sections(v *words.Voice, line []puzzle.Move) []Section {
	sections := []Section{{Board: p.board, Lines: say(v, p.idea)}}
	played := 0
	for i, s := range p.stages {
		section := Section{Title: p.title(v, i), Board: s.board}
		if !s.note.IsZero() {
			section.Lines = append(section.Lines, v.Phrase(s.note))
		}
		section.Lines = append(section.Lines, puzzle.FormatLine(line[played:s.end]))
		sections, played = append(sections, section), s.end
	}
	return sections
}

func say(v *words.Voice, phrases []words.Phrase) []string {
	lines := make([]string, len(phrases))
	for i, p := range phrases {
		lines[i] = v.Phrase(p)
	}
	return lines
}
