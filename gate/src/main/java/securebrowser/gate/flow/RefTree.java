package securebrowser.gate.flow;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import securebrowser.gate.browser.Node;
import securebrowser.gate.mask.Masker;
import securebrowser.gate.mask.PageText;
import securebrowser.pages.Selectors;

/** What a snapshot tells of a ref, so that the browser need not be asked. */
record RefTree(List<Node> nodes) {
  // A snapshot shows these with just the role and name that a selector finds.
  private static final Pattern PLAIN_ROLE =
      Pattern.compile("button|link|tab|menuitem|option|textbox");

  /**
   * A selector by role and name.
   *
   * @param alone whether no other node can have the same
   */
  record Named(String selector, boolean alone, boolean hasDigit) {}

  Optional<Named> named(String ref, Masker masker) {
    int index = indexOf(ref);
    if (index < 0) {
      return Optional.empty();
    }
    String role = nodes.get(index).role();
    PageText name = nodes.get(index).name().orElse(PageText.EMPTY);
    String shown = masker.text(name);
    if (!PLAIN_ROLE.matcher(role).matches() || !name.is(shown) || !Selectors.isText(shown)) {
      return Optional.empty();
    }
    boolean alone =
        IntStream.range(0, nodes.size())
            .filter(i -> i != index && nodes.get(i).role().equals(role))
            .noneMatch(i -> mayBeNamed(i, shown));
    return Optional.of(new Named(Selectors.byRole(role, shown), alone, Selectors.hasDigit(shown)));
  }

  /** The ref of the nearest frame around it. */
  Optional<String> frameAround(String ref) {
    int index = indexOf(ref);
    int depth = index < 0 ? 0 : nodes.get(index).depth();
    for (int i = index - 1; i >= 0 && depth > 0; i--) {
      Node outer = nodes.get(i);
      if (outer.depth() < depth && outer.role().equals("iframe")) {
        return outer.ref();
      }
      depth = Math.min(depth, outer.depth());
    }
    return Optional.empty();
  }

  /** A snapshot leaves out a name that the texts inside the node repeat. */
  private boolean mayBeNamed(int index, String name) {
    Node node = nodes.get(index);
    if (node.name().isPresent()) {
      return node.name().get().is(name);
    }
    return IntStream.range(index, nodes.size())
        .takeWhile(i -> i == index || nodes.get(i).depth() > node.depth())
        .mapToObj(nodes::get)
        .flatMap(inner -> inner.name().or(inner::text).stream())
        .anyMatch(PageText.of(name)::contains);
  }

  private int indexOf(String ref) {
    Optional<String> wanted = Optional.of(ref);
    return IntStream.range(0, nodes.size())
        .filter(i -> nodes.get(i).ref().equals(wanted))
        .findFirst()
        .orElse(-1);
  }
}
