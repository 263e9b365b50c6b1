package securebrowser.gate.browser;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import securebrowser.gate.mask.PageText;
import securebrowser.gate.mask.ResponseTokens;

/**
 * A response that the driver keeps from a page in which the agent's script has run.
 *
 * @param from the origin of the frame that asked for it
 */
record HeldResponse(String id, PageText url, Optional<PageText> from, PageText body) {
  boolean holdsALogin() {
    return new ResponseTokens(url, body).holdALogin();
  }

  /** Those whose login it may be. */
  List<PageText> origins() {
    return Stream.concat(Stream.of(url), from.stream()).toList();
  }
}
