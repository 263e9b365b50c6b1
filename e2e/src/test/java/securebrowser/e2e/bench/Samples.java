package securebrowser.e2e.bench;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import securebrowser.e2e.rig.Machine;
import securebrowser.e2e.rig.Run;

/**
 * Measured values by name. A name that ends in ": ours" is compared with those that end otherwise.
 */
final class Samples {
  private final Map<String, List<Double>> samples = new LinkedHashMap<>();

  static double millis(Runnable work) {
    long start = System.nanoTime();
    work.run();
    return (System.nanoTime() - start) / 1e6;
  }

  /** The milliseconds of a caller's command, which must succeed and print {@code expected}. */
  static double inShell(Machine machine, String command, String expected) {
    Run run =
        machine.dev(
            "start=${EPOCHREALTIME/./}; { %s; } && echo $((${EPOCHREALTIME/./} - start)) >&2"
                .formatted(command));
    assertThat(run.ok()).contains(expected);
    return Double.parseDouble(run.err().lines().reduce((first, last) -> last).orElseThrow()) / 1000;
  }

  void add(String measure, Contender server, double value) {
    add(measure + (server.stock ? ": stock" : ": ours"), value);
  }

  void add(String name, double value) {
    samples.computeIfAbsent(name, key -> new ArrayList<>()).add(value);
  }

  void printMedians() {
    Map<String, Double> medians = new LinkedHashMap<>();
    samples.forEach(
        (name, values) ->
            medians.put(name, values.stream().sorted().toList().get(values.size() / 2)));
    medians.forEach(
        (name, value) -> System.out.printf("%-78s %10.1f%s%n", name, value, ratios(name, medians)));
  }

  private static String ratios(String name, Map<String, Double> medians) {
    String measure = name.substring(0, name.lastIndexOf(':') + 1);
    return medians.keySet().stream()
        .filter(peer -> name.endsWith(": ours") && peer.startsWith(measure) && !peer.equals(name))
        .map(
            peer ->
                "  %.3f of%s"
                    .formatted(
                        medians.get(name) / medians.get(peer), peer.substring(measure.length())))
        .collect(joining());
  }
}
