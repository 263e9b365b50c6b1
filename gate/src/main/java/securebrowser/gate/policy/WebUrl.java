package securebrowser.gate.policy;

import java.util.Optional;
import java.util.regex.Pattern;
import securebrowser.common.Origin;
import securebrowser.config.Urls;

/** A URL that the browser may be sent to: http, https or about:blank, and nothing else. */
public record WebUrl(String text) {
  private static final String BLANK = "about:blank";
  private static final Pattern SCHEME =
      Pattern.compile("[A-Za-z][A-Za-z0-9+.-]*+:(?!\\d{1,5}([/?#]|$))");

  public WebUrl {
    // A browser drops these before it looks at the scheme.
    text = text.trim().replaceAll("[\\t\\r\\n]", "");
    if (text.equalsIgnoreCase(BLANK)) {
      text = BLANK;
    } else {
      if (!SCHEME.matcher(text).lookingAt()) {
        text =
            (Urls.originOf("http://" + text)
                        .filter(origin -> Urls.isLoopback(origin.host()))
                        .isPresent()
                    ? "http://"
                    : "https://")
                + text;
      }
      if (Urls.originOf(text).isEmpty()) {
        throw new ToolError(
            ToolError.Code.REFUSED,
            "this URL is refused: only http, https and about:blank are allowed; write it like https://example.com/page");
      }
    }
  }

  public Optional<Origin> origin() {
    return Urls.originOf(text);
  }
}
