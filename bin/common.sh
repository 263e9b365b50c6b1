# shellcheck shell=sh disable=SC2034,SC2154
# What the launchers share. The installer rewrites the lines that set these two, in every launcher.
# "install" holds the settings and the entry points. "code" holds one version's programs, which an
# upgrade leaves alone, so that a running session starts its children from its own version.
# The entry points find the newest through the link "current".
install=/opt/secure-browser
code=/opt/secure-browser
whole=''
while read -r entry; do
  case $entry in JAVA=*) whole=1 ;; esac # The installer writes it last.
done <"$install/install.env"
if [ -z "$whole" ]; then
  echo "secure-browser: $install/install.env is damaged; restore it, or remove it and install again" >&2
  exit 1
fi
# shellcheck source=/dev/null
. "$install/install.env"
[ -x "$JAVA" ] || JAVA=/usr/bin/java

# Each user's class path holds only its own code.
keeper_jars="keeper"
signin_jars="signin config pages relay viewer playwright driver gson opentest4j guava"
gate_jars="gate config pages relay rules mcp viewer log graphql-java jnr-posix jnr-ffi jnr-constants jffi jnr-x86asm jnr-a64asm asm asm-commons asm-analysis asm-tree asm-util"
admin_jars="admin console config picocli"
cli_jars="../secure-browser admin console config rules mcp log picocli graphql-java jackson-dataformat-toml"

# class_path JARS sets "path".
class_path() {
  path=
  for jar in $1 common jackson-core jackson-databind jackson-annotations jackson-datatype-jdk8; do
    path=${path:+$path:}$code/lib/$jar.jar
  done
}

# Quick to start and small, so only hot code is compiled. Nothing but our own output reaches stdout, and nobody can attach.
# A class-data archive that does not fit this JDK is ignored.
jvm_flags="-XX:+UseSerialGC -XX:ParallelGCThreads=1 -XX:TieredStopAtLevel=1 -XX:CompileThresholdScaling=10
  -Xms8m -XX:NewSize=4m -Xmx1g -Xshare:auto -Xlog:disable
  -XX:+UnlockDiagnosticVMOptions -XX:ArchiveRelocationMode=0 -XX:+DisplayVMOutputToStderr
  -XX:-UsePerfData -XX:+DisableAttachMechanism -XX:+SuppressFatalErrorMessage
  -XX:MinHeapFreeRatio=20 -XX:MaxHeapFreeRatio=40 -Dfile.encoding=UTF-8
  -Dsecurebrowser.install=$install -Dsecurebrowser.code=$code"
# A JVM that outlives an update of its JDK could not start a process through the new JDK's helper.
lasting_flags=-Djdk.lang.Process.launchMechanism=FORK

# Keeps nothing of the caller's directory, umask or search path.
start_afresh() {
  cd / || exit
  umask 077
  # sudo passes these on from a caller, and they would end a process before it has cleaned up.
  trap '' USR1 ALRM
  # shellcheck disable=SC3045 # Every /bin/sh on Linux has it.
  ulimit -c 0
  PATH=/usr/local/bin:/usr/bin:/bin
}

# exec_java NAME JARS HOME ARGUMENT... replaces this shell, with a new environment.
# "prefix" holds further variables, and then any program to run Java through.
exec_java() {
  archive=$code/cache/$1.jsa home=$3
  class_path "$2"
  shift 3
  # shellcheck disable=SC2086 # The flags and the prefix are lists of words.
  exec /usr/bin/env -i PATH="$PATH" LANG=C.UTF-8 HOME="$home" $prefix "$JAVA" $jvm_flags \
    -XX:SharedArchiveFile="$archive" -cp "$path" "$@"
}
prefix=

# Where sessions meet their gates. The secrets user writes there, and the gate user reads.
gates=$AGENT_HOME-gates
keeper_flags="$lasting_flags -Dsecurebrowser.gates=$gates -Dsecurebrowser.home=$AGENT_HOME -Dsecurebrowser.login-user=$LOGIN_USER -Dsecurebrowser.gate-user=$GATE_USER"

# exec_keeper login|gate|person ARGUMENT...
exec_keeper() {
  # shellcheck disable=SC2086 # The flags are a list of words.
  exec_java keeper "$keeper_jars" "$AGENT_HOME" $keeper_flags -Dsecurebrowser.caller="${SUDO_USER:-root}" \
    securebrowser.keeper.KeeperMain "$@"
}

# exec_driver SCRIPT, for in_scratch. Node would keep 20 MB more for young objects, in every session.
exec_driver() {
  exec env -i PATH=/usr/bin:/bin LANG=C.UTF-8 HOME="$scratch" TMPDIR="$scratch" PLAYWRIGHT_BROWSERS_PATH="$scratch" \
    NODE_COMPILE_CACHE="$code/cache/node" setsid "$code/driver/node" --disable-sigusr1 --max-semi-space-size=2 "$code/server/$1"
}

# in_scratch COMMAND... runs a program that starts a browser, in a private directory named "scratch".
# This shell stays to clean up, since a parent of another user may send only SIGTERM, through sudo,
# and a hung Node or Chromium would never exit.
in_scratch() {
  scratch='' deputy='' child=''
  trap '[ -z "$scratch" ] || end_scratch' EXIT
  trap exit TERM HUP INT
  scratch=$(mktemp -d /tmp/secure-browser.XXXXXXXXXX) && cd "$scratch" || exit
  trust_system_cas
  exec 3<&0
  deputy "$@" &
  deputy=$!
  # The parent must see the pipes close when the program ends.
  exec 3<&- </dev/null >/dev/null
  wait "$deputy"
  status=$? deputy=''
  return "$status"
}

# A second shell that cleans up, so that either can be killed or stopped.
deputy() {
  trap 'end_scratch; kill -s CONT 0' EXIT
  trap exit TERM
  "$@" <&3 3<&- &
  child=$!
  exec 3<&- >/dev/null
  echo "$child" >program.pid
  wait "$child"
}

# Chromium takes further CAs only from the NSS database in its home. This one is the system's list.
trust_system_cas() {
  for module in /usr/lib/*/pkcs11/p11-kit-trust.so /usr/lib*/pkcs11/p11-kit-trust.so; do
    if [ -f "$module" ]; then
      mkdir -p .pki/nssdb && printf 'library=%s\nname=System trust\n\n' "$module" >.pki/nssdb/pkcs11.txt
      return
    fi
  done
}

end_scratch() {
  trap '' TERM HUP INT
  # On a full disk, or with the directory gone, only the deputy knows the program.
  if [ -n "$deputy" ] && [ ! -s "$scratch/program.pid" ]; then
    kill "$deputy" && kill -s CONT "$deputy" && wait "$deputy"
    deputy=''
  fi
  # The program leads a process group, and so does Chromium, whose crash handlers name our directory.
  for leader in "$deputy" "${child:-$(cat program.pid)}" "$(cat browser.pid)" $(pgrep -U "$(id -u)" -f "=$scratch/"); do
    [ -z "$leader" ] || kill -s KILL -- "-$leader" || kill -s KILL "$leader"
  done
  # A dying Chromium can still create a file.
  cd / && { rm -rf "$scratch" || { sleep 0.3 && rm -rf "$scratch"; }; }
} 2>/dev/null
