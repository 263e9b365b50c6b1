# shellcheck shell=sh disable=SC2034,SC2154
# What the launchers share. Each sets "install" first; the installer rewrites that line.
# shellcheck source=/dev/null
. "$install/install.env"
[ -x "$JAVA" ] || JAVA=/usr/bin/java

jar=$install/secure-browser.jar:$install/lib/jackson-core.jar
gate_path=$jar
login_path=$jar:$install/lib/playwright.jar:$install/lib/driver.jar:$install/lib/gson.jar:$install/lib/opentest4j.jar
cli_path=$jar:$install/lib/picocli.jar

# Quick to start and small. Nothing but our own output reaches stdout, and nobody can attach.
# A class-data archive that does not fit this JDK is ignored.
jvm_flags="-XX:+UseSerialGC -XX:ParallelGCThreads=1 -XX:TieredStopAtLevel=1 -Xms4m -Xmx1g -Xshare:auto -Xlog:disable
  -XX:+UnlockDiagnosticVMOptions -XX:ArchiveRelocationMode=0 -XX:+DisplayVMOutputToStderr
  -XX:-UsePerfData -XX:+DisableAttachMechanism -XX:+SuppressFatalErrorMessage
  -XX:MinHeapFreeRatio=20 -XX:MaxHeapFreeRatio=40 -Dfile.encoding=UTF-8
  -Dsecurebrowser.install=$install"

# as_secrets_user ARCHIVE CLASS_PATH CLASS ARGUMENT...
# Replaces this shell, keeping nothing of the caller's directory, umask or environment.
as_secrets_user() {
  archive=$1 path=$2
  shift 2
  cd / || exit
  umask 007
  # shellcheck disable=SC3045 # Every /bin/sh on Linux has it.
  ulimit -c 0
  # shellcheck disable=SC2086 # The flags and the prefix are lists of words.
  exec /usr/bin/env -i PATH=/usr/local/bin:/usr/bin:/bin LANG=C.UTF-8 HOME="$AGENT_HOME" \
    PLAYWRIGHT_DRIVER_DIR="$install/driver" NODE_COMPILE_CACHE="$install/cache/node" \
    $prefix "$JAVA" $jvm_flags \
    -XX:SharedArchiveFile="$install/cache/$archive.jsa" -Dsecurebrowser.caller="${SUDO_USER:-root}" \
    -cp "$path" "$@"
}

# The passwordless entry points leave the caller's terminal.
prefix="setsid --wait"
