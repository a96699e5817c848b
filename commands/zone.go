package commands

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
	_ "time/tzdata" // a small container has no zones of its own

	"golang.org/x/text/cases"
	"golang.org/x/text/language"
)

// findZone returns the IANA name for what people type: the name in any letter
// case, just its city, or an offset such as UTC+2.
func findZone(typed string) (string, bool) {
	typed = strings.Join(strings.Fields(strings.ReplaceAll(typed, "_", " ")), " ")
	upper := strings.ReplaceAll(strings.ToUpper(typed), " ", "")
	if hours, err := strconv.Atoi(strings.TrimPrefix(strings.TrimPrefix(upper, "UTC"), "GMT")); err == nil {
		typed = fmt.Sprintf("Etc/GMT%+d", -hours) // these names have the sign reversed
	}
	titled := cases.Title(language.English).String(typed)
	candidates := []string{titled, typed, upper}
	for _, region := range []string{"Africa", "America", "Asia", "Atlantic", "Australia", "Europe", "Indian", "Pacific"} {
		candidates = append(candidates, region+"/"+titled, region+"/"+typed)
	}
	if upper == "UTC" {
		return upper, true
	}
	for _, zone := range candidates {
		zone = strings.ReplaceAll(zone, " ", "_")
		// "Local" and "localtime" are the host's zone, which replicas need not share.
		if _, err := time.LoadLocation(zone); err == nil && zone != "" && !strings.HasPrefix(upper, "LOCAL") {
			return zone, true
		}
	}
	return "", false
}

// suggestZones offers what has been typed, if it is a zone, and well-known ones like it.
func suggestZones(typed string) []string {
	zones := slices.DeleteFunc([]string{
		"UTC", "America/Los_Angeles", "America/Denver", "America/Chicago", "America/New_York", "America/Mexico_City",
		"America/Sao_Paulo", "Europe/London", "Europe/Paris", "Europe/Berlin", "Europe/Athens", "Europe/Istanbul",
		"Europe/Moscow", "Africa/Lagos", "Africa/Johannesburg", "Asia/Dubai", "Asia/Kolkata", "Asia/Jakarta",
		"Asia/Shanghai", "Asia/Singapore", "Asia/Seoul", "Asia/Tokyo", "Australia/Sydney", "Pacific/Auckland",
	}, func(zone string) bool {
		return !strings.Contains(strings.ToLower(zone), strings.ToLower(strings.ReplaceAll(strings.TrimSpace(typed), " ", "_")))
	})
	if zone, ok := findZone(typed); ok && !slices.Contains(zones, zone) {
		zones = slices.Insert(zones, 0, zone)
	}
	return zones
}
