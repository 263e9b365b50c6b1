package securebrowser.signin.page;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import securebrowser.common.Failure;
import securebrowser.common.Messages.ProvedLogin;
import securebrowser.common.Origin;
import securebrowser.config.Site;
import securebrowser.pages.Choices;
import securebrowser.pages.Control;
import securebrowser.pages.Form;
import securebrowser.pages.FormFinder;
import securebrowser.pages.Judge;
import securebrowser.pages.Need;
import securebrowser.pages.Notices;
import securebrowser.pages.Pace;
import securebrowser.pages.Reading;
import securebrowser.signin.plan.OutsideHelp;
import securebrowser.signin.plan.Situation;
import securebrowser.viewer.Sentence;
import securebrowser.viewer.ViewerEvent;
import securebrowser.viewer.ViewerState;

/** What the helper does while a person has the browser. It sends no form. */
public final class AssistingTask implements HandOffTask<ProvedLogin> {
  private static final int MAX_MISSES = 4;

  private final Steps steps;
  private final Site site;
  private final boolean awaitsPasskey;
  private final Credentials credentials;
  private final ViewerState viewerState;
  private final Consumer<String> refused;
  private Optional<Integer> writesAtEnrolment = Optional.empty();
  private boolean showsRefusal;
  private int misses;

  /**
   * With {@code awaitsPasskey}, there is no login until a passkey has been made and sent. {@code
   * refused} gets the remedy for a page that looks like a refusal of automation.
   */
  public AssistingTask(
      Steps steps,
      boolean awaitsPasskey,
      Credentials credentials,
      ViewerState viewerState,
      Consumer<String> refused) {
    this.credentials = credentials;
    this.viewerState = viewerState;
    this.refused = refused;
    viewerState.show("takesLink", true);
    this.steps = steps;
    this.site = steps.capabilities.site();
    this.awaitsPasskey = awaitsPasskey;
  }

  /** A passkey is made only if the person asked for one, or has {@code acted} in the page. */
  @Override
  public Optional<ProvedLogin> help(boolean acted) {
    steps.window.keepWaiting();
    Optional<PageState> look = steps.window.look(Pace.WAITING);
    if (look.isEmpty()) {
      return Optional.empty();
    }
    SurveyedPage page = look.get().page();
    Situation now =
        Situation.of(steps.capabilities, steps.progress(), page.survey(), look.get().pace());
    noteRefusal(now);
    try {
      if (misses <= MAX_MISSES) {
        fillIn(now, page);
      }
      answerPasskeyRequest(page, acted || awaitsPasskey);
    } catch (Failure notForUs) {
      misses++; // The person does it.
    }
    boolean due =
        !awaitsPasskey
            || writesAtEnrolment.filter(then -> steps.window.writes() > then).isPresent();
    return due && new Judge(site).mayBeAnAccount(page.survey())
        ? steps.extractor.from(steps.window, now, steps.filler.password())
        : Optional.empty();
  }

  @Override
  public Set<Origin> origins() {
    return site.origins();
  }

  @Override
  public void relay(ViewerEvent event, Runnable deliver) {
    if (event.type() == ViewerEvent.Type.OPEN_LINK) {
      open(event.text());
    } else {
      deliver.run();
    }
  }

  /** In a new tab, as a mail program would, since the first may be waiting for it. */
  private void open(String text) {
    try {
      SignInLink link = SignInLink.on(origins(), text);
      credentials.withhold(link);
      viewerState.show("notice", null);
      steps.window.select(steps.window.context().newPage());
      steps.window.visit(link.url());
    } catch (Failure e) {
      viewerState.show("notice", Sentence.of(Failure.describe(e)));
    }
  }

  /** A person can solve a captcha, so the viewer speaks up only for a plain refusal. */
  private void noteRefusal(Situation now) {
    Optional<String> remedy = new OutsideHelp(now).importRemedy();
    remedy.ifPresent(refused);
    boolean refuses = remedy.isPresent() && new Notices(now.page()).refusesTheBrowser();
    if (refuses != showsRefusal) {
      viewerState.show("notice", remedy.filter(any -> refuses).map(Sentence::of));
    }
    showsRefusal = refuses;
  }

  /** Fills in a password or a code that is asked for, once each. */
  private void fillIn(Situation now, SurveyedPage page) {
    (steps.filler.password().isEmpty() ? passwordForm(page) : codeForm(now))
        .filter(
            form ->
                steps.capabilities.password() && form.certain() && !form.last().facts().filled())
        .filter(form -> !now.reading().need().equals(Optional.of(Need.CHARACTERS)))
        .ifPresent(form -> steps.filler.fill(form, page, steps.progress().sentName()));
  }

  private Optional<Form> passwordForm(SurveyedPage page) {
    Predicate<Control> stored = any -> steps.capabilities.username();
    return new FormFinder(page.survey(), site)
        .passwordForm()
        .map(
            form ->
                new Form(form.user().filter(stored), form.password(), List.of(), form.certain()));
  }

  private Optional<Form> codeForm(Situation now) {
    boolean due =
        now.reading().is(Reading.Kind.CODE)
            && !steps.filler.codeTyped()
            && !steps.capabilities.codeWait()
            && steps.capabilities.seed()
            && !new Choices(now.page()).codeWasSent();
    return due ? now.reading().form() : Optional.empty();
  }

  private void answerPasskeyRequest(SurveyedPage page, boolean mayEnrol) {
    String request = page.survey().signs().passkey();
    if (request.equals("get")) {
      steps.authenticator.sign(page.passkeyFrame());
    } else if (request.equals("create") && mayEnrol) {
      int writes = steps.window.writes();
      if (steps.authenticator.enrol(page.passkeyFrame())) {
        writesAtEnrolment = Optional.of(writes);
        System.err.println("A passkey for " + site.name() + " is stored.");
      }
    }
  }
}
