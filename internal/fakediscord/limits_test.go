package fakediscord

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"leapfrog/internal/chat"
)

// wantError checks that err mentions want, or with "" that there is none.
func wantError(t *testing.T, name string, err error, want string) {
	t.Helper()
	if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
		t.Errorf("%s: got %v, want %q", name, err, want)
	}
}

func many[T any](n int, item func(name string) T) []T {
	list := make([]T, n)
	for i := range list {
		list[i] = item(strconv.Itoa(i))
	}
	return list
}

func TestCheckMessage(t *testing.T) {
	x := strings.Repeat
	buttons := func(rows, each int) chat.Message {
		return chat.Message{Rows: many(rows, func(r string) []chat.Button {
			return many(each, func(b string) chat.Button { return chat.Button{Label: "b", ID: r + "/" + b} })
		})}
	}
	row := func(b ...chat.Button) chat.Message { return chat.Message{Rows: [][]chat.Button{b}} }
	files := func(n, size int) chat.Message {
		data := make([]byte, size)
		return chat.Message{Files: many(n, func(name string) chat.File { return chat.File{Name: name, Data: data} })}
	}
	for i, c := range []struct {
		m    chat.Message
		want string
	}{
		{chat.Message{Text: x("→", 2000)}, ""},
		{chat.Message{Text: x("a", 2001)}, "content has 2001"},
		{chat.Message{Text: x("🐸", 1001)}, "content has 2002"},
		{chat.Message{Text: "→"[:2]}, "not UTF-8"},
		{chat.Message{Text: " \n"}, "needs text"},
		{buttons(5, 5), ""},
		{buttons(6, 1), "6 rows"},
		{buttons(1, 6), "6 components"},
		{buttons(1, 0), "0 components"},
		{row(chat.Button{Label: x("a", 80), ID: x("a", 100)}), ""},
		{row(chat.Button{Label: x("a", 81), ID: "a"}), "components.0.components.0.label has 81"},
		{row(chat.Button{Label: "a", ID: x("a", 101)}), "custom_id has 101"},
		{row(chat.Button{Label: "a"}), "custom_id has 0"},
		{row(chat.Button{Label: " ", ID: "a"}), "label is required"},
		{row(chat.Button{Label: "a", ID: "a", Style: 9}), "style"},
		{row(chat.Button{Label: "a", ID: "a"}, chat.Button{Label: "b", ID: "a", Disabled: true}), "used twice"},
		{row(chat.Button{Emoji: "⬅️", ID: "a"}, chat.Button{Emoji: "1️⃣", ID: "b"}, chat.Button{Emoji: "🐦‍⬛", ID: "c"}), ""},
		{row(chat.Button{Emoji: "←", ID: "a"}), "not one emoji"},
		{row(chat.Button{Emoji: "🐸🐸", ID: "a"}), "not one emoji"},
		{row(chat.Button{Label: "a", URL: "https://example.com"}, chat.Button{Label: "b", URL: "https://example.com"}), ""},
		{row(chat.Button{Label: "a", URL: "example.com"}), "must start with"},
		{chat.Message{Text: x("a", 4000), Board: buttons(6, 5).Rows, Files: files(3, 1).Files}, ""},
		{chat.Message{Text: x("a", 4001), Board: buttons(1, 1).Rows}, "content has 4001"},
		{chat.Message{Text: "a", Board: buttons(8, 4).Rows}, "41 components in all"},
		{chat.Message{Board: buttons(1, 1).Rows, Rows: buttons(1, 1).Rows}, "used twice"},
		{chat.Message{Board: buttons(1, 1).Rows, Fallback: func() chat.Message { return buttons(6, 1) }}, "the fallback: components has 6 rows"},
		{chat.Message{Files: []chat.File{{Name: "a b.png"}}}, "cannot stand in a URL"},
		{files(2, maxFile), ""},
		{files(1, maxFile+1), "files.0 has"},
		{files(3, maxFile), "files has"},
		{files(11, 1), "11 files"},
		{chat.Message{Files: []chat.File{{Name: "a", Description: x("a", 1025)}}}, "description has 1025"},
	} {
		wantError(t, fmt.Sprint("case ", i), CheckMessage(c.m), c.want)
	}
}

func TestLimitsOfWhatTheSeamCannotSay(t *testing.T) {
	const menu = `{"type":3,"custom_id":"m","options":[{"label":"a","value":"a"}]}`
	row := func(items string) string { return `{"components":[{"type":1,"components":[` + items + `]}]}` }
	long := `{"description":"` + strings.Repeat("a", 4000) + `"}`
	for body, want := range map[string]string{
		row(menu): "",
		row(menu + `,{"type":2,"style":1,"label":"a","custom_id":"a"}`):                                   "row to itself",
		row(`{"type":3,"custom_id":"m"}`):                                                                 "0 options",
		row(`{"type":3,"custom_id":"m","options":[{"label":"a","value":"a"},{"label":"b","value":"a"}]}`): "used twice",
		row(`{"type":2,"style":5,"label":"a"}`):                                                           "url has 0",
		row(`{"type":2,"style":5,"label":"a","url":"https://example.com","custom_id":"a"}`):               "cannot go with",
		row(`{"type":2,"style":1,"custom_id":"a","emoji":{}}`):                                            "emoji.name",
		`{"components":[{"type":17}]}`:                                                                    "action row",
		`{"embeds":[` + long + `]}`:                                                                       "",
		`{"embeds":[` + long + `,` + long + `]}`:                                                          "embeds has 8000",
		`{"nonce":"` + strings.Repeat("1", 26) + `"}`:                                                     "nonce has 26",
		`{"allowed_mentions":{"parse":["users"],"users":["1"]}}`:                                          "cannot both",
	} {
		var p payload
		if err := json.Unmarshal([]byte(body), &p); err != nil {
			t.Fatal(err)
		}
		wantError(t, fmt.Sprintf("%.120s", body), p.check(p.Flags&flagV2 != 0).err(), want)
	}
}

func TestCheckCommands(t *testing.T) {
	type cmd = chat.Command
	type opt = chat.Option
	named := func(name string) cmd { return cmd{Name: name, Description: "d"} }
	with := func(options ...opt) []cmd {
		for i := range options {
			options[i].Name, options[i].Description = options[i].Name+"o", "d"
		}
		return []cmd{{Name: "c", Description: "d", Options: options}}
	}
	over := func(subs ...cmd) cmd { return cmd{Name: "c", Description: "d", Subcommands: subs} }
	choices := func(n, size int) []chat.Choice {
		return many(n, func(v string) chat.Choice { return chat.Choice{Name: strings.Repeat("a", size), Value: v} })
	}
	for i, c := range []struct {
		cmds []cmd
		want string
	}{
		{many(100, named), ""},
		{many(101, named), "101 commands"},
		{[]cmd{named("Grid")}, "lower-case"},
		{[]cmd{named("grid start")}, "lower-case"},
		{[]cmd{named(strings.Repeat("a", 33))}, "1 to 32"},
		{[]cmd{named("a"), named("a")}, "used twice"},
		{[]cmd{{Name: "a"}}, "description has 0"},
		{[]cmd{over(over(named("a")))}, ""},
		{[]cmd{over(over(over(named("a"))))}, "deepest"},
		{[]cmd{over(cmd{Name: "a", Description: "d", ManagerOnly: true})}, "top-level"},
		{[]cmd{{Name: "c", Description: "d", Subcommands: []cmd{named("a")}, Options: with(opt{})[0].Options}}, "mixes"},
		{with(opt{Name: "a", Required: true}, opt{Type: chat.Integer, Min: 3, Max: 11, Choices: choices(25, 100)}), ""},
		{with(opt{Name: "a"}, opt{Required: true}), "before optional"},
		{with(opt{}, opt{}), "used twice"},
		{with(many(26, func(n string) opt { return opt{Name: n} })...), "26 options"},
		{with(opt{Choices: choices(26, 1)}), "26 choices"},
		{with(opt{Choices: choices(1, 101)}), "name has 101"},
		{with(opt{Choices: choices(1, 1), Autocomplete: true}), "cannot go with"},
		{with(opt{Type: chat.Boolean, Autocomplete: true}), "neither"},
		{with(opt{Type: chat.Integer, Choices: []chat.Choice{{Name: "a", Value: "a"}}}), "option's type"},
		{with(opt{Type: chat.Integer, Min: 2, Max: 1}), "at least min_value"},
		{with(opt{MaxLength: 6001}), "max_length"},
		{with(many(4, func(n string) opt { return opt{Name: n, Choices: choices(25, 100)} })...), "size has"},
	} {
		wantError(t, fmt.Sprint("case ", i), CheckCommands(c.cmds), c.want)
	}
	wantError(t, "25 choices", CheckChoices(choices(25, 100)), "")
	wantError(t, "26 choices", CheckChoices(choices(26, 1)), "26 choices")
}

func TestPings(t *testing.T) {
	const text = "<@1> <@!2> <@&3> @here <#4>"
	for _, c := range []struct {
		allowed *mentions
		want    []string
	}{
		{nil, []string{"<@1>", "<@!2>"}},
		{&mentions{}, nil},
		{&mentions{Users: []string{"2"}}, []string{"<@!2>"}},
		{&mentions{Parse: []string{"roles", "everyone"}}, []string{"<@&3>", "@here"}},
	} {
		if got := (&payload{Mentions: c.allowed}).pings(text, "users"); !slices.Equal(got, c.want) {
			t.Errorf("with %+v: pings %v, want %v", c.allowed, got, c.want)
		}
	}
}

// The fake reads with a fast JSON library, which must let no more through than the standard one.
func FuzzTheFakeReadsAsStrictlyAsTheStandardLibrary(f *testing.F) {
	const whole = `{"type":7,"data":{"content":null,"components":[{"type":1,"components":[{"type":2,"emoji":{"name":"\ud83d\udfe7"},"disabled":true}]}],"x":[1.5e3,{}]}}`
	for i := range len(whole) {
		f.Add(whole[:i] + whole[i+1:])
	}
	f.Fuzz(func(t *testing.T, body string) {
		var want callbackJSON
		req, err := new(request), json.Unmarshal([]byte(body), &want)
		res := new(Discord).read(req, Callback, "application/json", []byte(body))
		if res.refused() != (err != nil) || err == nil && !reflect.DeepEqual(req.callback, want) {
			t.Errorf("the fake says %q, and the standard library %v", res, err)
		}
	})
}
