package securebrowser.signin.page;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.PlaywrightException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import securebrowser.common.Failure;
import securebrowser.common.Origin;
import securebrowser.common.Secret;
import securebrowser.config.Lesson;
import securebrowser.config.Site;
import securebrowser.pages.Form;
import securebrowser.pages.FormFinder;
import securebrowser.pages.Pace;
import securebrowser.pages.Survey;
import securebrowser.signin.teach.Act;
import securebrowser.signin.teach.LessonBuilder;
import securebrowser.signin.teach.TypedTexts;
import securebrowser.viewer.Question;
import securebrowser.viewer.Sentence;
import securebrowser.viewer.ViewerEvent;
import securebrowser.viewer.ViewerState;

/** The helper in a lesson: it types only when a button is pressed, and watches the person. */
public final class TeachingTask implements HandOffTask<Lesson> {
  /** The browser, and what may be typed into it. */
  public record Setup(
      Chromium chromium, Window window, Credentials credentials, Authenticator authenticator) {}

  /** What the viewer offers: the parts that are {@code stored}, and an origin to register. */
  private record Buttons(List<String> stored, boolean registered, Optional<String> stranger) {}

  private final Setup setup;
  private final Window window;
  private final ViewerState viewerState;
  private final LessonOrigins lessonOrigins;
  private final Recorder recorder;
  private final LessonVerifier verifier;
  private Optional<Origin> unregistered = Optional.empty();
  private Optional<Lesson> lesson = Optional.empty();
  private int writesAtRefusal = -1;
  private boolean usedPasskey;

  public TeachingTask(
      Site site,
      Setup setup,
      LessonOrigins lessonOrigins,
      Explanation explanation,
      ViewerState viewerState) {
    this.setup = setup;
    this.window = setup.window();
    this.viewerState = viewerState;
    this.lessonOrigins = lessonOrigins;
    this.recorder = new Recorder(window, site.steps());
    this.verifier = new LessonVerifier(setup.chromium(), window, explanation);
    // At once, or the picture would move under a first click.
    showButtons();
  }

  @Override
  public Set<Origin> origins() {
    return lessonOrigins.site().origins();
  }

  @Override
  public Optional<Lesson> help(boolean acted) {
    lessonOrigins.listen().ifPresent(this::say);
    showButtons();
    window.keepWaiting();
    Optional<PageState> look = lesson.isEmpty() ? window.look(Pace.WAITING) : Optional.empty();
    if (look.isPresent()) {
      showingFailure(
          () -> {
            answerPasskeyRequest(look.get().page());
            examineIfDue(look.get()::survey);
          });
    }
    return lesson;
  }

  /** A site may promote the session that is being proved, and the lesson would end a page early. */
  @Override
  public boolean takesInputDuringProofs() {
    return false;
  }

  @Override
  public void relay(ViewerEvent event, Runnable deliver) {
    // A click in the account is no part of the sign-in, and is not delivered.
    if (event.type() == ViewerEvent.Type.MOUSE_PRESSED && !window.isLoading()) {
      String aimedAt = window.page().url();
      showingFailure(() -> examineIfDue(() -> window.survey().survey()));
      if (lesson.isEmpty() && !window.page().url().equals(aimedAt)) {
        say(InputQueue.DROPPED);
        return;
      }
    }
    if (lesson.isPresent()) {
      return;
    }
    switch (event.type()) {
      case PUT ->
          parts()
              .filter(part -> part.key().equals(event.text()))
              .forEach(part -> showingFailure(() -> put(part)));
      case REGISTER ->
          unregistered
              .filter(origin -> origin.toString().equals(event.text()))
              .ifPresent(origin -> showingFailure(() -> register(origin)));
      case FINISH -> showingFailure(this::finish);
      default -> recorder.relay(event, deliver);
    }
  }

  @Override
  public void closed(Page tab) {
    recorder.closed(tab);
  }

  @Override
  public void answered(Question.Kind dialog, boolean accepted) {
    recorder.answered(dialog, accepted);
  }

  private Stream<Act.Kind> parts() {
    Optional<Site.Secrets> secrets = lessonOrigins.site().secrets();
    return Stream.of(
            secrets.flatMap(Site.Secrets::username).map(any -> Act.Kind.USER),
            secrets.map(any -> Act.Kind.PASS),
            secrets.flatMap(Site.Secrets::totp).map(any -> Act.Kind.CODE))
        .flatMap(Optional::stream);
  }

  private void showButtons() {
    Optional<Origin> ofPage = lessonOrigins.firstUnregistered(List.of(window.page().url()));
    // The origin of a refused field's frame or form stays on offer until the page moves on.
    unregistered =
        ofPage.or(
            () ->
                unregistered.filter(
                    origin -> !origins().contains(origin) && window.writes() == writesAtRefusal));
    viewerState.show(
        "teach",
        new Buttons(
            parts().map(Act.Kind::key).toList(),
            ofPage.isEmpty(),
            unregistered.map(Origin::toString)));
  }

  private void register(Origin origin) {
    lessonOrigins.ask(origin);
    say("Answer the question in the terminal.");
  }

  private void put(Act.Kind part) {
    TargetFinder.Aim aim =
        Optional.of(window.page())
            .filter(any -> !window.isLoading())
            .flatMap(page -> TargetFinder.aim(page, Optional.empty()))
            .filter(
                it ->
                    TargetFinder.factsOf(it).takesEntry()
                        && TargetFinder.factsOf(it).tag().equals("input"))
            .orElseThrow(() -> new Failure("no text field has the focus; click the field first"));
    Optional<Origin> unknown =
        lessonOrigins.firstUnregistered(Typist.placesOf(aim.frame(), Optional.of(aim.element())));
    if (unknown.isPresent()) {
      unregistered = unknown;
      writesAtRefusal = window.writes();
      throw new Failure(
          "nothing was typed, because it could go to "
              + unknown.get()
              + ", which is not registered");
    }
    Typist typist = new Typist(lessonOrigins.site());
    SurveyedPage page = window.survey();
    LiveControl field = page.fieldFor(aim.frame(), aim.element());
    typist.check(field);
    say(part == Act.Kind.CODE ? "Waiting for a new code…" : "Reading the store…");
    Credentials credentials = setup.credentials();
    Secret secret =
        part == Act.Kind.USER
            ? credentials.username()
            : part == Act.Kind.PASS ? credentials.password() : credentials.newCode();
    recorder.put(part, aim);
    List<LiveControl> boxes =
        new FormFinder(page.survey(), lessonOrigins.site())
            .codeForm()
            .map(Form::code)
            .filter(all -> all.contains(field.control()))
            .map(all -> all.stream().map(page::field).toList())
            .orElse(List.of(field));
    boolean whole =
        part == Act.Kind.CODE ? typist.typeCode(boxes, secret) : typist.type(field, secret);
    say(whole ? "" : "The field lost the focus. Click it, and try again.");
  }

  private void answerPasskeyRequest(SurveyedPage page) {
    if (page.survey().signs().passkey().equals("get")) {
      setup.authenticator().sign(page.passkeyFrame());
      usedPasskey = true;
    }
  }

  private void examineIfDue(Supplier<Survey> page) {
    boolean begun =
        usedPasskey
            || recorder.acts().stream()
                .anyMatch(
                    act ->
                        act.kind() == Act.Kind.PASS
                            || (act.element().masked() && !act.text().isEmpty()));
    if (lesson.isEmpty() && begun && verifier.isWorthTrying(lessonOrigins.site(), page.get())) {
      examine(false);
      say("");
    }
  }

  private void finish() {
    Origin own = lessonOrigins.site().origin();
    if (window.isLoading() || !window.origin().equals(Optional.of(own))) {
      throw new Failure("go on until a page of " + own + " shows that you are signed in");
    }
    examine(true);
    say(
        lesson.isPresent()
            ? ""
            : "With this session, a new browser is shown nothing here that a stranger is not. Finish the sign-in or open a page of your account, and try again.");
  }

  private void examine(boolean claimed) {
    say("Checking whether you are signed in… Your clicks and keys wait until then.");
    Site site = lessonOrigins.site();
    lesson =
        verifier
            .examine(site, this::typedTexts, claimed)
            .map(
                passed ->
                    new LessonBuilder(site, lessonOrigins.refused(), typedTexts(), passed.account())
                        .lesson(passed.success(), notesOf(passed)));
  }

  private List<String> notesOf(LessonVerifier.Passed passed) {
    return Stream.concat(recorder.notes().stream(), passed.notes().stream()).toList();
  }

  /** The store is read only if something was typed that must be compared with it. */
  private TypedTexts typedTexts() {
    List<Act> acts = recorder.acts();
    boolean typed = acts.stream().anyMatch(act -> !act.text().isEmpty());
    Credentials credentials = setup.credentials();
    return new TypedTexts(
        acts,
        stored(typed, credentials::username).or(credentials::knownName),
        stored(typed, credentials::password),
        credentials.known());
  }

  private static Optional<Secret> stored(boolean wanted, Supplier<Secret> read) {
    try {
      return wanted ? Optional.of(read.get()) : Optional.empty();
    } catch (Failure unreadable) {
      return Optional.empty();
    }
  }

  /** Shows a failure in the viewer, where the person can mend it, and does not end the lesson. */
  private void showingFailure(Runnable work) {
    try {
      work.run();
    } catch (Failure e) {
      say(Sentence.of(Failure.describe(e)));
    } catch (PlaywrightException pageChanged) {
      say("");
    }
  }

  private void say(String words) {
    viewerState.show("notice", words);
  }
}
