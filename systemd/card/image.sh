# Reads a Raspberry Pi OS image with no mount and no root. Source it from bash, and set $image.
# shellcheck disable=SC2154

PATH=$PATH:/usr/sbin:/sbin
export MTOOLS_SKIP_CHECK=1

# partition_table prints each partition's type, first byte and size in bytes. It needs only the image's first sector.
partition_table() {
	sfdisk --json "$image" 2>/dev/null |
		jq -r '.partitiontable | select(.label == "dos") | .partitions[]? | "\(.type) \(.start * 512) \(.size * 512)"'
}

# Usage: partition_start NUMBER
partition_start() {
	partition_table | awk -v number="$1" 'NR == number { print $2 }'
}

# Usage: partition_end NUMBER
partition_end() {
	partition_table | awk -v number="$1" 'NR == number { printf "%.0f\n", $2 + $3 }'
}

# boot_partition prints mtools's name for it.
boot_partition() {
	echo "$image@@$(partition_start 1)"
}

# Usage: boot_has NAME
boot_has() {
	mdir -i "$(boot_partition)" "::$1" >/dev/null 2>&1
}

# Usage: boot_file NAME. It prints nothing if there is no such file, as do root_file and root_folder.
boot_file() {
	mtype -i "$(boot_partition)" "::$1" 2>/dev/null || true
}

# Usage: write_boot_file NAME TEXT
write_boot_file() {
	mcopy -o -i "$(boot_partition)" - "::$1" <<<"$2"
}

ask_root() {
	debugfs -R "$1" "$image?offset=$(partition_start 2)" 2>/dev/null || true
}

# Usage: root_file PATH
root_file() {
	ask_root "cat $1"
}

# Usage: root_folder PATH. It prints the names in it.
root_folder() {
	ask_root "ls -p $1" | awk -F/ '$2 > 0 && $6 != "." && $6 != ".." { print $6 }'
}

# Usage: installed_architecture PACKAGE. It prints nothing if the package is not installed.
installed_architecture() {
	root_file /var/lib/dpkg/status |
		awk -v package="$1" '
			$1 == "Package:" { wanted = $2 == package }
			$1 == "Status:" && $4 != "installed" { wanted = 0 }
			$1 == "Architecture:" && wanted { print $2 }'
}

image_suite() {
	root_file /usr/lib/os-release | sed -n 's/^VERSION_CODENAME=//p'
}
