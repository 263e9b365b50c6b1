package securebrowser.signin.page;

import java.util.Optional;
import securebrowser.pages.Judge;
import securebrowser.pages.Pace;
import securebrowser.pages.Reading;
import securebrowser.pages.Survey;

/** The signed-out view of one address, loaded beside the view that it is compared with. */
final class SignedOutView {
  private final Window window;
  private final Judge judge;
  private Optional<Survey> last = Optional.empty();

  SignedOutView(Window window, Judge judge) {
    this.window = window;
    this.judge = judge;
  }

  /** Takes one more look; empty until the page has finished. */
  Optional<Survey> view() {
    if (last.isPresent()) {
      return last;
    }
    Optional<PageState> look = window.look(Pace.WAITING);
    // A sign-in form is final: no timer will replace it in a signed-out window.
    if (look.filter(
            it -> it.isOver() || judge.read(it.survey()).is(Reading.Kind.FORM, Reading.Kind.NAME))
        .isPresent()) {
      last = look.map(PageState::survey);
      window.close();
      return last;
    }
    return look.filter(
            it ->
                it.pace().isAtLeast(Pace.FINISHED)
                    && it.survey().isOn(judge.site().origin())
                    && !it.survey().looksUnready())
        .map(PageState::survey);
  }
}
