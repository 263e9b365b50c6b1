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
  public record Room(
      Chromium chromium, Window window, Credentials credentials, Authenticator authenticator) {}

  /** What the viewer offers: the parts that are {@code stored}, and an origin to register. */
  private record Buttons(List<String> stored, boolean registered, Optional<String> stranger) {}

  private final Room room;
  private final Window window;
  private final ViewerState board;
  private final LessonOrigins registrar;
  private final Recorder recorder;
  private final LessonVerifier examiner;
  private Optional<Origin> stranger = Optional.empty();
  private Optional<Lesson> lesson = Optional.empty();
  private int writesAtRefusal = -1;
  private boolean usedPasskey;

  public TeachingTask(
      Site site, Room room, LessonOrigins registrar, Explanation explanation, ViewerState board) {
    this.room = room;
    this.window = room.window();
    this.board = board;
    this.registrar = registrar;
    this.recorder = new Recorder(window, site.steps());
    this.examiner = new LessonVerifier(room.chromium(), window, explanation);
    // At once, or the picture would move under a first click.
    showButtons();
  }

  @Override
  public Set<Origin> origins() {
    return registrar.site().origins();
  }

  @Override
  public Optional<Lesson> help(boolean acted) {
    registrar.listen().ifPresent(this::say);
    showButtons();
    window.keepWaiting();
    if (lesson.isEmpty()) {
      window
          .look()
          .filter(look -> look.pace() != Pace.BUSY)
          .ifPresent(
              look ->
                  telling(
                      () -> {
                        answerPasskeyRequest(look.page());
                        examineIfDue(look::survey);
                      }));
    }
    return lesson;
  }

  @Override
  public void relay(ViewerEvent event, Runnable deliver) {
    // A click in the account is no part of the sign-in, and is not delivered.
    if (event.type() == ViewerEvent.Type.MOUSE_PRESSED && !window.isLoading()) {
      telling(() -> examineIfDue(() -> window.survey().survey()));
    }
    if (lesson.isPresent()) {
      return;
    }
    switch (event.type()) {
      case PUT ->
          parts()
              .filter(part -> part.key().equals(event.text()))
              .forEach(part -> telling(() -> put(part)));
      case REGISTER ->
          stranger
              .filter(origin -> origin.toString().equals(event.text()))
              .ifPresent(origin -> telling(() -> register(origin)));
      case FINISH -> telling(this::finish);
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
    Optional<Site.Secrets> secrets = registrar.site().secrets();
    return Stream.of(
            secrets.flatMap(Site.Secrets::username).map(any -> Act.Kind.USER),
            secrets.map(any -> Act.Kind.PASS),
            secrets.flatMap(Site.Secrets::totp).map(any -> Act.Kind.CODE))
        .flatMap(Optional::stream);
  }

  private void showButtons() {
    Optional<Origin> ofPage = registrar.firstStranger(List.of(window.page().url()));
    // One that a field's frame or form led to is offered for as long as the page has that field.
    stranger =
        ofPage.or(
            () ->
                stranger.filter(
                    origin -> !origins().contains(origin) && window.writes() == writesAtRefusal));
    board.show(
        "teach",
        new Buttons(
            parts().map(Act.Kind::key).toList(), ofPage.isEmpty(), stranger.map(Origin::toString)));
  }

  private void register(Origin origin) {
    registrar.ask(origin);
    say("Answer the question in the terminal.");
  }

  private void put(Act.Kind part) {
    TargetFinder.Aim aim =
        Optional.of(window.page())
            .filter(any -> !window.isLoading())
            .flatMap(page -> TargetFinder.aim(page, Optional.empty()))
            .filter(
                it ->
                    TargetFinder.sightOf(it).takesEntry()
                        && TargetFinder.sightOf(it).tag().equals("input"))
            .orElseThrow(() -> new Failure("no text field has the focus; click the field first"));
    Optional<Origin> unknown =
        registrar.firstStranger(Typist.placesOf(aim.frame(), Optional.of(aim.element())));
    if (unknown.isPresent()) {
      stranger = unknown;
      writesAtRefusal = window.writes();
      throw new Failure(
          "nothing was typed, because it could go to "
              + unknown.get()
              + ", which is not registered");
    }
    Typist typist = new Typist(registrar.site());
    SurveyedPage page = window.survey();
    LiveControl field = page.fieldFor(aim.frame(), aim.element());
    typist.check(field);
    say(part == Act.Kind.CODE ? "Waiting for a new code…" : "Reading the store…");
    Credentials credentials = room.credentials();
    Secret secret =
        part == Act.Kind.USER
            ? credentials.username()
            : part == Act.Kind.PASS ? credentials.password() : credentials.newCode();
    recorder.put(part, aim);
    List<LiveControl> boxes =
        new FormFinder(page.survey(), registrar.site(), Optional.empty())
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
      room.authenticator().sign(page.passkeyFrame());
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
                            || (act.sight().masked() && !act.text().isEmpty()));
    if (lesson.isEmpty() && begun && examiner.hasNews(registrar.site(), page.get())) {
      examine(false);
      say("");
    }
  }

  private void finish() {
    Origin own = registrar.site().origin();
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
    say("Checking whether you are signed in…");
    Site site = registrar.site();
    lesson =
        examiner
            .examine(site, this::entries, claimed)
            .map(
                passed ->
                    new LessonBuilder(site, registrar.refused(), entries(), passed.account())
                        .lesson(passed.success()))
            .map(found -> found.withNotes(recorder.notes()));
  }

  /** The store is read only if something was typed that must be compared with it. */
  private TypedTexts entries() {
    List<Act> acts = recorder.acts();
    boolean typed = acts.stream().anyMatch(act -> !act.text().isEmpty());
    Credentials credentials = room.credentials();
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

  /** What goes wrong with a button is for the person to mend. */
  private void telling(Runnable work) {
    try {
      work.run();
    } catch (Failure e) {
      say(Sentence.of(Failure.describe(e)));
    } catch (PlaywrightException pageChanged) {
      say("");
    }
  }

  private void say(String words) {
    board.show("notice", words);
  }
}
