package securebrowser.gate.traffic;

import static java.util.stream.Collectors.joining;

import java.util.Set;
import securebrowser.common.SiteName;

/**
 * Something that the agent would take from a signed-in site to an unregistered origin.
 *
 * @param from the sites whose pages the session has been shown
 */
record Departure(Way way, Set<SiteName> from) {
  /** How it would go there. */
  enum Way {
    ADDRESS("opening an address on %s", "the agent made the address up"),
    INPUT("typing, uploading or script on %s", "the agent would type, upload or run script there"),
    SCRIPT("", "the agent's script has run in the page, which had not used that origin before"),
    NAMED("", "the agent has itself written that host's name into a page or an address"),
    /** It is never asked about, and only marked in the log. */
    ACTION("", "");

    final String call;
    final String because;

    Way(String call, String because) {
      this.call = call;
      this.because = because;
    }
  }

  /** Whether it is a call of the agent's that has not begun, and no request of the browser's. */
  boolean isACall() {
    return !way.call.isEmpty();
  }

  String sites() {
    return from.stream().map(SiteName::value).sorted().collect(joining(" "));
  }

  /** To follow "it". */
  String words() {
    return "could take what the session has seen on %s to another site: %s"
        .formatted(sites().replace(" ", ", "), way.because);
  }
}
