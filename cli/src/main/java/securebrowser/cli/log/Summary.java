package securebrowser.cli.log;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.annotation.JsonNaming;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import securebrowser.common.Text;

/**
 * What {@code log --summary} prints. The text has the first of each list, and JSON has them all.
 */
@JsonNaming(PropertyNamingStrategies.SnakeCaseStrategy.class)
record Summary(
    String since,
    int sessions,
    long calls,
    List<SiteCounts> sites,
    List<Requests> sensitive,
    List<Requests> otherSites,
    List<String> changes,
    List<Requests> writes) {
  // With the six titles, that is a screen of 24 lines.
  private static final int MAX_ROWS = 18;
  private static final int MAX_WIDTH = 110;
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm", Locale.ROOT);

  @JsonNaming(PropertyNamingStrategies.SnakeCaseStrategy.class)
  record SiteCounts(String site, long calls, long sent, long notSent, long failedLogins) {
    SiteCounts plus(SiteCounts other) {
      return new SiteCounts(
          site,
          calls + other.calls,
          sent + other.sent,
          notSent + other.notSent,
          failedLogins + other.failedLogins);
    }

    String words() {
      return site
          + ": "
          + counted(calls, "call")
          + ", "
          + counted(sent, "write")
          + " sent"
          + (notSent > 0 ? ", " + notSent + " not sent" : "")
          + (failedLogins > 0 ? ", " + counted(failedLogins, "failed login") : "");
    }
  }

  /** The requests of one kind. Those that a person approved are not among the {@code sent}. */
  @JsonNaming(PropertyNamingStrategies.SnakeCaseStrategy.class)
  record Requests(String what, long sent, long approved, long notSent) {
    Requests plus(Requests other) {
      return new Requests(
          what, sent + other.sent, approved + other.approved, notSent + other.notSent);
    }

    String words() {
      return Stream.of(sent + " sent", approved + " approved", notSent + " not sent")
              .filter(part -> !part.startsWith("0 "))
              .collect(joining(", "))
          + "  "
          + what;
    }
  }

  String text(ZoneId zone) {
    return "Since %s: %s, %s."
            .formatted(
                TIME.format(Instant.parse(since).atZone(zone)),
                counted(sessions, "session"),
                counted(calls, "call"))
        + section("Sites", sites, SiteCounts::words)
        + section("Changes of access", sensitive, Requests::words)
        + section("To other sites", otherSites, Requests::words)
        + section("Your own changes", changes, change -> change)
        + section("Other writes", writes, Requests::words);
  }

  /** The most rows that each list may have. What one does not need goes to the others. */
  private int rowsPerList() {
    List<List<?>> lists = List.of(sites, sensitive, otherSites, changes, writes);
    return IntStream.rangeClosed(1, MAX_ROWS)
        .filter(
            most -> lists.stream().mapToInt(rows -> Math.min(rows.size(), most)).sum() <= MAX_ROWS)
        .max()
        .orElseThrow();
  }

  private <T> String section(String title, List<T> rows, Function<T, String> words) {
    int most = rowsPerList();
    String more =
        rows.size() > most ? " (%d of %d; --json has them all)".formatted(most, rows.size()) : "";
    return "\n"
        + title
        + more
        + (rows.isEmpty() ? ": none." : ":")
        + rows.stream()
            .limit(most)
            .map(row -> "\n  " + Text.oneLine(words.apply(row), MAX_WIDTH))
            .collect(joining());
  }

  private static String counted(long count, String noun) {
    return count + " " + noun + (count == 1 ? "" : "s");
  }
}
