package securebrowser.e2e.bench;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Measured values by name. A name that ends in ": ours" is compared with its ": stock". */
final class Samples {
  private final Map<String, List<Double>> samples = new LinkedHashMap<>();

  static double millis(Runnable work) {
    long start = System.nanoTime();
    work.run();
    return (System.nanoTime() - start) / 1e6;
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
        (name, value) -> {
          Double base = medians.get(name.replaceFirst(": ours$", ": stock"));
          System.out.printf(
              "%-62s %10.1f %s%n",
              name,
              value,
              name.endsWith(": ours") && base != null ? "%.3fx".formatted(value / base) : "");
        });
  }
}
