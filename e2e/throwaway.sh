#!/bin/bash
# throwaway.sh [ID] holds a throwaway copy of this system until standard input ends. It prints a process id; enter with
# nsenter -m -p -t ID. Every write lands in memory, and every process inside ends with it. Given the id of an idle
# throwaway system, it begins with that one's files.
set -euo pipefail
if [[ ${1:-} != inside ]]; then
  exec unshare --mount --pid --fork --kill-child "$0" inside "$@"
fi

read -r outer _ </proc/self/stat
tree=$(realpath "$(dirname "$0")/..")
layers=/dev/shm
mount -t tmpfs tmpfs "$layers"
[[ -z ${2:-} ]] || cp -axT "/proc/$2/root$layers" "$layers"
mount -t proc proc /proc

overlay() { # DIRECTORY MOUNT-POINT
  mkdir -p "$layers/.$1"/{upper,work} "$2"
  chmod --reference="/$1" "$layers/.$1/upper"
  mount -t overlay overlay -o "lowerdir=/$1,upperdir=$layers/.$1/upper,workdir=$layers/.$1/work" "$2"
}
for directory in etc opt srv var usr root run; do overlay "$directory" "/$directory"; done

# The host's own use of the product fills these two at any time, so they show only what the tests run.
for directory in home tmp; do
  overlay "$directory" "$layers/.$directory/host"
  mkdir -p "$layers/.$directory/own"
  chmod --reference="/$directory" "$layers/.$directory/own"
  mount --bind "$layers/.$directory/own" "/$directory"
  for kept in "$tree" "${SECURE_BROWSER_NPM_TOOLS:-}" "$(dirname "${SECURE_BROWSER_VAULT:-}")"; do
    [[ $kept == "/$directory"/* ]] || continue
    mkdir -p "$kept"
    mount --bind "$layers/.$directory/host${kept#"/$directory"}" "$kept"
  done
done
echo "$outer"
# As process 1, this shell also reaps the orphans.
cat >/dev/null
