package securebrowser.gate.watch;

import static java.util.stream.Collectors.toSet;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import securebrowser.common.Messages.TrailPart;
import securebrowser.log.LogEntry;
import securebrowser.log.Sentences;

/**
 * What one session has done. Its entries are kept here, so that the trail is read only when it has
 * grown.
 */
final class Activity {
  private static final int MAX_ENTRIES = 400;
  private static final int MAX_SHOWN = 100;
  // The time of a file can lag behind the clock.
  private static final Duration OVERLAP = Duration.ofSeconds(3);

  /** How a line stands out. */
  enum Mark {
    NONE,
    WRITE,
    REFUSED,
    RUNNING
  }

  record Line(Optional<Instant> time, Mark mark, String text) {}

  final RunningSession session;
  private final Set<LogEntry> known = new LinkedHashSet<>();
  private Instant readAt;

  Activity(RunningSession session) {
    this.session = session;
    this.readAt = session.since();
  }

  /** {@code trail} gives the lines of a part of the audit trail, oldest first. */
  void update(Function<TrailPart, String[]> trail) {
    TrailPart part =
        new TrailPart(Long.parseLong(session.session()), readAt.minus(OVERLAP).toEpochMilli());
    readAt = Instant.now();
    Stream.of(trail.apply(part))
        .map(LogEntry::parse)
        // A session's number is a process id, which an earlier one may have had.
        .filter(entry -> entry.time().filter(session.since()::isAfter).isEmpty())
        .forEach(known::add);
    List.copyOf(known).subList(0, Math.max(0, known.size() - MAX_ENTRIES)).forEach(known::remove);
  }

  /**
   * The newest first. A write is listed as soon as it goes out. A call that has no end in the trail
   * is listed only while the session is {@code busy}, since a gate that died records none.
   */
  List<Line> lines(boolean busy) {
    List<LogEntry> entries = new ArrayList<>(known);
    Set<String> ended =
        entries.stream().filter(LogEntry::closes).map(LogEntry::subject).collect(toSet());
    Collections.reverse(entries);
    Optional<Line> running =
        entries.stream()
            .filter(entry -> !entry.isRequest() && (entry.opens() || entry.closes()))
            .findFirst()
            .filter(last -> busy && last.opens())
            .map(call -> new Line(call.time(), Mark.RUNNING, Sentences.running(call)));
    Stream<Line> past =
        entries.stream()
            .filter(
                entry -> !entry.opens() || (entry.isWrite() && !ended.contains(entry.subject())))
            .sorted(
                Comparator.comparing((LogEntry entry) -> entry.start().orElse(Instant.MIN))
                    .reversed())
            .map(entry -> new Line(entry.start(), markOf(entry), Sentences.withinSession(entry)));
    return Stream.concat(running.stream(), past).limit(MAX_SHOWN).toList();
  }

  private static Mark markOf(LogEntry entry) {
    if (entry.isRefusal()) {
      return Mark.REFUSED;
    }
    return entry.isWrite() ? Mark.WRITE : Mark.NONE;
  }
}
