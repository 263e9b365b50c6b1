package securebrowser.signin.page;

import com.microsoft.playwright.PlaywrightException;
import java.util.Optional;
import java.util.Set;
import securebrowser.common.BrowserState;
import securebrowser.common.Failure;
import securebrowser.common.Origin;
import securebrowser.config.Site;
import securebrowser.config.Urls;
import securebrowser.pages.Control;
import securebrowser.pages.Openers;
import securebrowser.pages.Pace;
import securebrowser.pages.Survey;
import securebrowser.signin.plan.MoveHistory;
import securebrowser.signin.plan.Remedies;

/** Finds out where a button such as "Sign in with Example ID" leads, for the line of a failure. */
public record ProviderHint(Chromium chromium, Site site, Explanation explanation) {
  /** Empty unless the form that was used stood beside such a button. */
  public String after(MoveHistory progress) {
    Optional<Survey> form = progress.firstForm().filter(page -> site.loginOrigins().isEmpty());
    return form.flatMap(this::buttonIn)
        .map(
            button ->
                new Remedies(site)
                    .provider(
                        explanation.quote(button.label()),
                        foreign(button.facts().link()).or(() -> follow(form.orElseThrow().url()))))
        .orElse("");
  }

  /** Clicks it in a window that holds nothing, and types nothing there. */
  private Optional<Origin> follow(String url) {
    try (Window window = chromium.open(BrowserState.EMPTY, Set.of()).visit(url)) {
      for (boolean clicked = false; !window.isOverdue(); ) {
        Optional<PageState> look = window.look(Pace.WAITING);
        Optional<Origin> reached = look.flatMap(it -> foreign(it.survey().url()));
        if (reached.isPresent() || look.filter(PageState::isOver).isPresent()) {
          return reached;
        }
        Optional<Control> button =
            clicked ? Optional.empty() : look.map(PageState::survey).flatMap(this::buttonIn);
        if (button.isPresent()) {
          Window.click(look.orElseThrow().page().field(button.get()).element());
          window.acted();
          clicked = true;
        }
      }
    } catch (PlaywrightException | Failure unknown) {
      // The line then names the button alone.
    }
    return Optional.empty();
  }

  private Optional<Control> buttonIn(Survey page) {
    return new Openers(page, site, Set.of()).provider();
  }

  private Optional<Origin> foreign(String url) {
    return Urls.originOf(url).filter(origin -> !site.origins().contains(origin));
  }
}
