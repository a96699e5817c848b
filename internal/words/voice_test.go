package words

import (
	"errors"
	"io"
	"math/big"
	"testing"
	"testing/fstest"
	"time"
)

func sample() *Catalogue {
	return Open(fstest.MapFS{
		"catalogue/en.toml": {Data: []byte(`
[number]
thousands = ","
[test]
moves = { one = "{{.Who}} played {{.Count}} move", other = "{{.Who}} played {{.Count}} moves" }
quote = "I said: {{.What}}."
undo = "Undo"`)},
		"catalogue/ru.toml": {Data: []byte(`
[number]
thousands = " "
[test]
moves = { one = "{{.Count}} ход, {{.Who}}", few = "{{.Count}} хода, {{.Who}}", many = "{{.Count}} ходов, {{.Who}}", other = "{{.Count}} хода, {{.Who}}" }`)},
		"catalogue/es.toml":    {Data: []byte("[test]\nundo = 'Deshacer'")},
		"catalogue/pt-BR.toml": {Data: []byte("[test]\nundo = 'Desfazer'")},
	})
}

func TestSay(t *testing.T) {
	en, ru := sample().English(), sample().Voice("ru")
	huge, _ := new(big.Int).SetString("100000000000000000000021", 10)
	who := Text("Who", "{{.Count}}") // an argument is never read as a template
	for _, c := range [][2]string{
		{en.Say("test.moves", Count(1), who), "{{.Count}} played 1 move"},
		{en.Say("test.moves", Total(big.NewInt(4464)), who), "{{.Count}} played 4,464 moves"},
		{ru.Say("test.moves", Count(22), who), "22 хода, {{.Count}}"},
		{ru.Say("test.moves", Count(11), who), "11 ходов, {{.Count}}"},
		{ru.Say("test.moves", Total(huge), who), "100 000 000 000 000 000 000 021 ход, {{.Count}}"},
		{ru.Say("test.quote", Inner("What", New("test.moves", Count(5), who))), "I said: 5 ходов, {{.Count}}."},
		{en.Phrase(Phrase{}), ""},
		{English().And([]string{"a", "b", "c"}), "a, b and c"},
		{English().Or([]string{"a"}), "a"},
		{English().Date(time.Date(2026, 3, 2, 0, 0, 0, 0, time.UTC)), "2 Mar"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}

func TestLocales(t *testing.T) {
	for locale, want := range map[string]string{
		"es-419": "Deshacer", "es-ES": "Deshacer", "es_MX.UTF-8": "Deshacer", "pt-BR": "Desfazer", "pt_BR.UTF-8": "Desfazer",
		"ru": "Undo", "en-GB": "Undo", "nl": "Undo", "C": "Undo", "": "Undo",
	} {
		if got := sample().Voice(locale).Say("test.undo"); got != want {
			t.Errorf("%q says %q, want %q", locale, got, want)
		}
	}
}

func TestOrdinals(t *testing.T) {
	for rank, want := range map[int]string{4: "4th", 11: "11th", 21: "21st", 22: "22nd", 113: "113th", 123: "123rd", 130: "130th"} {
		if got := English().Ordinal(rank); got != want {
			t.Errorf("rank %d is %s, want %s", rank, got, want)
		}
	}
}

func TestAnErrorReadsInEnglish(t *testing.T) {
	err := error(&Error{Phrase: New("date.jan", Int("Day", 2)), Kind: io.EOF})
	if err.Error() != "2 Jan" || !errors.Is(err, io.EOF) {
		t.Errorf("got %q", err)
	}
}
