package doctor

import (
	"errors"

	"puzzlekiosk/internal/machine/wifi"
)

// hotspot never fails, since an exhibit needs none.
func hotspot(radio wifi.Radio, err error, country string) Finding {
	switch {
	case errors.Is(err, wifi.ErrNoManager):
		return note("%v; 'sudo apt install network-manager wpasupplicant dnsmasq-base iw nftables' adds all that it needs", err)
	case err != nil:
		return note("%v", err)
	case country == "":
		return ok("%s can make one; staff are asked for the country first", radio.Interface)
	}
	return ok("%s can make one, by the rules of %s", radio.Interface, country)
}
