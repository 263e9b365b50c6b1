package securebrowser.cli.log;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import securebrowser.common.Origin;
import securebrowser.settings.Rule;
import securebrowser.trail.Entry;

/** A rule that would cover some of the log's writes. */
record Suggestion(String rule, long sent, long refused) {
  // A number, a UUID or hash, a long mixed token, or what the log has masked.
  private static final Pattern ID =
      Pattern.compile(
          "\\d+|(?=.*\\d)[\\p{XDigit}-]{7,}|(?=(.*\\d){3})(?=.*[A-Za-z])[\\w=-]{12,}|.*\\[masked: .*");
  private static final int MAX_SEGMENT = 100;

  /**
   * The most frequent first. The paths are the agent's choice, so none becomes a wildcard but by
   * being an id.
   */
  static List<Suggestion> from(List<Entry> writes, Origin home) {
    Map<String, List<Entry>> kinds = new TreeMap<>();
    for (Entry write : writes) {
      String origin = write.text("origin").equals(home.toString()) ? "" : write.text("origin");
      for (String method :
          (write.text("method") + " " + write.text("overrides")).strip().split(" ", -1)) {
        if (Rule.METHODS.contains(method) && origin.matches("[\\w.:/\\[\\]-]*")) {
          kinds
              .computeIfAbsent(
                  method + " " + origin + generalised(write.text("path")), key -> new ArrayList<>())
              .add(write);
        }
      }
    }
    return kinds.entrySet().stream()
        .map(kind -> of(kind.getKey(), kind.getValue()))
        .sorted(Comparator.comparingLong(it -> -(it.sent + it.refused)))
        .toList();
  }

  /**
   * Only what the site accepted is proposed as allowed: never a DELETE, nor a path with an open
   * start or end.
   */
  private static Suggestion of(String request, List<Entry> writes) {
    long sent = writes.stream().filter(it -> it.text("outcome").matches("sent|approved")).count();
    boolean usual = writes.stream().allMatch(it -> it.text("outcome").equals("sent"));
    boolean accepted = writes.stream().anyMatch(it -> it.text("status").matches("[123]\\d\\d"));
    boolean wide = request.matches("DELETE .*|\\w+ (\\w+://[^/]*)?/\\*.*|.*\\*/?");
    String effect = usual && accepted && !wide ? "allow " : "ask ";
    return new Suggestion(effect + request, sent, writes.size() - sent);
  }

  private static String generalised(String path) {
    return Stream.of(path.split("/", -1))
        .map(
            segment ->
                segment.length() > MAX_SEGMENT
                        || segment.contains("...")
                        || ID.matcher(segment).matches()
                    ? "*"
                    : segment.replace("*", "%2A").replace(" ", "%20"))
        .collect(joining("/"));
  }
}
