package securebrowser.gate.tools;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import java.util.Map;
import java.util.Optional;
import securebrowser.common.Text;
import securebrowser.gate.browser.DriverFile;
import securebrowser.gate.mask.Masker;
import securebrowser.gate.mask.PageText;

/** An entry of the driver's request log. Its type is Chromium's word, not the page's. */
@JsonIgnoreProperties(ignoreUnknown = true)
record LoggedRequest(
    long index,
    Optional<Long> serial,
    PageText method,
    PageText url,
    String type,
    Optional<Integer> status,
    Optional<PageText> statusText,
    Optional<PageText> failure,
    boolean textual) {
  /** What the driver adds when it is asked for one entry. A {@code partial} body has not ended. */
  @JsonIgnoreProperties(ignoreUnknown = true)
  record Details(
      Map<PageText, PageText> requestHeaders,
      Map<PageText, PageText> responseHeaders,
      Optional<PageText> requestBody,
      Optional<DriverFile> responseBody,
      boolean partial) {}

  boolean isAsset() {
    return !type.matches("xhr|fetch")
        && method.is("GET")
        && failure.isEmpty()
        && status.orElse(400) < 400;
  }

  String line(Masker masker) {
    String outcome =
        status
            .map(code -> " => [" + code + "] " + statusText.map(masker::text).orElse(""))
            .or(() -> failure.map(why -> " => [FAILED] " + masker.text(why)))
            .orElse("");
    return index
        + ". ["
        + masker.text(method)
        + "] "
        + Text.oneLine(masker.text(url), 2000)
        + outcome;
  }
}
