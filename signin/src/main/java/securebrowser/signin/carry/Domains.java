package securebrowser.signin.carry;

import com.google.common.net.InternetDomainName;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Which hosts have one owner, by the public suffix list, its private section included. */
public final class Domains {
  private Domains() {}

  /** Whether {@code other} is the host itself, or lies under the host's parent domain. */
  static boolean areRelated(String host, String other) {
    return host.equals(other)
        || parentOf(host).filter(parent -> parentOf(other).equals(Optional.of(parent))).isPresent();
  }

  /** Whether a cookie's domain spans the hosts of many owners, which no browser allows. */
  public static boolean spansAPublicSuffix(String domain) {
    return domain.startsWith(".")
        && InternetDomainName.isValid(bare(domain))
        && parentOf(bare(domain)).isEmpty();
  }

  /** The public suffix and one more label. An IP address has none, and nor has a public suffix. */
  static Optional<String> parentOf(String host) {
    if (!InternetDomainName.isValid(host)) {
      return Optional.empty();
    }
    InternetDomainName name = InternetDomainName.from(host);
    List<String> labels = name.parts();
    // The list's default rule: a last label that it does not know is a public suffix.
    int suffix =
        name.hasPublicSuffix() ? Objects.requireNonNull(name.publicSuffix()).parts().size() : 1;
    return labels.size() > suffix
        ? Optional.of(String.join(".", labels.subList(labels.size() - suffix - 1, labels.size())))
        : Optional.empty();
  }

  /** A cookie's domain without its leading dot. */
  static String bare(String domain) {
    return domain.startsWith(".") ? domain.substring(1) : domain;
  }
}
