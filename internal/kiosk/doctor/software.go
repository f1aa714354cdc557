package doctor

import (
	"context"
	"embed"
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"golang.org/x/sys/unix"

	"puzzlekiosk/internal/machine"
	"puzzlekiosk/internal/picture/decoder"
)

//go:embed samples
var samples embed.FS

// libvips decodes real files, since HEIC's decoder is a separate package.
func libvips(ctx context.Context) Finding {
	dir, err := os.MkdirTemp("", "doctor")
	if err == nil {
		defer os.RemoveAll(dir)
		err = os.CopyFS(dir, samples)
	}
	if err != nil {
		return failed("Make room in "+os.TempDir()+".", "it cannot be tried: %v", err)
	}
	decoders := decoder.NewPool(1)
	defer decoders.Rest()
	for _, sample := range []struct{ file, format, remedy string }{
		{"black.jpg", "JPEG", "Run 'sudo apt install --reinstall libvips-tools'."},
		{"black.heic", "HEIC", "Run 'sudo apt install libheif-plugin-libde265', or on bookworm 'sudo apt install --reinstall libheif1'."},
	} {
		_, err := decoders.Decode(ctx, filepath.Join(dir, "samples", sample.file), 64)
		if refusal, ok := errors.AsType[*decoder.Refusal](err); ok {
			err = refusal.Reason.Err() // its remedy is for a curator's own file
		}
		if err != nil {
			return failed(sample.remedy, "a sample %s was not read: %v", sample.format, err)
		}
	}
	return ok("reads JPEG and HEIC")
}

// minFree is room for a few pictures, and for the system's own logs.
const minFree = 100e6

func storage(data, pictures string, status machine.Status) Finding {
	free := status.Free
	for _, dir := range []string{data, pictures} {
		err := unix.Access(dir, unix.R_OK|unix.W_OK|unix.X_OK)
		switch {
		case errors.Is(err, fs.ErrNotExist):
			return failed("Restart the machine, which makes the usual folders, or correct the path in the settings.", "there is no folder %s", dir)
		case errors.Is(err, fs.ErrPermission):
			return failed("Give it to the kiosk's user: 'sudo chown -R puzzle-kiosk: "+dir+"'.", "%s may not be written", dir)
		case err != nil:
			return failed("Restart the machine. If this stays, the card may be worn out: copy it to a new one.", "%s cannot be written: %v", dir, err)
		}
	}
	if free < minFree {
		return failed("Delete some pictures, or move to a larger card.", "only %d MB is free in %s", free/1e6, data)
	}
	if status.Volatile {
		return note("%s is in memory or under an overlay, so changes may be lost at power-off", data)
	}
	return ok("%.1f GB free in %s", float64(free)/1e9, data)
}

// A unit is what systemd says of the kiosk's service. It is empty where there is no systemd.
type unit map[string]string

func readUnit(ctx context.Context) unit {
	out, _ := exec.CommandContext(ctx, "systemctl", "show", "puzzle-kiosk.service",
		"--property=LoadState,ActiveState,SubState,UnitFileState,NRestarts,ProtectHome").Output()
	u := unit{}
	for _, line := range strings.Fields(string(out)) {
		name, value, _ := strings.Cut(line, "=")
		u[name] = value
	}
	return u
}

func (u unit) installed() bool { return u["LoadState"] != "" && u["LoadState"] != "not-found" }

func (u unit) service(pictures string) Finding {
	const readLog = "'journalctl -u puzzle-kiosk' says why"
	switch {
	case !u.installed():
		return note("not installed, so the kiosk does not start at boot")
	case u["LoadState"] == "masked":
		return failed("Run 'sudo systemctl unmask puzzle-kiosk'.", "it is masked")
	case u["UnitFileState"] != "enabled":
		return failed("Run 'sudo systemctl enable puzzle-kiosk'; beside a desktop, 'sudo systemctl set-default multi-user.target' too. Then restart.",
			"it does not start at boot")
	case u["ActiveState"] != "active":
		return failed("Run 'sudo systemctl start puzzle-kiosk'. If it stops again, "+readLog+".", "it is not running (%s)", u["SubState"])
	case u["ProtectHome"] == "yes" && (strings.HasPrefix(pictures, "/home/") || strings.HasPrefix(pictures, "/root/")):
		return failed("Move the pictures to /var/lib/puzzle-kiosk/pictures, and take 'pictures' out of the settings.", "its sandbox hides %s", pictures)
	case u["NRestarts"] != "0":
		return note("running, but restarts so far: %s; %s", u["NRestarts"], readLog)
	}
	return ok("running, and starts at boot")
}

func (u unit) helper(ping func() error) Finding {
	if !u.installed() {
		return note("not installed, so staff cannot use USB sticks, set the clock or switch off")
	}
	err := ping()
	switch {
	case errors.Is(err, fs.ErrPermission):
		return failed("Run 'sudo kiosk doctor'.", "these checks ran with your own settings and permissions, not the service's")
	case err != nil:
		return failed("Run 'sudo systemctl restart puzzle-kiosk-helper.socket'.", "it does not answer, so staff cannot use USB sticks, set the clock or switch off")
	}
	return ok("answers")
}
