package securebrowser.signin.page;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import securebrowser.common.Arguments;
import securebrowser.common.Origin;
import securebrowser.common.Secret;
import securebrowser.config.Urls;

/** A link that a site has mailed. It signs in, so no error says anything of it. */
public final class SignInLink {
  private static final int MAX_BYTES = 4000;

  private final Secret url;

  private SignInLink(String url) {
    this.url = new Secret(url);
  }

  public static boolean looksLike(String text) {
    return unwrapped(text).matches("(?is)https?:.*");
  }

  /** Fails unless it is on one of these origins. */
  public static SignInLink on(Set<Origin> origins, String text) {
    String url = unwrapped(text);
    if (url.getBytes(UTF_8).length > MAX_BYTES) {
      throw new Arguments.Wrong("a link is limited to " + MAX_BYTES + " bytes; copy it again");
    }
    if (Urls.originOf(url).filter(origins::contains).isEmpty()) {
      throw new Arguments.Wrong(
          "a link is opened only on "
              + origins.stream().map(Origin::toString).sorted().collect(joining(" or "))
              + "; if the mail's button leads through a tracker, copy the address from its text");
    }
    return new SignInLink(url);
  }

  /** What a later page could repeat: all that follows the origin, and each part that is no word. */
  public List<Secret> secrets() {
    String rest = Urls.restOf(url.reveal());
    Stream<String> parts =
        Stream.of(rest.split("[/?&=#;]", -1))
            .filter(part -> part.length() > 3 && !part.matches("[a-z_-]+"));
    return Stream.concat(Stream.of(rest), parts).map(Secret::new).toList();
  }

  String url() {
    return url.reveal();
  }

  // A mail in plain text may break a link into lines, and put it in angle brackets.
  private static String unwrapped(String text) {
    return text.replaceAll("[\\s\\h\\uFEFF]", "").replaceFirst("^<(.*)>$", "$1");
  }
}
