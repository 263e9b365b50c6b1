#!/bin/bash
# Installs on a throwaway system, and measures the gate beside the stock server and agent-browser.
# An argument selects measures by their method's name, as in: benchmark.sh firstPage+twelveSessions
# shellcheck source=setup/lib.sh
. "$(dirname "$0")/lib.sh"
require_root
cd "$TREE"
mvn -B -q package -Dtest="*Benchmark${1:+#$1}" -Dsurefire.failIfNoSpecifiedTests=false
