package securebrowser.signin.page;

import com.microsoft.playwright.Frame;
import com.microsoft.playwright.Request;
import java.util.Optional;
import securebrowser.common.Origin;
import securebrowser.config.Urls;

/**
 * Notices {@code Authorization} headers. A script that sends one holds a credential, if only in its
 * memory, and the agent's script could get it in the same way.
 */
public final class Authorizations {
  private final Origin site;
  private boolean sentByAnyPage;
  private boolean sentBySite;

  Authorizations(Origin site) {
    this.site = site;
  }

  /** By the site's page, or by a frame or worker of it. */
  public boolean sentBySite() {
    return sentBySite;
  }

  /** By an identity provider's page too. */
  boolean sentByAnyPage() {
    return sentByAnyPage;
  }

  void note(Request request) {
    if (request.headers().containsKey("authorization")) {
      sentByAnyPage = true;
      sentBySite |= !isFromAnotherOrigin(request);
    }
  }

  void noteSharedWorker() {
    sentByAnyPage = true;
    sentBySite = true;
  }

  private boolean isFromAnotherOrigin(Request request) {
    try {
      for (Frame frame = request.frame(); frame != null; frame = frame.parentFrame()) {
        Optional<Origin> origin = Urls.originOf(frame.url());
        if (origin.map(site::equals).orElse(frame.parentFrame() == null)) {
          return false;
        }
      }
      return true;
    } catch (RuntimeException noFrame) {
      // A service worker's request has none, and Playwright then fails with a null pointer.
      return false;
    }
  }
}
