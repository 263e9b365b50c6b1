package securebrowser.signin.page;

import com.microsoft.playwright.Page;
import java.util.Optional;
import java.util.Set;
import securebrowser.common.Origin;
import securebrowser.viewer.Question;
import securebrowser.viewer.ViewerEvent;

/** What the helper does while a person has the browser, until that leads to a {@code T}. */
public interface HandOffTask<T> {
  /** Called while the person pauses; {@code acted} once they have done anything. */
  Optional<T> help(boolean acted);

  /** Those on which a password may be typed. */
  Set<Origin> origins();

  /** Whether the person may go on while a proof runs. If not, their input waits. */
  default boolean takesInputDuringProofs() {
    return true;
  }

  /** Sees each event, and has it delivered to the page or not. */
  default void relay(ViewerEvent event, Runnable deliver) {
    deliver.run();
  }

  /** Hears of a tab that the person has closed. */
  default void closed(Page tab) {}

  /** Hears what the person has said to a dialog. */
  default void answered(Question.Kind dialog, boolean accepted) {}
}
