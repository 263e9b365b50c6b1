package securebrowser.e2e.bench;

import java.util.List;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import securebrowser.e2e.rig.Machine;

/**
 * What the processes of a throwaway system use. It counts those that have left their parent too,
 * such as Chromium's crash handlers.
 */
record Usage(List<Row> rows) {
  // In stat, the four times follow the name, which can hold spaces.
  private static final String SCRIPT =
      """
      for p in /proc/[0-9]*; do
        [ $p != /proc/$$ ] && read -r stat <$p/stat || continue
        set -- ${stat##*) }
        name=${stat#*(} pss=0
        while read -r key size _; do [ $key != Pss: ] || pss=$size; done <$p/smaps_rollup
        echo ${p#/proc/} $pss $((${12} + ${13} + ${14} + ${15})) "${name%)*}"
      done 2>/dev/null; true""";
  private static final int MILLIS_PER_TICK = 10;

  /** A process. Its time includes that of the children which it has waited for. */
  record Row(long pid, double megabytes, double cpuMillis, String name) {
    String kind() {
      return name.startsWith("chrom")
          ? "Chromium"
          : switch (name) {
            case "java" -> "Java";
            case "node", "MainThread", "node-MainThread" -> "Node";
            default -> "other";
          };
    }
  }

  static Usage of(Machine machine) {
    return new Usage(
        machine
            .root(SCRIPT)
            .ok()
            .lines()
            .map(line -> line.split(" ", 4))
            .map(
                word ->
                    new Row(
                        Long.parseLong(word[0]),
                        Double.parseDouble(word[1]) / 1024,
                        Double.parseDouble(word[2]) * MILLIS_PER_TICK,
                        word[3]))
            .toList());
  }

  /** Whether no process but the one that asks wants a processor, five times in a row. */
  static boolean isAtRest(Machine machine) {
    String script =
        "for i in 1 2 3 4 5; do sleep 0.02; [[ $(ps -eLo stat=) != *R*R* ]] || exit; done";
    return machine.root(script).status() == 0;
  }

  /** The processes that have started since {@code earlier}. */
  Usage since(Usage earlier) {
    Set<Long> old = earlier.rows.stream().map(Row::pid).collect(Collectors.toSet());
    return new Usage(rows.stream().filter(row -> !old.contains(row.pid())).toList());
  }

  Usage only(String kind) {
    return new Usage(rows.stream().filter(row -> row.kind().equals(kind)).toList());
  }

  /** Their summed proportional set size. */
  double megabytes() {
    return sum(Row::megabytes);
  }

  double sum(ToDoubleFunction<Row> measure) {
    return rows.stream().mapToDouble(measure).sum();
  }
}
