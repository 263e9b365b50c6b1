package securebrowser.signin.plan;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import securebrowser.pages.Control;
import securebrowser.pages.Form;
import securebrowser.pages.FormFinder;
import securebrowser.pages.Need;
import securebrowser.pages.Openers;
import securebrowser.pages.Pace;
import securebrowser.pages.Reading;
import securebrowser.pages.Reading.Kind;
import securebrowser.pages.Survey;

/** The moves on the way to a form, before the password has been sent. */
record Opening(Situation now) {
  private static final int MAX_CLICKS = 12;
  private static final int MAX_RESTARTS = 4;

  /** A consent overlay is refused, and the way to the identity provider is taken. */
  Optional<Move> beforeAnyForm() {
    if (!isBeforePassword()
        || (now.reading().need().filter(Need::followsTheRightPassword).isPresent()
            && now.progress().sentAnything())) {
      return Optional.empty();
    }
    return click(
        openers()
            .consentRefusal()
            .or(() -> openers().first().filter(any -> !now.progress().sentAnything())),
        false);
  }

  /** For a page with no form that we are sure of: from the likeliest move down to plain guesses. */
  Optional<Move> search() {
    MoveHistory progress = now.progress();
    Reading reading = now.reading();
    if (!isBeforePassword()
        || now.page().signs().loading()
        || reading.form().filter(Form::certain).isPresent()) {
      return Optional.empty();
    }
    boolean mayHaveForm = !reading.is(Kind.PERSON, Kind.ACCOUNT);
    Supplier<Optional<Form>> nameForm =
        () -> now.forms().userForm().filter(form -> !progress.sentNameOn(now.page().origin()));
    Optional<Form> guess = mayHaveForm ? now.forms().passwordForm().or(nameForm) : Optional.empty();
    Optional<Move> sent =
        guess
            .filter(any -> now.pace().isAtLeast(Pace.SETTLED))
            .map(form -> Planner.send(now, form));
    Optional<Move> touch = mayHaveForm ? touch() : Optional.empty();
    if (progress.sentAnything()
        || (reading.is(Kind.PERSON) && now.forms().passwordForm().isPresent())) {
      return touch.or(() -> sent);
    }
    // A click that has not shown its effect yet must not be followed by the next best.
    boolean ready = progress.clicked().isEmpty() || now.pace().isAtLeast(Pace.SETTLED);
    if (guess.flatMap(now.forms()::signalFor).filter(signal -> !signal.isAGuess()).isPresent()) {
      return touch.or(() -> sent);
    }
    return touch
        .or(() -> click(openers().likeliest(false).filter(any -> ready), false))
        .or(() -> sent)
        .or(this::guess);
  }

  Optional<Move> touch() {
    FormFinder forms = now.forms();
    if (!isBeforePassword() || forms.passwordForm().isPresent()) {
      return Optional.empty();
    }
    List<Control> touched =
        now.progress().thisStage().all(Move.Touch.class).map(Move.Touch::control).toList();
    Optional<Control> user = forms.userForm().filter(Form::certain).flatMap(Form::user);
    return forms.maybeMasked().stream()
        .filter(field -> !user.equals(Optional.of(field)))
        .filter(field -> touched.stream().noneMatch(old -> isSame(old, field)))
        .reduce((earlier, later) -> later)
        .map(Move.Touch::new);
  }

  private Optional<Move> guess() {
    MoveHistory progress = now.progress();
    Survey page = now.page();
    if (!now.isOver()) {
      return Optional.empty();
    }
    boolean away = !page.url().equals(now.site().loginUrl());
    // In an account, an unknown button could be one that deletes.
    boolean safe =
        now.reading().is(Kind.OTHER, Kind.LOADING, Kind.CODE)
            && !(now.mayBeSignedIn() && (page.offersSignOut() || away));
    boolean lost =
        away
            && progress.all(Move.Click.class).anyMatch(Move.Click::guess)
            && progress.all(Move.Restart.class).count() < MAX_RESTARTS;
    return click(openers().likeliest(true).filter(any -> safe), true)
        .or(() -> Planner.when(lost, Move.RESTART));
  }

  private static boolean isSame(Control one, Control other) {
    return one.frame() == other.frame()
        && one.index() == other.index()
        && one.signature().equals(other.signature());
  }

  private boolean isBeforePassword() {
    return now.progress().sentPassword().isEmpty() && !now.site().httpAuth();
  }

  private Optional<Move> click(Optional<Control> button, boolean guess) {
    return button
        .filter(any -> now.progress().clicked().size() < MAX_CLICKS)
        .map(control -> new Move.Click(control, guess));
  }

  private Openers openers() {
    return new Openers(now.page(), now.site(), now.progress().clicked());
  }
}
