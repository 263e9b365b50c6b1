package securebrowser.gate.traffic;

import java.util.List;
import java.util.Optional;
import securebrowser.common.SiteName;
import securebrowser.gate.mask.PageText;
import securebrowser.rules.Verdict;
import securebrowser.rules.WebRequest;

/**
 * A request that has been judged.
 *
 * @param id unique in this session
 * @param cause the action that set it off; empty for what a page does by itself
 */
record Passage(
    String id,
    WebRequest request,
    Verdict verdict,
    Optional<SiteName> site,
    Optional<String> account,
    Optional<Action> cause) {

  /** What an {@code a} approves. */
  String key() {
    return verdict.methods() + " " + request.origin() + request.path();
  }

  /** With the methods that a server may take it for. */
  String method() {
    List<String> all = verdict.methods();
    return all.get(0)
        + (all.size() == 1 ? "" : " (or " + String.join(", ", all.subList(1, all.size())) + ")");
  }

  String ground() {
    return verdict.ground().map(Verdict.Ground::words).orElse("");
  }

  /** A sentence about it, with no final stop. The path comes last, where a cut costs least. */
  PageText told(String predicate) {
    return PageText.format(
        "a %s request to %s %s; its path is %s",
        method(), request.origin(), predicate, request.path());
  }
}
