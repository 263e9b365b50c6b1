package securebrowser.gate.browser;

import java.util.ArrayList;
import java.util.List;

/** The last tree of one browser, of which its driver does not send again what is unchanged. */
public final class LastTree {
  /** A tree's number, and how many nodes at its start and its end are those of the last. */
  public record Same(int serial, int start, int end) {}

  private int serial;
  private List<Node> nodes = List.of();
  private String document = "";
  private boolean current;

  int serial() {
    return serial;
  }

  /** None if another page has been seen since. */
  List<Node> ofCurrentPage() {
    return current ? nodes : List.of();
  }

  PageReport complete(PageReport seen) {
    document = seen.same().isPresent() ? seen.document() : document;
    current = document.equals(seen.document());
    if (seen.same().isEmpty()) {
      return seen;
    }
    Same same = seen.same().get();
    List<Node> whole = new ArrayList<>(nodes.subList(0, same.start()));
    seen.nodes().ifPresent(whole::addAll);
    whole.addAll(nodes.subList(nodes.size() - same.end(), nodes.size()));
    serial = same.serial();
    nodes = whole;
    return seen.with(whole);
  }
}
