# shellcheck shell=sh
# The quick way of bin/secure-browser. It exits with the command's status if a resident process has run the command.
# It starts no process of its own, except dd for a long answer.

# No process of the caller's may answer for the guard, or hold up a logout, a diagnosis or a server.
case ${1:-} in
  hook | logout | status | mcp | serve | session-server | ssh-entry) return ;;
esac

# Prints the answer on descriptor 8 and exits, or returns if the command was not taken. PipeSlot.java describes the lines.
print_answer() {
  lost=''
  while read -r kind number rest; do
    case "$kind $number" in
      "taken "[12]) lost=$rest lost_to=$number ;;
      "line "[12]) IFS= read -r text && printf '%s\n' "$text" >&"$number" ;;
      # 141 says that our reader has had enough.
      "bytes "[12]) command -p dd bs="$rest" count=1 iflag=fullblock status=none >&"$number" || [ $? = 141 ] || break ;;
      "exit "*) exit "$number" ;;
      *) break ;;
    esac
  done <&8
  [ -n "$lost" ] || return 0
  printf '%s\n' "$lost" >&"$lost_to"
  exit 1
}

# ask_resident DIRECTORY NUMBER_OF_WORDS claims a free pair of its pipes. The resident reads the words in /proc.
# shellcheck disable=SC3067 # Every /bin/sh on Linux has -O.
ask_resident() {
  [ -O "$1" ] || return 0
  for request in "$1"*.request; do
    # A pipe that is opened both ways never waits. We keep only the reading end of the answer, to see the resident die.
    # shellcheck disable=SC2094
    if { true >"${request%.*}.claim" && command exec 7<>"$request" 8<>"${request%.*}.answer" 8<"${request%.*}.answer"; } 2>/dev/null; then
      [ -p /dev/fd/7 ] && [ -O /dev/fd/8 ] && echo "$$ $2" >&7 && print_answer
      exec 7>&- 8<&-
      return
    fi
  done
}

while read -r field uid _ && [ "$field" != Uid: ]; do :; done </proc/self/status
set -C # So that only one command can create a claim.
for resident in "${XDG_RUNTIME_DIR:-/nonexistent}/sb-$uid-pipes"/*/ "/tmp/sb-$uid-pipes"/*/; do
  ask_resident "$resident" $#
done
set +C
