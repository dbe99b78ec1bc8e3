#!/usr/bin/env bash
# Sourced. Clean Debian systems for the tests, made by debootstrap and run by systemd-nspawn.

# shellcheck disable=SC2034  # For the scripts that source this.
cache=${MAILCELL_TEST_CACHE:-/var/cache/mailcell-tests}
mirror=${MAILCELL_MIRROR:-http://deb.debian.org/debian}

say() { printf '== %4ds %s\n' "$SECONDS" "$*"; }
die() { printf '%s: %s\n' "${0##*/}" "$*" >&2; exit 1; }

((EUID == 0)) || die "containers need root"

# bootstrap SUITE ROOT [PACKAGE,...] does nothing if ROOT is there.
bootstrap() {
  local suite=$1 root=$2
  [[ -d $root ]] && return
  say "Bootstrapping Debian $suite in $root"
  rm -rf --one-file-system "$root.partial"
  mkdir -p "$root.partial/etc/dpkg/dpkg.cfg.d"
  echo force-unsafe-io >"$root.partial/etc/dpkg/dpkg.cfg.d/unsafe-io"
  unshare --mount debootstrap --variant=minbase ${3:+"--include=$3"} "$suite" "$root.partial" \
    "$mirror" >"$root.log" 2>&1 || die "debootstrap failed: $(tail "$root.log")"
  # A mirror that is a snapshot needs the same allowances as on this host.
  apt-config dump | grep -E '^Acquire::(Check-|https?::Proxy)' \
    >"$root.partial/etc/apt/apt.conf.d/50host" || true
  mv "$root.partial" "$root"
}

# nspawn ARGUMENT... works whether or not this host runs systemd, and with either kind of cgroups.
nspawn() {
  # shellcheck disable=SC2016  # The inner shell expands these.
  unshare --mount bash -ec '
    [[ -e /sys/fs/cgroup/cgroup.procs ]] || mount -t cgroup2 none /sys/fs/cgroup
    mkdir -p /run/systemd/nspawn && mount -t tmpfs none /run/systemd/nspawn
    group=/sys/fs/cgroup$(sed -n "s/^0:://p" /proc/self/cgroup)/mailcell-test-$$
    mkdir "$group"
    trap "find $group -depth -type d -delete" EXIT
    (
      echo "$BASHPID" >"$group/cgroup.procs"
      SYSTEMD_NSPAWN_UNIFIED_HIERARCHY=1 exec systemd-nspawn --quiet --register=no --keep-unit \
        --link-journal=no --timezone=off --console=pipe --setenv=DEBIAN_FRONTEND=noninteractive "$@"
    )' nspawn "$@"
}

# copy_source DIRECTORY copies the files that git does not ignore. Those that are unchanged keep
# their dates, so that a build there stays valid.
copy_source() {
  local file
  mkdir -p "$1"
  git -c safe.directory="$PWD" ls-files --cached --others --exclude-standard | sort >"$1/.files.new"
  touch "$1/.files"
  comm -23 "$1/.files" "$1/.files.new" | while read -r file; do rm -f "$1/$file"; done
  mv "$1/.files.new" "$1/.files"
  while read -r file; do
    [[ ! -e $file ]] || cmp -s "$file" "$1/$file" || cp --parents --preserve=mode "$file" "$1"
  done <"$1/.files"
}
