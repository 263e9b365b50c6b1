package securebrowser.cli.log;

import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import securebrowser.common.SiteName;
import securebrowser.log.LogEntry;

/** Which entries are wanted. */
record Selection(
    Optional<String> session, Optional<SiteName> site, Optional<Instant> since, boolean writes) {
  boolean matches(LogEntry entry) {
    return session.map(entry.text("session")::equals).orElse(true)
        && site.map(name -> entry.concerns(name.value())).orElse(true)
        && (!writes || entry.isWrite())
        && isRecent(entry);
  }

  /**
   * The newest {@code limit} of them, the oldest first. The entry that began a write is left out if
   * its end is known, and so is that of a call unless {@code withCalls}. Every line that is read
   * goes to {@code seen}.
   */
  List<LogEntry> newest(int limit, boolean withCalls, Consumer<List<String>> seen)
      throws IOException {
    List<LogEntry> found = new ArrayList<>();
    walk(limit, withCalls, seen, found::add);
    Collections.reverse(found);
    return found;
  }

  /** Gives the same entries to {@code found}, the newest first, and keeps none in memory. */
  void walk(int limit, boolean withCalls, Consumer<List<String>> seen, Consumer<LogEntry> found)
      throws IOException {
    int count = 0;
    Set<String> ended = new HashSet<>();
    try (Trail trail = Trail.history()) {
      // The clock may have been set back, so only a whole file that is too old ends the search.
      for (boolean recent = true; recent && count < limit; ) {
        Optional<List<String>> file = trail.nextFile();
        file.ifPresent(seen);
        recent = file.filter(List::isEmpty).isPresent();
        for (Iterator<String> lines = file.orElse(List.of()).iterator();
            lines.hasNext() && count < limit; ) {
          LogEntry entry = LogEntry.parse(lines.next());
          recent |= isRecent(entry);
          if (entry.closes()) {
            ended.add(entry.subject());
          }
          boolean superseded =
              entry.opens() && ended.remove(entry.subject()) && (entry.isWrite() || !withCalls);
          if (!superseded && matches(entry)) {
            found.accept(entry);
            count++;
          }
        }
      }
    }
  }

  private boolean isRecent(LogEntry entry) {
    return since
        .map(start -> entry.time().filter(time -> !time.isBefore(start)).isPresent())
        .orElse(true);
  }
}
