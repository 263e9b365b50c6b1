#!/bin/bash
# Installs on a throwaway system, and measures the gate beside the stock server and agent-browser.
# An argument selects measures by their method's name, as in: benchmark.sh firstPage+twelveSessions
# The soak takes half an hour, and runs only when it is named: benchmark.sh soak
# shellcheck source=setup/lib.sh
. "$(dirname "$0")/lib.sh"
require_root
cd "$TREE"
tests="*Benchmark${1:+#$1}"
[[ ${1:-} != soak ]] || tests=Soak
# One at a time, so that no measure shares the processors or counts the processes of another.
mvn -B -q package -Dtest="$tests" -Dsurefire.failIfNoSpecifiedTests=false -Djunit.jupiter.execution.parallel.enabled=false
