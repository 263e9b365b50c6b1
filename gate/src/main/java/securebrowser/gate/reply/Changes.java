package securebrowser.gate.reply;

import static java.util.stream.Collectors.toSet;

import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import securebrowser.common.Text;

/**
 * Remembers the page that the client last saw, so that an action can answer with the difference.
 */
public final class Changes {
  private static final int MAX_REMOVED = 8;

  /** A section of a reply. */
  record Section(String heading, String text) {}

  private String document = "";
  private List<Snapshot.Line> before = List.of();

  public void forget() {
    document = "";
  }

  public void remember(String document, Snapshot page) {
    this.document = document;
    before = page.lines();
  }

  Section since(String newDocument, Snapshot page) {
    Optional<String> changes = newDocument.equals(document) ? difference(page) : Optional.empty();
    remember(newDocument, page);
    return changes
        .map(text -> new Section("Changed", text))
        .orElseGet(() -> new Section("Snapshot", page.toString()));
  }

  /** Empty where the whole page says it better: most of it is new, or its order changed. */
  private Optional<String> difference(Snapshot page) {
    List<Snapshot.Line> after = page.lines();
    BitSet added = absentFrom(before, after);
    BitSet removed = absentFrom(after, before);
    if (2 * added.cardinality() > Math.max(after.size(), 20)
        || !referenced(before, removed).equals(referenced(after, added))) {
      return Optional.empty();
    }
    Set<String> refsNow = added.stream().mapToObj(i -> refOf(after.get(i))).collect(toSet());
    // A line whose ref is among the new ones changed, and is shown as it is now.
    List<String> gone =
        removed.stream()
            .mapToObj(before::get)
            .filter(line -> refOf(line).isEmpty() || !refsNow.contains(refOf(line)))
            .map(line -> "- " + line.text())
            .toList();
    StringJoiner text = new StringJoiner("\n").setEmptyValue("Nothing on the page changed.");
    if (!added.isEmpty()) {
      text.add(page.excerpt(added));
    }
    if (!gone.isEmpty()) {
      text.add(
          gone.size() > MAX_REMOVED ? "Gone, " + gone.size() + " lines, among them:" : "Gone:");
      gone.stream()
          .limit(MAX_REMOVED)
          .forEach(line -> text.add(Text.oneLine(line.replaceAll(" \\[ref=\\w+]", ""), 200)));
    }
    return Optional.of(text.toString());
  }

  /** The lines of {@code lines} for which {@code other} has no equal left. */
  private static BitSet absentFrom(List<Snapshot.Line> other, List<Snapshot.Line> lines) {
    Map<String, Integer> left = new HashMap<>();
    other.forEach(line -> left.merge(line.text(), 1, Integer::sum));
    BitSet absent = new BitSet();
    for (int i = 0; i < lines.size(); i++) {
      absent.set(i, left.merge(lines.get(i).text(), -1, Integer::sum) < 0);
    }
    return absent;
  }

  private static List<String> referenced(List<Snapshot.Line> lines, BitSet except) {
    return IntStream.range(0, lines.size())
        .filter(i -> !except.get(i))
        .mapToObj(i -> refOf(lines.get(i)))
        .filter(ref -> !ref.isEmpty())
        .toList();
  }

  private static String refOf(Snapshot.Line line) {
    int start = line.text().indexOf("[ref=");
    return start < 0
        ? ""
        : line.text().substring(start, Math.max(start, line.text().indexOf(']', start)));
  }
}
