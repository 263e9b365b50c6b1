# shellcheck shell=sh disable=SC3067 # Every /bin/sh on Linux has -O.
# The quick way of bin/secure-browser. It exits with the command's status if a resident process has run the command.
# It starts no process of its own, except dd for a long answer.

# No process of the caller's may answer for the guard, or hold up a logout, a diagnosis or a server.
case ${1:-} in
  hook | logout | status | mcp | serve | session-server | ssh-entry) return ;;
esac
# We need these two descriptors, and the caller may have put a command's file on one.
if [ -L /proc/self/fd/7 ] || [ -L /proc/self/fd/8 ]; then
  return
fi

# Prints the answer on descriptor 8 and exits, or returns if the command was not taken. PipeSlot.java describes the lines.
print_answer() {
  read -r kind lost_to lost && [ "$kind" = taken ] || return 0
  # From here on the command runs, and the caller gets its status even if nobody reads the output.
  trap '' PIPE
  [ -L /proc/self/fd/2 ] || exec 2>/dev/null
  if ! { read -r kind status && [ "$kind" = status ]; }; then
    [ "$lost_to" = 1 ] || exec >&2
    printf '%s\n' "$lost"
    exit 1
  fi
  while read -r kind number length; do
    case "$kind $number" in
      "line "[12])
        IFS= read -r text || break
        quietly printf '%s\n' "$text" >&"$number"
        ;;
      "bytes "[12]) quietly command -p dd bs="$length" count=1 iflag=fullblock status=none >&"$number" ;;
      "end ") exit "$status" ;;
      *) break ;;
    esac || write_failed "$number"
  done
  fail_after_running "its output broke off, because the background process ended"
} <&8

quietly() {
  "$@" 2>/dev/null
}

# write_failed DESCRIPTOR. Standard error holds only notes, and a pipe's reader may have had enough.
write_failed() {
  [ "$1" = 1 ] || return 0
  if [ -p /proc/self/fd/1 ] || [ -S /proc/self/fd/1 ]; then
    exit "$status"
  fi
  fail_after_running "its output could not be written; check where it goes, and the free disk space"
}

fail_after_running() {
  echo "secure-browser: the command ended with status $status, but $1" >&2
  exit $((status == 0 ? 1 : status))
}

# ask_resident PREFIX NUMBER_OF_WORDS claims a free pair of its pipes. The resident reads the words in /proc.
ask_resident() {
  for request in "$1".*.request; do
    slot=${request%.*}
    if ! is_pipe "$request" || ! is_pipe "$slot.answer"; then
      continue
    fi
    # A pipe that is opened both ways never waits. We keep only the reading end of the answer, to see the resident die.
    # shellcheck disable=SC2094
    if { true >"$slot.claim" && command exec 7<>"$request" 8<>"$slot.answer" 8<"$slot.answer"; } 2>/dev/null; then
      [ -p /proc/self/fd/7 ] && [ -O /proc/self/fd/8 ] && echo "$$ $2" >&7 && print_answer
      exec 7>&- 8<&-
      return
    fi
  done
}

is_pipe() {
  [ -p "$1" ] && [ ! -L "$1" ]
}

# An agent's sandbox can usually write in /tmp.
may_hold_pipes() {
  case $1/ in /tmp/* | [!/]* | /) return 1 ;; esac
  [ -d "$1" ] && [ -O "$1" ]
}

# PipeDirectory.java makes the same choice.
if may_hold_pipes "${XDG_RUNTIME_DIR:-}"; then
  pipes=$XDG_RUNTIME_DIR/secure-browser-pipes
elif may_hold_pipes "${HOME:-}" && { read -r host </proc/sys/kernel/hostname; } 2>/dev/null; then
  pipes=$HOME/.local/state/secure-browser/pipes-$host
else
  return 0
fi
if [ -O "$pipes" ] && [ ! -L "$pipes" ]; then
  set -C # So that only one command can create a claim.
  for lock in "$pipes"/*.lock; do
    ask_resident "${lock%.lock}" $#
  done
  set +C
fi
