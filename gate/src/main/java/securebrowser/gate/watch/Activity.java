package securebrowser.gate.watch;

import static java.util.stream.Collectors.toSet;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import securebrowser.log.LogEntry;
import securebrowser.log.Sentences;

/**
 * What each running session has done. Entries are kept here, since a busy session pushes the others
 * out of the trail's end.
 */
final class Activity {
  private static final int MAX_ENTRIES = 400;
  private static final int MAX_SHOWN = 100;

  /** How a line stands out. */
  enum Mark {
    NONE,
    WRITE,
    REFUSED
  }

  record Line(Optional<Instant> time, Mark mark, String text) {}

  private final Map<String, Set<LogEntry>> bySession = new HashMap<>();

  /** {@code tail} is the end of the audit trail, oldest first. */
  void learn(List<LogEntry> tail, List<RunningSession> sessions) {
    bySession.keySet().retainAll(sessions.stream().map(RunningSession::session).toList());
    for (RunningSession running : sessions) {
      // A session's number is a process id, which an earlier one may have had.
      List<LogEntry> own =
          tail.stream()
              .filter(entry -> entry.text("session").equals(running.session()))
              .filter(entry -> entry.time().filter(running.since()::isAfter).isEmpty())
              .toList();
      Set<LogEntry> known =
          bySession.computeIfAbsent(running.session(), any -> new LinkedHashSet<>());
      known.addAll(own.subList(Math.max(0, own.size() - MAX_ENTRIES), own.size()));
      List.copyOf(known).subList(0, Math.max(0, known.size() - MAX_ENTRIES)).forEach(known::remove);
    }
  }

  /** The newest first. A call is listed once it has ended, and a write as soon as it goes out. */
  List<Line> of(String session) {
    List<LogEntry> entries = new ArrayList<>(bySession.getOrDefault(session, Set.of()));
    Set<String> ended =
        entries.stream().filter(LogEntry::closes).map(LogEntry::subject).collect(toSet());
    Collections.reverse(entries);
    return entries.stream()
        .filter(entry -> !entry.opens() || (entry.isWrite() && !ended.contains(entry.subject())))
        .sorted(
            Comparator.comparing((LogEntry entry) -> entry.start().orElse(Instant.MIN)).reversed())
        .limit(MAX_SHOWN)
        .map(entry -> new Line(entry.start(), markOf(entry), Sentences.withinSession(entry)))
        .toList();
  }

  private static Mark markOf(LogEntry entry) {
    if (entry.isRefusal()) {
      return Mark.REFUSED;
    }
    return entry.isWrite() ? Mark.WRITE : Mark.NONE;
  }
}
