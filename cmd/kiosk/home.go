package main

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/user"
	"path/filepath"
	"strconv"
	"syscall"

	"puzzlekiosk/internal/settings"
)

const serviceName = "puzzle-kiosk"

// home is where the settings and the data are: the installed service's paths, or an ordinary user's own.
type home struct {
	config, data string
	service      *user.User // nil for an ordinary user
}

func findHome() home {
	service, err := user.Lookup(serviceName)
	uid := strconv.Itoa(os.Geteuid())
	if err == nil && (uid == "0" || uid == service.Uid) {
		return home{"/etc/puzzle-kiosk/kiosk.toml", "/var/lib/puzzle-kiosk", service}
	}
	own, _ := os.UserHomeDir()
	return home{
		config: filepath.Join(cmp.Or(os.Getenv("XDG_CONFIG_HOME"), filepath.Join(own, ".config")), serviceName, "kiosk.toml"),
		data:   filepath.Join(cmp.Or(os.Getenv("XDG_DATA_HOME"), filepath.Join(own, ".local/share")), serviceName),
	}
}

// load reads the settings. Only a mistake on the command line is an error: one in a file must not stop the exhibit.
func (h home) load(line commandLine) (*settings.Store, error) {
	if line.config != "" {
		if _, err := os.Stat(line.config); errors.Is(err, fs.ErrNotExist) {
			return nil, fmt.Errorf("there is no settings file %s", line.config)
		}
	}
	store, err := settings.Open(cmp.Or(line.config, h.config), line.values, h.data)
	if err != nil {
		return nil, usageError{err}
	}
	return store, nil
}

// dropPrivileges makes root the service's user, so that it sees what the service would
// and leaves no file that the service cannot change.
func (h home) dropPrivileges() error {
	if h.service == nil || os.Geteuid() != 0 {
		return nil
	}
	uid, _ := strconv.Atoi(h.service.Uid)
	gid, _ := strconv.Atoi(h.service.Gid)
	var groups []int
	for _, name := range []string{"video", "render", "input", "audio", "gpio"} {
		if group, err := user.LookupGroup(name); err == nil {
			id, _ := strconv.Atoi(group.Gid)
			groups = append(groups, id)
		}
	}
	err := errors.Join(syscall.Setgroups(groups), syscall.Setgid(gid), syscall.Setuid(uid), os.Setenv("HOME", h.data))
	if err != nil {
		return fmt.Errorf("becoming the user %s: %w", serviceName, err)
	}
	return nil
}
