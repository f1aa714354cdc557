package wifi

import (
	"io/fs"
	"os"
	"slices"
	"strings"

	"puzzlekiosk/internal/sysfile"
)

// Countries has the time zones of each country, by its ISO 3166 code. A radio must follow its country's rules.
type Countries map[string][]string

// ReadCountries reads the system's table.
func ReadCountries() Countries { return readCountries(os.DirFS("/")) }

func readCountries(root fs.FS) Countries {
	countries := Countries{}
	for line := range strings.Lines(sysfile.Text(root, "usr/share/zoneinfo/zone.tab")) {
		if fields := strings.Fields(line); len(fields) >= 3 && line[0] != '#' {
			countries[fields[0]] = append(countries[fields[0]], fields[2])
		}
	}
	return countries
}

// Has reports whether there is a country with a code.
func (c Countries) Has(code string) bool { return len(c[code]) > 0 }

// OfZone returns the code of the country that a time zone is in, or "" for one such as UTC.
func (c Countries) OfZone(zone string) string {
	for code, zones := range c {
		if slices.Contains(zones, zone) {
			return code
		}
	}
	return ""
}
