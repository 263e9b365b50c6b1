package securebrowser.signin.page;

import com.microsoft.playwright.PlaywrightException;
import java.util.Optional;
import securebrowser.common.Failure;
import securebrowser.common.Messages.ProvedLogin;
import securebrowser.common.Text;
import securebrowser.config.Site;
import securebrowser.config.SiteStep;
import securebrowser.pages.Control;
import securebrowser.pages.Finding;
import securebrowser.pages.Openers;
import securebrowser.pages.Pace;
import securebrowser.signin.plan.Capabilities;
import securebrowser.signin.plan.Diagnosis;
import securebrowser.signin.plan.Move;
import securebrowser.signin.plan.MoveHistory;
import securebrowser.signin.plan.OutsideHelp;
import securebrowser.signin.plan.Planner;
import securebrowser.signin.plan.Situation;

/**
 * Looks at the page, makes the move that the planner picks, and looks again, until there is a
 * login.
 */
public final class Steps {
  private static final int MAX_MISSES = 4;

  // An AssistingTask goes on with these if a person takes over.
  final Capabilities capabilities;
  final Window window;
  final LoginExtractor extractor;
  final Filler filler;
  final Authenticator authenticator;
  private final Site site;
  private final MailedLink link;
  private final Explanation explanation;
  private MoveHistory progress = MoveHistory.START;
  private Optional<String> remedy = Optional.empty();
  private boolean accepted;
  private int misses;

  public Steps(
      Capabilities capabilities,
      Window window,
      LoginExtractor extractor,
      Filler filler,
      Authenticator authenticator,
      MailedLink link,
      Explanation explanation) {
    this.capabilities = capabilities;
    this.site = capabilities.site();
    this.window = window;
    this.extractor = extractor;
    this.filler = filler;
    this.authenticator = authenticator;
    this.link = link;
    this.explanation = explanation;
  }

  public ProvedLogin run() {
    window.visit(site.loginUrl());
    while (!window.isOverdue()) {
      try {
        Optional<ProvedLogin> login = window.look(Pace.WAITING).flatMap(this::step);
        if (login.isPresent()) {
          return login.get();
        }
      } catch (PlaywrightException pageChanged) {
        missed();
      }
    }
    throw new Failure(
        "cannot tell whether the sign-in worked: the page on "
            + window.origin().orElse(site.origin())
            + " does not finish loading; try later");
  }

  public MoveHistory progress() {
    return progress;
  }

  /** A way round the page on which the sign-in stopped. */
  public Optional<String> remedy() {
    return remedy;
  }

  /** Whether the site has gone on after the stored password or passkey. */
  public boolean wasAccepted() {
    return accepted;
  }

  Optional<ProvedLogin> step(PageState look) {

    Situation now = Situation.of(capabilities, progress, look.survey(), look.pace());
    Move move = Planner.next(now);
    if (new OutsideHelp(now).awaitsLink(move)) {
      return link.poll(now);
    }
    explanation.move(now, move);
    if (move.equals(Move.WAIT)) {
      return Optional.empty();
    }
    if (move instanceof Move.Stop stop) {
      return Optional.of(stop(now, stop));
    }
    if (move.equals(Move.PROVE)) {
      progress = progress.after(move, now.page());
      return prove(now);
    }
    window.acting();
    if (make(move, look.page())) {
      progress = progress.after(move, now.page());
    } else {
      missed();
      dismissOverlay(look.page());
    }
    window.acted();
    return Optional.empty();
  }

  /** Returns false, with nothing sent, if the page took the focus away or replaced a field. */
  private boolean make(Move move, SurveyedPage page) {
    if (move instanceof Move.Send send) {
      return filler.send(send.form(), page, progress.sentName());
    }
    if (move instanceof Move.Take take) {
      requireNoPerson(take.step());
      return filler.take(take.step(), page.field(take.control()));
    }
    if (move instanceof Move.Click click) {
      Window.click(page.field(click.control()).element());
    } else if (move instanceof Move.Pick pick) {
      filler.pick(page.field(pick.offer().control()), pick.offer().option());
    } else if (move instanceof Move.Touch touch) {
      page.field(touch.control()).element().focus();
    } else if (move instanceof Move.Submit submit) {
      filler.submit(page.field(submit.field()));
    } else if (move.equals(Move.PASSKEY)) {
      authenticator.sign(page.passkeyFrame());
    } else {
      window.visit(site.loginUrl());
    }
    return true;
  }

  private void requireNoPerson(int number) {
    SiteStep step = site.steps().get(number);
    if (step.action() == SiteStep.Action.FILL
        && step.value().isEmpty()
        && step.secret().isEmpty()) {
      throw new NeedsHuman(
          "step %d leaves %s to a person, so its form was not sent; to have it filled in, put a secret's reference in the place of \"human\" in that step"
              .formatted(number + 1, Text.quote(step.selector())));
    }
  }

  private Optional<ProvedLogin> prove(Situation now) {
    Optional<ProvedLogin> login = extractor.from(window, now, filler.password());
    accepted |= login.isPresent();
    window.acted();
    return login;
  }

  private ProvedLogin stop(Situation now, Move.Stop stop) {
    boolean tried = now.isWorthALastProof();
    Optional<ProvedLogin> login = tried ? prove(now) : Optional.empty();
    if (login.isPresent()) {
      return login.get();
    }
    Optional<Finding> proof = Optional.of(extractor.finding()).filter(any -> tried);
    accepted = now.passwordWasAccepted(proof);
    remedy = new OutsideHelp(now).remedy();
    Diagnosis.Result result = new Diagnosis(now, explanation::quote).of(stop, proof);
    throw result.needsHuman() ? new NeedsHuman(result.words()) : new Failure(result.words());
  }

  private void dismissOverlay(SurveyedPage page) {
    Optional<Control> button = new Openers(page.survey(), site, progress.clicked()).dismissal();
    if (button.isPresent()) {
      progress = progress.after(new Move.Click(button.get(), false), page.survey());
      Window.click(page.field(button.get()).element());
    } else {
      page.page().keyboard().press("Escape");
    }
  }

  private void missed() {
    if (++misses > MAX_MISSES) {
      throw new NeedsHuman(
          "the form does not take input: something covers it, or it keeps changing");
    }
  }
}
