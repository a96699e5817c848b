package zone

import (
	"archive/zip"
	"errors"
	"flag"
	"go/build"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"leapfrog/internal/words"
)

var update = flag.Bool("update", false, "write names.txt from the zones that Go embeds")

// clock returns a zone's offsets, in minutes, in January and in July.
func clock(t *testing.T, name string) [2]int {
	t.Helper()
	zone, err := Load(name)
	if err != nil {
		t.Fatalf("Load(%q): %v", name, err)
	}
	return clockOf(zone)
}

func clockOf(zone *time.Location) [2]int {
	_, january := time.Date(2026, 1, 15, 12, 0, 0, 0, zone).Zone()
	_, july := time.Date(2026, 7, 15, 12, 0, 0, 0, zone).Zone()
	return [2]int{january / 60, july / 60}
}

func TestZonesAsPeopleTypeThem(t *testing.T) {
	for want, forms := range map[string][]string{
		"America/New_York":       {"EST", "EDT", "est", "ET", "E.S.T.", "new york", "NEW_YORK", "america/new york", "Eastern Time", "Eastern Standard Time", "Boston", "`New York`", "ニューヨーク"},
		"America/Los_Angeles":    {"PST", "PDT", "Pacific Daylight Time", "San Francisco"},
		"America/Sao_Paulo":      {"São Paulo", "Sao Paulo", "Sa\u0303o Paulo", "Brasília", "brasilia", "BRT"},
		"America/Port-au-Prince": {"port au prince", "america/port-au-prince"},
		"Asia/Kolkata":           {"Mumbai", "New Delhi", "India Standard Time"},
		"Asia/Tokyo":             {"JST", "東京", "Ōsaka", "ＴＯＫＹＯ"},
		"Asia/Seoul":             {"KST", "서울"},
		"Europe/Berlin":          {"CET", "CEST", "München", "Munchen", "Muenchen", "Berlin time", "Central European Summer Time"},
		"Europe/Istanbul":        {"İstanbul", "ISTANBUL", "ıstanbul", "İzmir", "Diyarbakir"},
		"Europe/Moscow":          {"Москва", "мск", "St. Petersburg"},
		"Europe/Warsaw":          {"Łódź", "Lodz"},
		"Europe/London":          {"BST", "london"},
		"US/Eastern":             {"us/eastern"},
		"UTC":                    {"utc", "UTC+0", "GMT-00:00", "UTC±0", "Etc/UTC", "Zulu"},
		"Etc/GMT-2":              {"GMT+2", "UTC+2", "utc + 2", "+2", "2", "UTC+02:00", "+0200", "ＵＴＣ＋２", "Etc/GMT-2", "(UTC+2)", "UTC+2h", "+2 GMT"},
		"Etc/GMT+3":              {"UTC-3", "UTC−3", "UTC–3", "UTCー3", "Etc/GMT+3"},
		"Etc/GMT-10":             {"UTC+10", "+1000"},
		"UTC+5:30":               {"UTC+5:30", "GMT+05:30", "+0530", "+530", "UTC+5.5", "UTC+5,5", "UTC+5.30", "UTC+5h30", "UTC +5 30"},
		"UTC+5:45":               {"UTC+5:45", "UTC+5.75", "UTC+5.45"},
		"UTC-3:30":               {"UTC-3:30", "-3.5"},
		"UTC-0:15":               {"UTC-0:15"},
		"UTC-13":                 {"UTC-13"},
	} {
		for _, typed := range forms {
			if got, err := Find(typed); got != want || err != nil {
				t.Errorf("Find(%q) = %q, %v; want %s", typed, got, err, want)
			}
		}
	}
}

func TestAnAmbiguousNameOffersItsZones(t *testing.T) {
	for typed, want := range map[string]string{
		"IST":      "Asia/Kolkata Europe/Dublin Asia/Jerusalem",
		"CST":      "America/Chicago America/Mexico_City Asia/Shanghai America/Havana",
		"MST":      "America/Denver America/Phoenix",
		"AEST":     "Australia/Sydney Australia/Brisbane",
		"GMT":      "UTC Europe/London",
		"San José": "America/Los_Angeles America/Costa_Rica",
	} {
		_, err := Find(typed)
		choice, ok := errors.AsType[*Ambiguous](err)
		if !ok || strings.Join(choice.Choices, " ") != want || !strings.Contains(err.Error(), choice.Choices[1]) {
			t.Errorf("Find(%q): %v; want the choices %s", typed, err, want)
		} else if offers := Suggest(typed); !slices.Equal(offers[:len(choice.Choices)], choice.Choices) {
			t.Errorf("Suggest(%q) = %v", typed, offers)
		}
	}
}

func TestABadZoneIsRefusedWithTheCause(t *testing.T) {
	for want, forms := range map[words.ID][]string{
		"zone.unknown": {"", " ", "mars", "Local", "localtime", "./localtime", "Factory", "Paris, Texas", "EST+1", "UTC+5:75", "UTC±3", "UTC+", "time", "\xff", strings.Repeat("a", 999)},
		"zone.offset":  {"UTC+15", "UTC-15", "UTC+5:20", "UTC+99", "UTC+5.3"},
	} {
		for _, typed := range forms {
			name, err := Find(typed)
			if refusal, ok := errors.AsType[*words.Error](err); !ok || refusal.ID != want || name != "" {
				t.Errorf("Find(%.20q) = %q, %v; want %s", typed, name, err, want)
			}
		}
	}
}

func TestEveryOffsetIsStoredShownAndReadBack(t *testing.T) {
	for o := -15*hour + 15; o < 15*hour; o += 15 {
		name, err := Find(o.String())
		if err != nil || Show(name) != o.String() || clock(t, name) != [2]int{int(o), int(o)} {
			t.Errorf("%v is stored as %q, %v, and shown as %s", o, name, err, Show(name))
		}
	}
}

func TestStoredNamesKeepTheirMeaning(t *testing.T) {
	for _, name := range append(strings.Fields(ianaNames), "") {
		was, err := time.LoadLocation(name)
		if err != nil || clock(t, name) != clockOf(was) {
			t.Fatalf("%q has changed its meaning: %v", name, err)
		}
		if name == "Factory" {
			continue // IANA's stand-in for no zone
		}
		again, err := Find(Show(name))
		if err != nil || clock(t, again) != clockOf(was) || strings.Contains(Show(name), "GMT") {
			t.Errorf("%q is shown as %q, which reads as %q, %v", name, Show(name), again, err)
		}
	}
	if got := clock(t, "EST"); got != [2]int{-300, -300} || Show("EST") != "UTC-5" || Show("Etc/GMT-2") != "UTC+2" {
		t.Errorf("a stored EST is %v, shown as %s", got, Show("EST"))
	}
}

func TestLoadTakesOnlyStoredNames(t *testing.T) {
	for _, name := range []string{"Local", "localtime", "./localtime", "Mumbai", "UTC+5:20", "UTC+15", "+5:30", "Etc/GMT-15", "../UTC"} {
		if zone, err := Load(name); err == nil {
			t.Errorf("Load(%q) gives %v", name, zone)
		}
	}
	first, _ := Load("Europe/Berlin")
	if again, _ := Load("Europe/Berlin"); again != first {
		t.Error("a zone was read twice")
	}
}

func TestEveryListedZoneIsKnown(t *testing.T) {
	for key, zones := range places().byKey {
		for _, zone := range zones {
			if key == "" || loaders()[zone] == nil {
				t.Errorf("%q stands for %q", key, zone)
			}
		}
	}
}

func TestSuggest(t *testing.T) {
	for typed, first := range map[string]string{
		"": "UTC", "lond": "Europe/London", "mumb": "Asia/Kolkata", "sao p": "America/Sao_Paulo", "GMT+2": "UTC+2", "utc+5:30": "UTC+5:30",
		"europe/": "Europe/London", "Lyon, France": "Europe/Paris", "Моск": "Europe/Moscow", "a": "America/Los_Angeles", "etc": "UTC",
	} {
		offers := Suggest(typed)
		if len(offers) == 0 || len(offers) > 25 || offers[0] != first {
			t.Errorf("Suggest(%q) = %v; want %s first", typed, offers, first)
		}
		for _, offer := range offers {
			if name, err := Find(offer); err != nil || Show(name) != offer {
				t.Errorf("Suggest(%q) offers %q, which reads as %q, %v", typed, offer, name, err)
			}
		}
	}
	if offers := Suggest(""); !slices.Contains(offers, "Pacific/Auckland") {
		t.Errorf("the first offers do not go round the world: %v", offers)
	}
}

// A newer Go may embed more zones, so this asks only that each name is one.
func TestTheNamesAreGos(t *testing.T) {
	archive, err := zip.OpenReader(filepath.Join(build.Default.GOROOT, "lib", "time", "zoneinfo.zip"))
	if err != nil {
		t.Skipf("Go's zones are not at hand: %v", err)
	}
	defer archive.Close()
	var names []string
	for _, file := range archive.File {
		names = append(names, file.Name)
	}
	slices.Sort(names)
	if *update {
		if err := os.WriteFile("names.txt", []byte(strings.Join(names, "\n")+"\n"), 0o666); err != nil {
			t.Fatal(err)
		}
		return
	}
	for name := range strings.FieldsSeq(ianaNames) {
		if !slices.Contains(names, name) {
			t.Errorf("Go has no zone %s; run this test with -update", name)
		}
	}
}
