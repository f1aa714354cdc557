# Helpers shared by the build scripts. Source it from bash.

repo=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# cache holds what is slow to make and safe to delete: sysroots, images, tools.
# shellcheck disable=SC2034
cache=${XDG_CACHE_HOME:-$HOME/.cache}/puzzle-kiosk-build

die() {
	echo "${0##*/}: $*" >&2
	exit 1
}

as_root() {
	if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

# package_depends prints the Depends line of the Debian package.
package_depends() {
	sed -n 's/^Depends: //p' "$repo/systemd/debian/control"
}

# debian_mirror prints $DEBIAN_MIRROR, or the Debian mirror that apt uses here.
# On Ubuntu there is none, and mmdebstrap falls back on its own default.
debian_mirror() {
	if [ -n "${DEBIAN_MIRROR:-}" ]; then
		echo "$DEBIAN_MIRROR"
	else
		# shellcheck disable=SC2016
		apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p
	fi
}

# triplet prints the GNU name of a Debian architecture.
triplet() {
	case $1 in
	amd64) echo x86_64-linux-gnu ;;
	arm64) echo aarch64-linux-gnu ;;
	armhf) echo arm-linux-gnueabihf ;;
	*) die "no such architecture: '$1' (choose arm64, armhf or amd64)" ;;
	esac
}

# enable_emulation lets this machine run ARM programs. Containers have no service that teaches the kernel to.
enable_emulation() {
	local binfmt=/proc/sys/fs/binfmt_misc name
	[ "$(uname -m)" != aarch64 ] || return 0
	# Another build may get there first.
	[ -e $binfmt/register ] || as_root mount -t binfmt_misc binfmt_misc $binfmt || [ -e $binfmt/register ]
	for name in qemu-aarch64 qemu-arm; do
		[ -e $binfmt/$name ] || as_root cp /usr/lib/binfmt.d/$name.conf $binfmt/register || [ -e $binfmt/$name ]
	done
}

# package_recommends prints the Recommends line of the Debian package.
package_recommends() {
	sed -n 's/^Recommends: //p' "$repo/systemd/debian/control"
}

# Usage: licences PACKAGE...
#
# Prints the licences that must go with some Go programs: the project's, the bundled files', Go's and each module's.
licences() {
	local name dir
	cat "$repo/LICENSE" <(echo) "$repo/assets/CREDITS.md" <(echo) "$repo/assets/fonts/OFL.txt"
	{
		echo "Go $(go -C "$repo" env GOROOT)"
		go -C "$repo" list -deps -f '{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}' "$@" | sort -u
	} | while read -r name dir; do
		printf '\n# %s\n\n' "$name"
		find -H "$dir" -maxdepth 1 -type f -iregex '.*/\(licen[cs]e\|copying\|notice\)[^/]*' | sort | xargs -r -d '\n' cat
	done
}
