package reason

import (
	"os"
	"regexp"
	"testing"
)

func TestTheManualsExamples(t *testing.T) {
	page, err := os.ReadFile("../../../docs/teaching.md")
	if err != nil {
		t.Fatal(err)
	}
	rows := regexp.MustCompile("(?m)^\\| `(\\w+)` \\| `([^`]+)` \\| [A-Z]").FindAllStringSubmatch(string(page), -1)
	if len(rows) < 15 {
		t.Errorf("found only %d examples", len(rows))
	}
	for _, row := range rows {
		if r, _ := Of(t.Context(), parse(t, row[2])); r.Kind != Kind(row[1]) {
			t.Errorf("%s is %q, not %q", row[2], r.Kind, row[1])
		}
	}
}
