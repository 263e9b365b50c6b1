package securebrowser.gate.reply;

import static java.util.stream.Collectors.toSet;

import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import securebrowser.common.Text;

/** The lines that came and went between two snapshots of one document. */
record Difference(Snapshot before, Snapshot after, BitSet added, BitSet removed) {
  private static final int MAX_REMOVED = 8;

  /** Empty if the whole page should be shown: most of it was replaced, or its order changed. */
  static Optional<Difference> between(Snapshot before, Snapshot after) {
    List<Snapshot.Key> old = before.keys();
    List<Snapshot.Key> now = after.keys();
    int shorter = Math.min(old.size(), now.size());
    int start = 0;
    while (start < shorter && old.get(start).equals(now.get(start))) {
      start++;
    }
    int end = 0;
    while (end < shorter - start
        && old.get(old.size() - 1 - end).equals(now.get(now.size() - 1 - end))) {
      end++;
    }
    BitSet added = absentFrom(old.subList(start, old.size() - end), now, start, now.size() - end);
    BitSet removed = absentFrom(now.subList(start, now.size() - end), old, start, old.size() - end);
    boolean small =
        2 * added.cardinality() <= Math.max(now.size(), 20)
            || removed.cardinality() <= Math.min(MAX_REMOVED, old.size() / 4);
    boolean inOrder =
        without(old, removed, start, old.size() - end)
            .equals(without(now, added, start, now.size() - end));
    return Optional.of(new Difference(before, after, added, removed))
        .filter(any -> small && inOrder);
  }

  boolean isEmpty() {
    return added.isEmpty() && removed.isEmpty();
  }

  /** A line whose ref is among the new ones has changed, and is shown as it is now. */
  List<String> gone() {
    Set<String> refsNow = added.stream().mapToObj(i -> after.lines().get(i).ref()).collect(toSet());
    List<String> gone =
        removed.stream()
            .mapToObj(before.lines()::get)
            .filter(line -> line.ref().isEmpty() || !refsNow.contains(line.ref()))
            .filter(
                line ->
                    !Compaction.WRAPPERS.contains(line.text()) && !line.withoutRef().equals("row"))
            .map(line -> Text.oneLine((line.quoted() ? "| " : "- ") + line.withoutRef(), 200))
            .toList();
    String heading =
        gone.size() > MAX_REMOVED ? "Gone, " + gone.size() + " lines, among them:" : "Gone:";
    return gone.isEmpty()
        ? gone
        : Stream.concat(Stream.of(heading), gone.stream().limit(MAX_REMOVED)).toList();
  }

  /** The lines in a range for which {@code other} has no equal left. */
  private static BitSet absentFrom(
      List<Snapshot.Key> other, List<Snapshot.Key> lines, int from, int to) {
    Map<Snapshot.Key, Integer> left = new HashMap<>();
    other.forEach(line -> left.merge(line, 1, Integer::sum));
    BitSet absent = new BitSet();
    for (int i = from; i < to; i++) {
      absent.set(i, left.merge(lines.get(i), -1, Integer::sum) < 0);
    }
    return absent;
  }

  private static List<Snapshot.Key> without(
      List<Snapshot.Key> lines, BitSet except, int from, int to) {
    return IntStream.range(from, to).filter(i -> !except.get(i)).mapToObj(lines::get).toList();
  }
}
