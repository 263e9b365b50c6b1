package securebrowser.signin.carry;

import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import securebrowser.common.Origin;
import securebrowser.config.Urls;

/**
 * How the requests of a page's script ended. A page can look signed in while its data stays away.
 *
 * @param served answered with success
 * @param refused answered with a status from 400 to 499, or with nothing that the page may read
 */
public record DataCalls(Set<Address> served, Set<Address> refused) {
  public static final DataCalls NONE = new DataCalls(Set.of(), Set.of());

  /** Without the query, which often differs from load to load. */
  public record Address(Origin origin, String path) {
    public static Optional<Address> of(String url) {
      return Urls.originOf(url)
          .map(origin -> new Address(origin, Urls.restOf(url).replaceFirst("(?s)[?#].*", "")));
    }
  }

  public boolean isEmpty() {
    return served.isEmpty() && refused.isEmpty();
  }

  /** A call that is refused, and then served with a fresh token, has not failed. */
  Stream<Address> failed() {
    return refused.stream().filter(call -> !served.contains(call));
  }
}
