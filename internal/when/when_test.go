package when_test

import (
	"cmp"
	"regexp"
	"strings"
	"testing"
	"time"

	"leapfrog/internal/when"
	"leapfrog/internal/words"
	"leapfrog/internal/zone"
)

var now = time.Date(2027, 2, 9, 12, 0, 0, 0, time.UTC) // a Tuesday

func reader(locale, zone string) when.Reader {
	return when.Reader{Voice: words.BuiltIn().Voice(locale), Locale: locale, Zone: zone, Now: now}
}

// read writes each reading by the reader's clocks, or else the error.
func read(r when.Reader, typed string) string {
	starts, err := r.Readings(typed)
	if err != nil {
		return err.Error()
	}
	place, _ := zone.Load(r.Zone)
	var all []string
	for _, s := range starts {
		all = append(all, s.At.In(place).Format("01-02 15:04"))
	}
	return strings.Join(all, " or ")
}

func TestStartsAsPeopleTypeThem(t *testing.T) {
	for setting, cases := range map[string]map[string]string{
		"en-US America/New_York": { // 07:00 there
			"02-09 07:00": "| Now ",
			"02-18 14:30": "February 18 at 14:30|Feb. 18th, 2027, 2:30 p.m.|the 18th of feb at 2.30pm|2/18 14:30|18/2 14:30|2/18/27 2:30PM|thu 18 14:30|18-Feb-2027 14:30|2027-02-18T14:30|2027-02-18T19:30:00Z|2027-02-18T20:30+01:00|2027-02-18T11:30-08:00|<t:1802979000:F>",
			"02-12 18:00": "6pm friday|Fri @ 6 pm|this friday evening at 6|friday 18h|friday - 18:00|in 3 days at 6pm|viernes 18:00|金曜18時",
			"02-11 08:20": "2d1h20m|in 2 days, 1 hour and 20 minutes|+2d 1h 20min",
			"02-09 08:30": "in 90 minutes|90m|1h30m|in 1h30|1.5 hours|an hour and a half from now|08:30|8:30am",
			"02-09 09:00": "2h|2 hours",
			"02-09 18:30": "18h30|１８：３０|tonight at 6:30|6:30pm ET",
			"02-09 12:00": "noon|12pm|today at 12|12 noon|6pm in Berlin|17:00 UTC|17:00 (UTC+0)|11am CT",
			"02-10 00:00": "12 AM|midnight|tonight at 12|24:00",
			"03-04 18:00": "3/4 6pm",
			"02-15 18:00": "next monday 6pm",
			"03-14 03:00": "march 14 02:30", // the clocks skip it

			"02-09 08:30 or 02-10 01:30 or 02-09 13:30": "1h30",
			"02-12 06:30 or 02-12 18:30":                "friday 6:30",
			"02-10 08:00 or 02-10 20:00":                "tomorrow at 8",
			"02-12 18:00 or 02-19 18:00":                "next friday 6pm",
			"02-10 09:30 or 02-10 15:00 or 02-10 13:00": "tomorrow 8pm IST",

			"cannot read": "18|25:00|18am|2027-02-30 18:00|soon 18:00|18:00 19:00|18:00 5|2 hours ago|13/13 18:00|" + strings.Repeat("1 ", 500),
			"time of day": "friday|March 4|3/4|6-8pm",
			"not go with": "monday feb 18 14:30",
			"has passed":  "today 6am|2026-12-31 18:00|feb 9 06:00",
			"a year away": "2028-12-31 18:00|60 weeks",
		},
		"en-GB Europe/London": {"04-03 18:00": "3/4 6pm", "12-31 18:00": "12/31 6pm", "07-01 18:00": "1 july 6pm GMT"},
		"en-GB Europe/Berlin": {"02-10 02:00": "8pm EST|8pm Eastern Time|8pm new york"},
		"de Europe/Berlin": {
			"02-10 08:30": "morgen um 8:30|morgen früh 8.30 Uhr|Mi. 8 Uhr 30",
			"02-09 18:00": "18 Uhr|heute Abend um 6|18h|in 5 Std.|6pm",
			"12-31 18:00": "31.12.2027 18:00|31.12. 18 Uhr|am Freitag, den 31. Dezember um 18.00|31.12.27, 18:00",
			"02-09 13:30": "in einer halben Stunde|in 0,5 Stunden",
		},
		"fr Europe/Paris": {
			"02-09 20:00": "20h|à 20 heures|ce soir à 8h|20 h 00|aujourd’hui 20h|dans 7h",
			"03-01 09:30": "le 1er mars à 9h30|lundi 1/3 9h30",
			"02-11 20:00": "apres-demain 20h|dans 2 jours à 20h",

			"02-09 14:30 or 02-10 01:30": "1h30",
		},
		"es-ES Europe/Madrid": {
			"02-12 18:00": "viernes 18:00|el viernes a las 6 de la tarde|12 de febrero de 2027 a las 18|vie 12, 18 h",
			"02-10 08:30": "mañana a las 8 y media|manana a las 8:30 de la mañana|a las 8:30 de la mañana",
			"02-09 15:00": "en 2 horas|dentro de 2h|mar 15:00",
		},
		"pt-BR America/Sao_Paulo": {
			"02-12 20:30": "sexta às 20h30|sexta-feira, 20h30min|dia 12 de fevereiro às 8 e meia da noite|12/02 20:30",
			"02-10 12:00": "amanhã ao meio-dia", "02-09 09:30": "daqui a meia hora",
		},
		"ru Europe/Moscow": {
			"02-12 18:00": "в пятницу в 18:00|12 февраля 2027 г. в 6 вечера|пт 18:00 по МСК|12.02 18.00",
			"02-11 15:00": "через 2 дня|послезавтра в 3 часа дня", "02-09 16:00": "через час", "02-10 02:00": "в 2 часа ночи",
		},
		"tr Europe/Istanbul": {
			"02-10 20:00": "yarın saat 20:00'de|YARIN AKŞAM 8'de|10 Şubat Çarşamba 20.00", "02-09 17:00": "2 saat sonra", "02-19 18:00": "haftaya cuma 18:00",
		},
		"ja Asia/Tokyo": { // 21:00 there
			"02-09 22:00": "22時|今夜10時から|1時間後|午後１０時",
			"02-18 14:30": "2月18日 14:30|2027年2月18日(木) 午後2時半|18日の14時30分|2/18 14:30|来週の木曜14時半",
			"02-11 21:00": "2日後|明後日21時", "02-09 22:30": "1時間半後",
		},
		"ko Asia/Seoul": {
			"02-10 20:30": "내일 오후 8시 30분|2월 10일 수요일 저녁 8시 반에|2027. 2. 10. 20:30", "02-09 23:00": "2시간 후", "02-15 18:00": "다음 주 월요일 18시",
		},
	} {
		locale, place, _ := strings.Cut(setting, " ")
		for want, forms := range cases {
			for typed := range strings.SplitSeq(forms, "|") {
				if got := read(reader(locale, place), typed); got != want && (want[0] <= '9' || !strings.Contains(got, want)) {
					t.Errorf("%s: %.40q gives %q, want %q", setting, typed, got, want)
				}
			}
		}
	}
}

func TestWhatIsAmbiguousIsRefusedWithItsReadings(t *testing.T) {
	_, err := reader("en-US", "").Read("friday 6:30")
	const want = "`Friday 12 Feb 2027, 06:30 UTC` or `Friday 12 Feb 2027, 18:30 UTC`"
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want %s", err, want)
	}
}

// A client may send a suggestion's label in place of its value.
func TestWhatIsShownReadsBack(t *testing.T) {
	zones := []string{"", "Etc/GMT-2", "UTC+5:30", "America/Argentina/Buenos_Aires", "Etc/GMT+3"}
	for _, locale := range words.BuiltIn().Languages() {
		for i := range 14 {
			r := reader(locale, zones[i%len(zones)])
			want := when.Start{Wall: now.AddDate(0, 0, 2+i*26).Add(time.Duration(i*107) * time.Minute), Zone: []string{"", "Asia/Tokyo"}[i%2]}
			place, _ := zone.Load(cmp.Or(want.Zone, r.Zone))
			want.At = zone.Moment(want.Wall, place)
			if got, err := r.Read(r.Label(want)); got != want {
				t.Errorf("%s: %q reads as %v, %v", locale, r.Label(want), got, err)
			}
		}
	}
}

func TestEachLanguageReadsItsOwnExamples(t *testing.T) {
	for _, locale := range words.BuiltIn().Languages() {
		r := reader(locale, "")
		examples := regexp.MustCompile("`([^`]*\\d[^`]*)`").FindAllStringSubmatch(strings.ReplaceAll(r.Voice.Say("when.unread"), "`start`", ""), -1)
		var got []string
		for _, example := range examples {
			got = append(got, read(r, example[1]))
		}
		if all := strings.Join(got, ", "); all != "02-12 18:00, 02-18 14:30, 02-09 14:00" {
			t.Errorf("%s: its examples read as %s", locale, all)
		}
		for id, groups := range map[words.ID]int{
			"typed.weekdays": 7, "typed.months": 12, "typed.todayTomorrowDayAfter": 3, "typed.noonMidnight": 2,
			"typed.morningAfternoonNight": 3, "typed.nextNextWeek": 2, "typed.halfHourHourDayWeek": 4,
		} {
			if n := strings.Count(r.Voice.Say(id), ";") + 1; n != groups {
				t.Errorf("%s: %s has %d groups, want %d", locale, id, n, groups)
			}
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, seed := range []string{"next fri 6:30 CST", "2d1h20m", "2月18日(木) 午後2時半", "1.1.1.1.1.1.1.1.1", "99999h 999w", "\xff ("} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, typed string) {
		s, err := reader("en-US", "America/New_York").Read(typed)
		if err == nil && (s.At.Before(now) || s.At.After(now.AddDate(1, 0, 0))) {
			t.Errorf("%q starts at %v", typed, s.At)
		}
	})
}

func BenchmarkRead(b *testing.B) {
	for name, typed := range map[string]string{"plain": "friday 6pm", "nonsense": strings.Repeat("1.1 de ", 28)} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				_, _ = reader("en-US", "").Read(typed)
			}
		})
	}
}
