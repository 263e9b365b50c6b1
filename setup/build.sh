#!/bin/bash
# build.sh DIRECTORY builds a copy of the checkout there, as whoever runs it.
# shellcheck source=setup/lib.sh
. "$(dirname "$0")/lib.sh"
(($# == 1)) || wrong_call "build.sh DIRECTORY"
javac=$(find_java javac) || die "install a JDK, version 17 or later, first"
tar -C "$TREE" --exclude=target -cf - pom.xml lib keeper signin gate admin cli setup/dist e2e/pom.xml | tar -C "$1" --no-same-owner -xf -
cd "$1"
if ! JAVA_HOME=$(dirname "$(dirname "$(readlink -f "$javac")")") MAVEN_OPTS="${MAVEN_OPTS:-} -XX:TieredStopAtLevel=1" \
  mvn -B -q -Dmaven.test.skip -pl setup/dist -am package >build.log 2>&1; then
  tail -n 20 build.log >&2
  die "the build failed; check that Maven can reach its repository"
fi
