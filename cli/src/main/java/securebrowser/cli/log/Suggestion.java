package securebrowser.cli.log;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import securebrowser.common.Origin;
import securebrowser.config.Rule;
import securebrowser.log.LogEntry;
import securebrowser.rules.RuleText;

/**
 * A rule that would cover some of the log's writes.
 *
 * @param sensitive the change of access that they make, worded to follow the word "it"
 */
record Suggestion(String rule, long sent, long refused, Optional<String> sensitive) {
  /** The writes that one rule covers, without its first word. */
  private record Kind(String method, String origin, String path, List<String> conditions) {
    String text() {
      return (method + " " + origin + path + " " + String.join(" ", conditions)).strip();
    }

    boolean isWide() {
      return method.equals("DELETE")
          || RuleText.isOpenEnded(path)
          || conditions.stream().anyMatch(it -> RuleText.isOpenEnded(it.split("=", 2)[1]));
    }
  }

  /**
   * The most frequent first, but none before a narrower one that it would hide. {@code changeOf}
   * tells of a change of access in an entry that was not marked.
   */
  static List<Suggestion> from(
      List<LogEntry> writes, Origin home, Function<LogEntry, Optional<String>> changeOf) {
    Map<Kind, List<LogEntry>> kinds = new LinkedHashMap<>();
    for (LogEntry write : writes) {
      String origin = write.text("origin").equals(home.toString()) ? "" : write.text("origin");
      for (String method :
          (write.text("method") + " " + write.text("overrides")).strip().split(" ", -1)) {
        if (Rule.METHODS.contains(method) && origin.matches("[\\w.:/\\[\\]-]*")) {
          Kind kind =
              new Kind(
                  method,
                  origin,
                  RuleText.withoutIds(write.text("path")),
                  RuleText.conditionsIn(write.text("route")));
          kinds.computeIfAbsent(kind, key -> new ArrayList<>()).add(write);
        }
      }
    }
    Set<Kind> hiding = hidingAmong(kinds.keySet());
    return kinds.entrySet().stream()
        .sorted(
            Comparator.<Map.Entry<Kind, List<LogEntry>>>comparingInt(
                    it ->
                        hiding.contains(it.getKey())
                            ? -it.getKey().conditions().size()
                            : Integer.MIN_VALUE)
                .thenComparingInt(it -> -it.getValue().size())
                .thenComparing(it -> it.getKey().text()))
        .map(it -> of(it.getKey(), it.getValue(), hiding.contains(it.getKey()), changeOf))
        .toList();
  }

  /**
   * Only what the site accepted is proposed as allowed: never a change of access, a DELETE, a path
   * with an open start or end, or a rule that covers others.
   */
  private static Suggestion of(
      Kind kind,
      List<LogEntry> writes,
      boolean hides,
      Function<LogEntry, Optional<String>> changeOf) {
    long sent = writes.stream().filter(it -> !it.isRefusal()).count();
    boolean usual = writes.stream().allMatch(it -> it.text("outcome").equals("sent"));
    boolean accepted = writes.stream().anyMatch(it -> it.text("status").matches("[123]\\d\\d"));
    Optional<String> change =
        writes.stream()
            .flatMap(it -> it.fact("sensitive").stream())
            .findFirst()
            .or(() -> changeOf.apply(writes.get(0)));
    boolean safe = usual && accepted && !kind.isWide() && !hides && change.isEmpty();
    return new Suggestion(
        (safe ? "allow " : "ask ") + kind.text(), sent, writes.size() - sent, change);
  }

  /** The kinds whose rule would also match another kind, which has the same conditions and more. */
  private static Set<Kind> hidingAmong(Set<Kind> kinds) {
    Set<Kind> parts = new HashSet<>();
    for (Kind kind : kinds) {
      List<List<String>> subsets = new ArrayList<>(List.of(List.of()));
      for (String condition : kind.conditions()) {
        for (List<String> some : List.copyOf(subsets)) {
          subsets.add(Stream.concat(some.stream(), Stream.of(condition)).toList());
        }
      }
      subsets.stream()
          .filter(some -> some.size() < kind.conditions().size())
          .map(some -> new Kind(kind.method(), kind.origin(), kind.path(), some))
          .filter(kinds::contains)
          .forEach(parts::add);
    }
    return parts;
  }
}
