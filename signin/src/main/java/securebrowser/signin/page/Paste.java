package securebrowser.signin.page;

import com.microsoft.playwright.Frame;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Optional;
import securebrowser.config.Layout;
import securebrowser.viewer.Input;

/** Gives a page a person's text as a paste, which the page may spread over several fields. */
final class Paste {
  private Paste() {}

  static void into(Screencast tab, String text) {
    // Found from the top down, since any frame could claim to have the focus.
    Optional<Frame> focused =
        TargetFinder.aim(tab.page, Optional.empty()).map(TargetFinder.Aim::frame);
    Object taken =
        focused.orElse(tab.page.mainFrame()).evaluate(script(), List.of("text/plain", text));
    if (!Boolean.TRUE.equals(taken)) {
      tab.send(Input.insert(text));
    }
  }

  /** The one that the driver pastes with. */
  private static String script() {
    try {
      return Files.readString(Layout.installed().code().resolve("server/page/paste.js"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
