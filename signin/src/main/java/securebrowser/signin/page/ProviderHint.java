package securebrowser.signin.page;

import com.microsoft.playwright.PlaywrightException;
import java.util.Optional;
import java.util.Set;
import securebrowser.common.BrowserState;
import securebrowser.common.Failure;
import securebrowser.common.Origin;
import securebrowser.settings.Site;
import securebrowser.settings.Urls;
import securebrowser.signin.plan.Progress;
import securebrowser.signin.plan.Remedies;
import securebrowser.survey.Control;
import securebrowser.survey.Openers;
import securebrowser.survey.Pace;
import securebrowser.survey.Survey;

/** Finds out where a button such as "Sign in with Example ID" leads, for the line of a failure. */
public record ProviderHint(Chromium chromium, Site site, Explanation explanation) {
  /** Empty unless the form that was used stood beside such a button. */
  public String after(Progress progress) {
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
        Optional<Look> look = window.look().filter(it -> it.pace() != Pace.BUSY);
        Optional<Origin> reached = look.flatMap(it -> foreign(it.survey().url()));
        if (reached.isPresent() || look.filter(Look::isOver).isPresent()) {
          return reached;
        }
        Optional<Control> button =
            clicked ? Optional.empty() : look.map(Look::survey).flatMap(this::buttonIn);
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
