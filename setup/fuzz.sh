#!/bin/bash
# fuzz.sh [SECONDS] runs Jazzer on the gate's input. Findings are written to gate/target/fuzz.
# shellcheck source=setup/lib.sh
. "$(dirname "$0")/lib.sh"
cd "$TREE"
mvn -B -q -DskipTests package
mkdir -p gate/target/fuzz/corpus
mvn -B -q -N org.apache.maven.plugins:maven-dependency-plugin:3.11.0:copy -DoutputDirectory=gate/target/fuzz -Dartifact=com.code-intelligence:jazzer:0.30.0
mvn -B -q -N org.apache.maven.plugins:maven-dependency-plugin:3.11.0:copy -DoutputDirectory=gate/target/fuzz -Dartifact=com.code-intelligence:jazzer-api:0.30.0
cd gate/target/fuzz
echo '{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"secure_act","arguments":{"action":"type","text":"http://a/%41"}}}' >corpus/call
java -cp "$PWD/*:../test-classes:$TREE/setup/dist/target/lib/*" com.code_intelligence.jazzer.Jazzer \
  --target_class=securebrowser.gate.GateInputFuzzer --instrumentation_includes='securebrowser.**' -max_total_time="${1:-60}" corpus
