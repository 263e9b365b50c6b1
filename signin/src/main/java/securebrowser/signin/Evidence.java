package securebrowser.signin;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.PlaywrightException;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import securebrowser.config.Urls;

/** The screenshot of a failed login. The keeper decides where it goes. */
final class Evidence {

  private Evidence() {}

  /**
   * A PNG in Base64. The fields are covered unless it is {@code forRoot}, which the agent never
   * sees.
   */
  static Optional<String> picture(Page page, boolean forRoot) {
    if (Urls.originOf(page.url()).isEmpty()) {
      return Optional.empty();
    }
    try {
      List<Locator> covered =
          forRoot
              ? List.of()
              : page.frames().stream()
                  .map(frame -> frame.locator("input:not([type=submit]), textarea"))
                  .toList();
      byte[] png =
          page.screenshot(new Page.ScreenshotOptions().setMask(covered).setMaskColor("#888"));
      return Optional.of(Base64.getEncoder().encodeToString(png));
    } catch (PlaywrightException e) {
      return Optional.empty();
    }
  }
}
