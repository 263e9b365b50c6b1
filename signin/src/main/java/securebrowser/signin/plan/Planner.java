package securebrowser.signin.plan;

import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import securebrowser.config.Site;
import securebrowser.config.SiteStep;
import securebrowser.pages.Choices;
import securebrowser.pages.Choices.Way;
import securebrowser.pages.Control;
import securebrowser.pages.Form;
import securebrowser.pages.FormFeedback;
import securebrowser.pages.FormFinder;
import securebrowser.pages.Need;
import securebrowser.pages.Pace;
import securebrowser.pages.Reading;
import securebrowser.pages.Reading.Kind;
import securebrowser.pages.Survey;
import securebrowser.signin.plan.Move.Lack;

/** Picks the next move. It sends each secret once, since a retry could lock the account. */
public final class Planner {
  private static final int MAX_MOVES = 150;
  private static final int MAX_SAME_ANSWERS = 3;
  private static final int MAX_OPENING_MILLIS = 1000;

  private final Situation now;
  private final Site site;
  private final Capabilities capabilities;
  private final MoveHistory progress;
  private final Survey page;
  private final Reading reading;

  private Planner(Situation now) {
    this.now = now;
    site = now.site();
    capabilities = now.capabilities();
    progress = now.progress();
    page = now.page();
    reading = now.reading();
  }

  public static Move next(Situation now) {
    return new Planner(now).next();
  }

  private Move next() {
    Move stop = new Move.Stop(Lack.UNKNOWN);
    if (now.pace() == Pace.BUSY) {
      return Move.WAIT;
    }
    Move otherwise = now.isOver() ? stop : Move.WAIT;
    if (!page.isOnOneOf(site.origins())) {
      // A redirect may only be passing through.
      return reading.is(Kind.FORM, Kind.NAME, Kind.ERROR) ? stop : otherwise;
    }
    if (progress.moves().size() > MAX_MOVES
        || (reading.need().equals(Optional.of(Need.SIGNAL)) && !page.showsSuccess(site))) {
      return stop;
    }
    Opening opening = new Opening(now);
    return step()
        .or(this::awaitNextStep)
        .or(this::proof)
        .or(opening::beforeAnyForm)
        .or(this::passkey)
        .or(this::passwordBehindALink)
        .or(this::submitSteps)
        .or(this::byKind)
        .or(opening::search)
        .or(this::afterFailedPasskey)
        .orElse(otherwise);
  }

  private Optional<Move> step() {
    Set<Integer> taken = progress.all(Move.Take.class).map(Move.Take::step).collect(toSet());
    for (int step = 0; step < site.steps().size(); step++) {
      Optional<Control> control =
          taken.contains(step) ? Optional.empty() : page.find(site.steps().get(step).selector());
      if (control.isPresent()) {
        return Optional.of(new Move.Take(step, control.get()));
      }
    }
    return Optional.empty();
  }

  /** A list that a step has clicked may open after a timer, and its form must not be sent first. */
  private Optional<Move> awaitNextStep() {
    boolean stepsFollow =
        progress
            .last()
            .filter(
                made ->
                    made.move() instanceof Move.Take take && take.step() + 1 < site.steps().size())
            .isPresent();
    return when(
        stepsFollow
            && now.pace() == Pace.WAITING
            && page.signs().timers().stream()
                .anyMatch(timer -> !timer.again() && timer.millis() <= MAX_OPENING_MILLIS),
        Move.WAIT);
  }

  /** The proof has a window of its own and waits there, so this page need not have finished. */
  private Optional<Move> proof() {
    boolean likely =
        page.showsSuccess(site)
            || (page.isOn(site.origin())
                && (reading.is(Kind.ACCOUNT)
                    || (reading.is(Kind.OTHER)
                        && now.pace().isAtLeast(Pace.FINISHED)
                        && !now.sentOnlyTheName())));
    boolean tried =
        progress
            .last()
            .filter(made -> made.move().equals(Move.PROVE) && made.page().url().equals(page.url()))
            .isPresent();
    return when(likely && now.mayBeSignedIn() && !tried && unsentStep().isEmpty(), Move.PROVE);
  }

  /** A passkey comes before the password only if it can stand alone. */
  private Optional<Move> passkey() {
    boolean first = !progress.sentAnything();
    boolean usable =
        (first ? capabilities.passkeyAlone() : capabilities.passkey())
            && progress.thisStage().all(Move.UsePasskey.class).findAny().isEmpty();
    String request = page.signs().passkey();
    if (usable && (request.equals("get") || (first && request.equals("get quietly")))) {
      return Optional.of(Move.PASSKEY);
    }
    boolean asked = reading.is(Kind.CHOICE) || (first && reading.is(Kind.FORM, Kind.NAME));
    return usable
            && asked
            && (first
                || !capabilities.seed()
                || new Choices(page).offer(Way.AUTHENTICATOR).isEmpty())
        ? pick(Way.PASSKEY)
        : Optional.empty();
  }

  /** A form for the name alone may be for a texted code, where the page also offers a password. */
  private Optional<Move> passwordBehindALink() {
    boolean due =
        capabilities.password()
            && !progress.sentAnything()
            && reading.is(Kind.NAME, Kind.CODE, Kind.OTHER)
            && now.forms().userForm().isPresent();
    return due ? pick(Way.PASSWORD) : Optional.empty();
  }

  /** Sends what steps have filled in, unless the form also has a field of ours. */
  private Optional<Move> submitSteps() {
    boolean ours = reading.form().filter(form -> form.certain() && isDue(form)).isPresent();
    return unsentStep().filter(field -> !ours).map(Move.Submit::new);
  }

  private Optional<Move> byKind() {
    if (page.signs().passkey().equals("get") && !reading.is(Kind.FORM, Kind.NAME, Kind.CODE)) {
      return anotherWay().or(() -> when(now.isOver(), new Move.Stop(Lack.PASSKEY)));
    }
    return switch (reading.kind()) {
      case FORM, NAME -> form(reading.form().orElseThrow());
      case CODE -> code(reading.form().orElseThrow());
      case PROMPT ->
          reading
              .answer()
              .filter(button -> !wasClickedHere(button))
              .map(button -> new Move.Click(button, false));
      case CHOICE -> anotherWay();
      case PERSON ->
          progress.sentAnything() && reading.need().equals(Optional.of(Need.APPROVAL))
              ? anotherWay()
              : Optional.empty();
      case OTHER ->
          progress.sentAnything() && progress.sentPassword().isEmpty()
              ? pick(Way.PASSWORD)
              : loneField();
      case LOADING, ACCOUNT, ERROR -> Optional.empty();
    };
  }

  private Optional<Move> form(Form form) {
    if (!isDue(form)) {
      return form.password().isEmpty() && progress.sentPassword().isEmpty()
          ? anotherWay()
          : Optional.empty();
    }
    if (!form.certain() && !progress.sentAnything()) {
      return Optional.empty();
    }
    // A drawer that is still sliding in can show the password field before the name's.
    if (!progress.sentAnything()
        && now.forms().hidesAName(form)
        && !now.pace().isAtLeast(Pace.SETTLED)) {
      return Optional.of(Move.WAIT);
    }
    return new Opening(now).touch().or(() -> Optional.of(send(now, form)));
  }

  /**
   * After the password, and a proof that failed, a field in a language that we lack is the code's.
   */
  private Optional<Move> loneField() {
    return now.forms()
        .loneField()
        .filter(any -> progress.sentPassword().isPresent() && !page.offersSignOut())
        .filter(any -> capabilities.seed() || capabilities.codeWait())
        .flatMap(this::code);
  }

  private boolean isDue(Form form) {
    if (site.httpAuth()) {
      return false;
    }
    if (form.password().isEmpty() && form.user().isEmpty()) {
      return progress.sentCode().isEmpty();
    }
    Optional<Form> sent = progress.sentPassword().flatMap(MoveHistory.Made::form);
    if (sent.isEmpty()) {
      return form.password().isPresent() || !progress.sentNameOn(page.origin());
    }
    // The site has taken the password, and wants it once more together with a code.
    return form.password().isPresent()
        && !form.code().isEmpty()
        && progress.sentCode().isEmpty()
        && progress
            .sentPassword()
            .flatMap(made -> new FormFinder(made.page(), site).codeForm())
            .filter(Form::certain)
            .isEmpty()
        && now.reply()
            .filter(it -> it.kind() == FormFeedback.Kind.SILENT || it.speaksOfACode())
            .isPresent();
  }

  private Optional<Move> code(Form form) {
    if (!isDue(form)
        || (!form.certain() && !(progress.sentAnything() && now.pace().isAtLeast(Pace.FINISHED)))) {
      return Optional.empty();
    }
    boolean sent = new Choices(page).codeWasSent();
    if (capabilities.codeWait() || (capabilities.seed() && !sent)) {
      return Optional.of(send(now, form));
    }
    return anotherWay().or(() -> Optional.of(new Move.Stop(sent ? Lack.SENT_CODE : Lack.CODE)));
  }

  /** The move for a form that is due: it is sent, or what it lacks is named. */
  static Move send(Situation now, Form form) {
    Capabilities capabilities = now.capabilities();
    if (!capabilities.password() && (form.user().isPresent() || form.password().isPresent())) {
      return new Move.Stop(Lack.SECRETS);
    }
    Optional<Control> missing = now.forms().missingIn(form);
    if (missing.isPresent()) {
      return new Move.Stop(Lack.FIELD, missing);
    }
    boolean hasCode = capabilities.codeWait() || capabilities.seed();
    if (!hasCode
        && form.code().stream()
            .anyMatch(
                field -> field.facts().required() || now.progress().sentPassword().isPresent())) {
      return new Move.Stop(Lack.CODE);
    }
    Optional<Control> user =
        form.user()
            .filter(
                field ->
                    capabilities.username()
                        || form.password().isEmpty()
                        || field.facts().required());
    return new Move.Send(
        new Form(user, form.password(), hasCode ? form.code() : List.of(), form.certain()));
  }

  /** The best of the ways on offer for which we have a secret, or the list of further ones. */
  private Optional<Move> anotherWay() {
    List<Way> ways = new ArrayList<>();
    if (capabilities.password() && progress.sentPassword().isEmpty()) {
      ways.add(Way.PASSWORD);
    }
    if (capabilities.seed() && progress.sentCode().isEmpty()) {
      ways.add(Way.AUTHENTICATOR);
    }
    if (capabilities.passkey() && progress.sentAnything()) {
      ways.add(Way.PASSKEY);
    }
    if (!ways.isEmpty()) {
      ways.add(Way.ANOTHER);
    }
    return ways.stream().flatMap(way -> pick(way).stream()).findFirst();
  }

  private Optional<Move> pick(Way way) {
    List<Move.Pick> earlier = progress.thisStage().all(Move.Pick.class).toList();
    // A click that has not shown its effect yet must not be followed by the next best.
    boolean pending =
        progress
            .last()
            .filter(
                made -> made.move() instanceof Move.Pick && made.page().text().equals(page.text()))
            .isPresent();
    return new Choices(page)
        .offer(way)
        .filter(offer -> !pending || now.isOver())
        .filter(
            offer ->
                earlier.stream()
                    .noneMatch(
                        old -> old.way() == way && old.offer().label().equals(offer.label())))
        .map(offer -> new Move.Pick(way, offer));
  }

  private Optional<Move> afterFailedPasskey() {
    boolean failed =
        now.isOver()
            && reading.is(Kind.ERROR, Kind.CHOICE)
            && progress.lastSent().filter(made -> made.move().equals(Move.PASSKEY)).isPresent();
    return when(
        failed
            && capabilities.password()
            && progress.sentPassword().isEmpty()
            && progress.all(Move.Restart.class).findAny().isEmpty(),
        Move.RESTART);
  }

  /** The field that the last move filled by a step, if it is still there. */
  private Optional<Control> unsentStep() {
    return progress
        .last()
        .map(MoveHistory.Made::move)
        .filter(Move.Take.class::isInstance)
        .map(move -> site.steps().get(((Move.Take) move).step()))
        .filter(step -> step.action() != SiteStep.Action.CLICK)
        .flatMap(step -> page.find(step.selector()));
  }

  private boolean wasClickedHere(Control button) {
    List<MoveHistory.Made> clicks =
        progress.moves().stream()
            .filter(
                made ->
                    made.move() instanceof Move.Click click
                        && click.control().signature().equals(button.signature()))
            .toList();
    return clicks.size() >= MAX_SAME_ANSWERS
        || clicks.stream().anyMatch(made -> made.page().text().equals(page.text()));
  }

  static Optional<Move> when(boolean condition, Move move) {
    return condition ? Optional.of(move) : Optional.empty();
  }
}
