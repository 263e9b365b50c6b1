package securebrowser.signin.page;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import securebrowser.common.Failure;
import securebrowser.common.Messages.ProvedLogin;
import securebrowser.common.Origin;
import securebrowser.config.Site;
import securebrowser.pages.Choices;
import securebrowser.pages.Form;
import securebrowser.pages.FormFinder;
import securebrowser.pages.Judge;
import securebrowser.pages.Need;
import securebrowser.pages.Pace;
import securebrowser.pages.Reading;
import securebrowser.signin.plan.Capabilities;
import securebrowser.signin.plan.MoveHistory;
import securebrowser.signin.plan.Situation;

/** What the helper does while a person has the browser. It sends no form. */
public final class AssistingTask implements HandOffTask<ProvedLogin> {
  private static final int MAX_MISSES = 4;

  private final Capabilities means;
  private final Window window;
  private final LoginExtractor harvest;
  private final Filler filler;
  private final Authenticator authenticator;
  private final MoveHistory progress;
  private final boolean awaitsPasskey;
  private Optional<Integer> writesAtEnrolment = Optional.empty();
  private int misses;

  /** With {@code awaitsPasskey}, there is no login until a passkey has been made and sent. */
  public AssistingTask(
      Capabilities means,
      Window window,
      LoginExtractor harvest,
      Filler filler,
      Authenticator authenticator,
      MoveHistory progress,
      boolean awaitsPasskey) {
    this.means = means;
    this.window = window;
    this.harvest = harvest;
    this.filler = filler;
    this.authenticator = authenticator;
    this.progress = progress;
    this.awaitsPasskey = awaitsPasskey;
  }

  /**
   * A page gets a new passkey only of a person who has asked for one, or has {@code acted} in it.
   */
  @Override
  public Optional<ProvedLogin> help(boolean acted) {
    window.keepWaiting();
    Optional<PageState> look = window.look().filter(it -> it.pace() != Pace.BUSY);
    if (look.isEmpty()) {
      return Optional.empty();
    }
    SurveyedPage page = look.get().page();
    Situation now = Situation.of(means, progress, page.survey(), look.get().pace());
    try {
      if (misses <= MAX_MISSES) {
        fillIn(now, page);
      }
      answerPasskeyRequest(page, acted || awaitsPasskey);
    } catch (Failure notForUs) {
      misses++; // The person does it.
    }
    boolean due =
        !awaitsPasskey || writesAtEnrolment.filter(then -> window.writes() > then).isPresent();
    return due && new Judge(means.site()).mayBeAnAccount(page.survey())
        ? harvest.from(window, now, filler.password())
        : Optional.empty();
  }

  @Override
  public Set<Origin> origins() {
    return means.site().origins();
  }

  /** Fills in a password or a code that is asked for, once each. */
  private void fillIn(Situation now, SurveyedPage page) {
    Optional<Site.Secrets> secrets = means.site().secrets();
    Optional<Form> form =
        filler.password().isEmpty()
            ? new FormFinder(page.survey(), means.site(), Optional.empty())
                .passwordForm()
                .map(
                    found ->
                        new Form(
                            found
                                .user()
                                .filter(any -> secrets.flatMap(Site.Secrets::username).isPresent()),
                            found.password(),
                            List.of(),
                            found.certain()))
            : now.reading()
                .form()
                .filter(
                    found ->
                        now.reading().is(Reading.Kind.CODE)
                            && !filler.codeTyped()
                            && !means.codeWait()
                            && secrets.flatMap(Site.Secrets::totp).isPresent()
                            && !new Choices(page.survey()).codeWasSent());
    form.filter(
            found ->
                secrets.isPresent()
                    && !means.site().httpAuth()
                    && found.certain()
                    && !found.last().facts().filled())
        .filter(found -> !now.reading().need().equals(Optional.of(Need.CHARACTERS)))
        .ifPresent(found -> filler.fill(found, page, progress.sentName()));
  }

  private void answerPasskeyRequest(SurveyedPage page, boolean mayEnrol) {
    String request = page.survey().signs().passkey();
    if (request.equals("get")) {
      authenticator.sign(page.passkeyFrame());
    } else if (request.equals("create") && mayEnrol) {
      int writes = window.writes();
      if (authenticator.enrol(page.passkeyFrame())) {
        writesAtEnrolment = Optional.of(writes);
        System.err.println("A passkey for " + means.site().name() + " is stored.");
      }
    }
  }
}
