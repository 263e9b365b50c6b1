package securebrowser.signin.survey;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;

/**
 * Picks the sign-in fields and their button. A site file's selector replaces the guess for its
 * part.
 */
public record FormFinder(Survey survey, Map<String, String> selectors) {
  private static final int MIN_BOXES = 4;

  /** The likeliest sign-in form with a password field; not one that sets a new password. */
  public Optional<Form> passwordForm() {
    return chosen(
            "pass",
            () ->
                best(
                    survey
                        .shown()
                        .filter(
                            field ->
                                field.isPassword()
                                    && !field.facts().disabled()
                                    && !setsPassword(field)),
                    this::passwordScore))
        .map(
            password ->
                new Form(
                    chosen("user", () -> userBeside(password)),
                    Optional.of(password),
                    codeForm()
                        .filter(form -> form.certain() && form.last().sharesFormWith(password))
                        .map(Form::code)
                        .orElse(List.of()),
                    selectors.containsKey("pass") || passwordScore(password) >= -1));
  }

  /** A first step that asks for the user name alone. */
  public Optional<Form> userForm() {
    return chosen(
            "user",
            () ->
                best(
                    texts()
                        .filter(
                            field ->
                                !field.facts().aside()
                                    && !isCode(field)
                                    && peersOf(field).noneMatch(Control::isPassword)),
                    this::userScore))
        .filter(field -> selectors.containsKey("user") || userScore(field) >= 0)
        .map(
            field ->
                new Form(
                    Optional.of(field),
                    Optional.empty(),
                    List.of(),
                    selectors.containsKey("user") || userScore(field) >= 3));
  }

  public Optional<Form> codeForm() {
    List<Control> boxes = texts().filter(field -> field.facts().maxLength() == 1).toList();
    if (boxes.size() >= MIN_BOXES) {
      return Optional.of(new Form(Optional.empty(), Optional.empty(), boxes, true));
    }
    List<Control> marked = texts().filter(FormFinder::isCode).toList();
    List<Control> code =
        chosen("code", () -> marked.stream().findFirst())
            .map(field -> marked.size() >= MIN_BOXES ? marked : List.of(field))
            .orElse(List.of());
    if (!code.isEmpty()) {
      return Optional.of(new Form(Optional.empty(), Optional.empty(), code, true));
    }
    List<Control> rest =
        texts()
            .filter(field -> !field.facts().aside() && !field.facts().type().equals("email"))
            .toList();
    boolean codeLike =
        !rest.isEmpty()
            && rest.stream()
                .allMatch(
                    field ->
                        field.facts().numeric()
                            || field.facts().type().matches("tel|number")
                            || (field.facts().maxLength() >= 4 && field.facts().maxLength() <= 10)
                            || field
                                .words()
                                .matches("(?is).*(c[oó]d[ei]|kod|pin|token|код|コード|码).*"));
    return codeLike && (rest.size() == 1 || rest.size() == 6)
        ? Optional.of(new Form(Optional.empty(), Optional.empty(), rest, false))
        : Optional.empty();
  }

  /** The button that sends {@code field}; it may be disabled. */
  public Optional<Control> submitFor(Control field) {
    return chosen(
        "submit",
        () ->
            best(
                survey
                    .shown()
                    .filter(
                        button ->
                            button.isClickable()
                                && button.sharesFormWith(field)
                                && (button.facts().link().isEmpty()
                                    || button.facts().link().matches("javascript:.*|.*#"))
                                && (Words.SIGN_IN.in(button.facts().text())
                                    || !(Words.SIDE_BUTTON.in(button.facts().text())
                                        || Words.SIGN_UP.in(button.facts().text())))
                                // An unnamed button beside a password field most often shows the
                                // password.
                                && ((button.isSubmit() && button.inForm())
                                    || (button.index() > field.index()
                                        && !button.facts().text().isBlank()))),
                button ->
                    (button.isSubmit() && button.inForm() ? 1000 : 0)
                        + (button.index() > field.index() ? 200 : 0)
                        + (Words.SIGN_IN.in(button.facts().text()) ? 100 : 0)
                        - (Words.SINGLE_SIGN_ON.in(button.words())
                                || Words.SIDE_BUTTON.in(button.words())
                            ? 500
                            : 0)
                        + (button.inForm() ? 0 : button.closenessTo(field))));
  }

  private Optional<Control> chosen(String part, Supplier<Optional<Control>> guess) {
    String selector = selectors.get(part);
    return selector == null ? guess.get() : survey.find(selector);
  }

  private Stream<Control> texts() {
    return survey.shown().filter(field -> field.isText() && !field.facts().readOnly());
  }

  /**
   * The other fields of the smallest block that holds a text field too: one form can span a page.
   */
  private Stream<Control> peersOf(Control field) {
    List<Control> others =
        survey
            .shown()
            .filter(
                other ->
                    !other.facts().equals(field.facts())
                        && other.sharesFormWith(field)
                        && (other.isText() || other.isPassword()))
            .toList();
    int depth =
        others.stream()
            .filter(other -> other.isText() && !other.facts().obscured())
            .mapToInt(field::closenessTo)
            .max()
            .orElse(0);
    return others.stream().filter(other -> field.closenessTo(other) >= depth);
  }

  private boolean setsPassword(Control field) {
    return peersOf(field)
        .anyMatch(
            other ->
                other.isPassword()
                    && (field.facts().obscured() || !other.facts().obscured())
                    && (!field.completes("current-password")
                        || texts().noneMatch(field::sharesFormWith)));
  }

  private int passwordScore(Control field) {
    long extra =
        peersOf(field)
            .filter(other -> other.isText() && !other.facts().obscured() && !isCode(other))
            .skip(1)
            .count();
    return (field.completes("current-password") ? 6 : 0)
        - (field.completes("new-password") ? 3 : 0)
        - (field.facts().obscured() ? 1 : 0)
        - (int) extra
        + contextScore(field);
  }

  private Optional<Control> userBeside(Control password) {
    return best(
            survey
                .shown()
                .filter(
                    field ->
                        field.isText()
                            && field.sharesFormWith(password)
                            && !isCode(field)
                            && (field.inForm() || !field.facts().aside())),
            field ->
                (field.facts().obscured() ? 0 : 100_000)
                    + (field.completes("username") ? 10_000 : 0)
                    + (field.index() < password.index() ? 5000 : 0)
                    + 20 * field.closenessTo(password)
                    + (field.completes("email")
                            || field.facts().type().equals("email")
                            || Words.USER.in(field.facts().names())
                        ? 100
                        : 0)
                    - Math.min(19, Math.abs(password.index() - field.index())))
        .filter(field -> !field.facts().readOnly() || !field.facts().filled());
  }

  private int userScore(Control field) {
    boolean passwordToCome =
        field.inForm()
            && survey.all().stream()
                .anyMatch(other -> other.isPassword() && other.sharesFormWith(field));
    return (field.completes("username") ? 4 : 0)
        + (passwordToCome ? 3 : 0)
        + (Words.USER.in(field.facts().names()) ? 1 : 0)
        - (field.facts().obscured() ? 1 : 0)
        - (peersOf(field).anyMatch(other -> !other.facts().obscured()) ? 2 : 0)
        + contextScore(field);
  }

  private int contextScore(Control field) {
    String words =
        field.facts().formNames()
            + " "
            + survey
                .shown()
                .filter(button -> button.isSubmit() && button.sharesFormWith(field))
                .max(Comparator.comparingInt(field::closenessTo))
                .map(Control::words)
                .orElse("");
    return (Words.SIGN_IN.in(words) ? 3 : 0) - (Words.SIGN_UP.in(words) ? 3 : 0);
  }

  private static boolean isCode(Control field) {
    return field.completes("one-time-code") || Words.CODE.in(field.words());
  }

  /** The first of those with the highest score. */
  static Optional<Control> best(Stream<Control> candidates, ToIntFunction<Control> score) {
    return candidates.reduce(
        (first, other) -> score.applyAsInt(other) > score.applyAsInt(first) ? other : first);
  }
}
