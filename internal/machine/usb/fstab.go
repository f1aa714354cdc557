package usb

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"puzzlekiosk/internal/sysfile"
)

// inFstab reports whether the system means to mount a volume, even if it has not.
func inFstab(root fs.FS, volume string) bool {
	record := readUdev(root, volume)
	names := []string{
		"/dev/" + path.Base(volume),
		"UUID=" + record.values["ID_FS_UUID"], "LABEL=" + unescape(record.values["ID_FS_LABEL_ENC"]),
		"PARTUUID=" + record.values["ID_PART_ENTRY_UUID"], "PARTLABEL=" + unescape(record.values["ID_PART_ENTRY_NAME"]),
	}
	for _, link := range record.links {
		names = append(names, "/dev/"+link)
	}
	plain := strings.NewReplacer(`"`, "", `\040`, " ")
	for line := range strings.Lines(sysfile.Text(root, "etc/fstab")) {
		fields := strings.Fields(line)
		if len(fields) > 0 && slices.ContainsFunc(names, func(name string) bool { return strings.EqualFold(name, plain.Replace(fields[0])) }) {
			return true
		}
	}
	return false
}
