#!/bin/bash
# Holds a throwaway copy of this system until standard input ends. It prints a process id; enter with
# nsenter -m -p -t ID. Every write lands in memory, and every process inside ends with it.
set -euo pipefail
if [[ ${1:-} != inside ]]; then
  exec unshare --mount --pid --fork --kill-child "$0" inside
fi

read -r outer _ </proc/self/stat
mount -t proc proc /proc
layers=/dev/shm
mount -t tmpfs tmpfs "$layers"
for directory in etc opt srv home var usr root tmp run; do
  mkdir -p "$layers/.$directory"/{upper,work}
  chmod --reference="/$directory" "$layers/.$directory/upper"
  mount -t overlay overlay -o "lowerdir=/$directory,upperdir=$layers/.$directory/upper,workdir=$layers/.$directory/work" "/$directory"
done
echo "$outer"
# As process 1, this shell also reaps the orphans.
cat >/dev/null
