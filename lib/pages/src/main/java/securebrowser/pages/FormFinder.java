package securebrowser.pages;

import static java.util.stream.Collectors.toSet;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import securebrowser.config.Site;
import securebrowser.config.SiteStep;

/**
 * Picks the sign-in fields and their button. A site file's selector replaces the guess for its
 * part, and a field that one of its steps fills is left to that step.
 *
 * @param passwordField the signature of the field that took the password, once one has
 */
public record FormFinder(Survey survey, Site site, Optional<String> passwordField) {
  private static final int MIN_BOXES = 4;
  private static final int MAX_PROBED = 4;

  /** Before any password has been sent. */
  public FormFinder(Survey survey, Site site) {
    this(survey, site, Optional.empty());
  }

  /** The likeliest sign-in form with a password field; not one that sets a new password. */
  public Optional<Form> passwordForm() {
    return chosen(
            "pass",
            () ->
                best(
                    free()
                        .filter(
                            field ->
                                isPassword(field)
                                    && !field.facts().disabled()
                                    && !setsPassword(field)),
                    this::passwordScore))
        .filter(password -> !Keywords.NEW_PASSWORD.in(password.facts().text()))
        .map(
            password ->
                new Form(
                    chosen("user", () -> userBeside(password)),
                    Optional.of(password),
                    codeBeside(password),
                    isSelected("pass") || passwordScore(password) >= -1));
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
                                    && peersOf(field).noneMatch(this::isPassword)),
                    this::userScore))
        .filter(field -> isSelected("user") || userScore(field) >= 0)
        .map(
            field ->
                new Form(
                    Optional.of(field),
                    Optional.empty(),
                    codeBeside(field),
                    isSelected("user") || userScore(field) >= 3));
  }

  public Optional<Form> codeForm() {
    List<Control> boxes =
        free()
            .filter(
                field ->
                    field.facts().maxLength() == 1
                        && (field.isText() || (field.isMasked() && isCode(field))))
            .toList();
    if (boxes.size() >= MIN_BOXES) {
      return Optional.of(new Form(Optional.empty(), Optional.empty(), boxes, true));
    }
    List<Control> marked =
        free()
            .filter(
                field ->
                    (field.isText() || field.isMasked())
                        && !field.facts().readOnly()
                        && isCode(field))
            .toList();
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
                .noneMatch(
                    field ->
                        field.facts().filled()
                            || Keywords.NO_CODE.in(
                                field.facts().text() + " " + field.facts().name()))
            && rest.stream()
                .allMatch(
                    field ->
                        field.facts().numeric()
                            || field.facts().type().matches("tel|number")
                            || (field.facts().maxLength() >= 4 && field.facts().maxLength() <= 10)
                            || Keywords.SOME_CODE.in(field.words()));
    return codeLike && (rest.size() == 1 || rest.size() == 6)
        ? Optional.of(new Form(Optional.empty(), Optional.empty(), rest, false))
        : Optional.empty();
  }

  /** The first empty field that the form cannot be sent without, and that is none of ours. */
  public Optional<Control> missingIn(Form form) {
    Control own = form.password().orElse(form.fields().get(0));
    // A form that marks none of its fields as required may need them all, unless the site file
    // names ours.
    boolean marks =
        isSelected("user")
            || isSelected("pass")
            || form.fields().stream().anyMatch(field -> field.facts().required());
    Set<Control> peers = peersOf(own).collect(toSet());
    return free()
        .filter(
            field -> field.isField() && field.sharesFormWith(own) && !form.fields().contains(field))
        .filter(
            field ->
                !field.facts().filled()
                    && !field.facts().disabled()
                    && !field.facts().readOnly()
                    && !field.facts().obscured()
                    && !field.facts().aside())
        .filter(
            field ->
                !field.facts().type().equals("radio") && (field.inForm() || peers.contains(field)))
        .filter(
            field ->
                field.facts().required()
                    || (!marks
                        && form.password().isPresent()
                        && peers.contains(field)
                        && field.isText()
                        && !Keywords.OPTIONAL.in(field.words())))
        .findFirst();
  }

  /**
   * The few empty text fields, of which one may turn into the password field once it has the focus.
   */
  public List<Control> maybeMasked() {
    List<Control> empty =
        texts()
            .filter(
                field ->
                    field.facts().type().equals("text")
                        && !field.facts().filled()
                        && !field.facts().aside())
            .toList();
    return empty.size() <= MAX_PROBED ? empty : List.of();
  }

  boolean asksForNewPassword() {
    return free().anyMatch(field -> isPassword(field) && setsPassword(field));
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
                                && (Keywords.SIGN_IN.in(button.facts().text())
                                    || !(Keywords.SIDE_BUTTON.in(button.facts().text())
                                        || Keywords.nameAnotherForm(button.facts().text())))
                                // An unnamed button beside a password field most often shows the
                                // password.
                                && ((button.isSubmit() && button.inForm())
                                    || (button.index() > field.index()
                                        && !button.facts().text().isBlank()))),
                button ->
                    (button.isSubmit() && button.inForm() ? 1000 : 0)
                        + (button.index() > field.index() ? 200 : 0)
                        + (Keywords.SIGN_IN.in(button.facts().text()) ? 100 : 0)
                        - (Keywords.SINGLE_SIGN_ON.in(button.words())
                                || Keywords.SIDE_BUTTON.in(button.words())
                            ? 500
                            : 0)
                        + (button.inForm() ? 0 : button.closenessTo(field))));
  }

  private Optional<Control> chosen(String part, Supplier<Optional<Control>> guess) {
    String selector = site.selectors().get(part);
    return selector == null ? guess.get() : survey.find(selector);
  }

  private boolean isSelected(String part) {
    return site.selectors().containsKey(part);
  }

  private Stream<Control> free() {
    List<Control> taken =
        site.steps().stream()
            .filter(step -> step.action() != SiteStep.Action.CLICK)
            .flatMap(step -> survey.find(step.selector()).stream())
            .toList();
    return survey.shown().filter(control -> !taken.contains(control));
  }

  private List<Control> codeBeside(Control field) {
    return codeForm()
        .filter(
            form ->
                form.certain() && form.last().sharesFormWith(field) && !form.code().contains(field))
        .map(Form::code)
        .orElse(List.of());
  }

  private Stream<Control> texts() {
    return free().filter(field -> field.isText() && !field.facts().readOnly());
  }

  /**
   * The other fields of the smallest block that holds a text field too: one form can span a page.
   */
  private Stream<Control> peersOf(Control field) {
    List<Control> others =
        free()
            .filter(
                other ->
                    !other.facts().equals(field.facts())
                        && other.sharesFormWith(field)
                        && (other.isText() || other.isMasked()))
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
    // Sign-in forms also say new-password, only to keep a browser from filling them in.
    boolean marked =
        field.completes("new-password")
            && !(userBeside(field).isPresent() && contextScore(field) > 0);
    return marked
        || Keywords.NEW_PASSWORD.in(field.facts().text() + " " + field.facts().name())
        || peersOf(field)
            .anyMatch(
                other ->
                    isPassword(other)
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
        - (field.completes("new-password") ? 1 : 0)
        - (field.facts().obscured() ? 1 : 0)
        - (int) extra
        + contextScore(field);
  }

  private Optional<Control> userBeside(Control password) {
    return best(
            free()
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
                            || Keywords.USER.in(field.facts().names())
                        ? 100
                        : 0)
                    + (Keywords.PERSONAL_ID.in(field.facts().text() + " " + field.facts().name())
                        ? 100
                        : 0)
                    - (isTenant(field) ? 300 : 0)
                    - (field.facts().filled() ? 20 : 0)
                    - Math.min(19, Math.abs(password.index() - field.index())))
        .filter(field -> !isTenant(field) || !field.facts().filled())
        .filter(field -> !field.facts().readOnly() || !field.facts().filled());
  }

  private int userScore(Control field) {
    boolean passwordToCome =
        field.inForm()
            && survey.all().stream()
                .anyMatch(other -> other.isMasked() && other.sharesFormWith(field));
    return (field.completes("username") ? 4 : 0)
        + (passwordToCome ? 3 : 0)
        + (Keywords.USER.in(field.facts().names()) ? 1 : 0)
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
    return (Keywords.SIGN_IN.in(words) ? 3 : 0) - (Keywords.nameAnotherForm(words) ? 3 : 0);
  }

  private static boolean isTenant(Control field) {
    String words = field.facts().text() + " " + field.facts().name();
    return Keywords.TENANT.in(words)
        && !Keywords.PERSONAL_ID.in(words)
        && !field.completes("username");
  }

  /** A field for a few characters is for no whole password. */
  private boolean isPassword(Control field) {
    long limit = field.facts().maxLength();
    return field.isMasked() && !isCode(field) && (limit < 0 || limit >= MIN_BOXES);
  }

  private boolean isCode(Control field) {
    if (Optional.ofNullable(site.selectors().get("code"))
        .flatMap(survey::find)
        .equals(Optional.of(field))) {
      return true;
    }
    if (!field.isMasked()) {
      return isMarkedAsCode(field)
          || Keywords.PASSCODE.in(field.words())
          || isCodeAfterPassword(field);
    }
    if (field.completes("current-password")
        || field.completes("new-password")
        || Keywords.PASSWORD.in(field.facts().text())
        || passwordField.equals(Optional.of(field.signature()))) {
      return false;
    }
    // Alone and before any password, a "passcode" or a "token" is the password.
    boolean second = maskedBefore(field).anyMatch(other -> other.facts().maxLength() != 1);
    String own = field.facts().text() + " " + field.facts().name();
    boolean codeLike =
        Keywords.SOME_CODE.in(own)
            || field.facts().numeric()
            || (field.facts().maxLength() > 0 && field.facts().maxLength() <= 8);
    return field.completes("one-time-code")
        || Keywords.SECOND_FACTOR.in(own)
        || (codeLike
            && (second
                || passwordField.isPresent()
                || (Keywords.SOME_CODE.in(own) && Keywords.SECOND_FACTOR.in(survey.text()))))
        || (passwordField.isPresent() && !second && Keywords.SECOND_FACTOR.in(survey.text()));
  }

  /** A plain "Code" that follows the password, on a site for which a seed is stored. */
  private boolean isCodeAfterPassword(Control field) {
    String own = field.facts().text() + " " + field.facts().name();
    return site.secrets().flatMap(Site.Secrets::totp).isPresent()
        && !field.facts().filled()
        && Keywords.SOME_CODE.in(own)
        && !Keywords.NO_CODE.in(own)
        && !isTenant(field)
        && maskedBefore(field).findAny().isPresent();
  }

  private Stream<Control> maskedBefore(Control field) {
    return survey
        .shown()
        .filter(
            other ->
                other.isMasked() && other.sharesFormWith(field) && other.index() < field.index());
  }

  private static boolean isMarkedAsCode(Control field) {
    return field.completes("one-time-code") || Keywords.SECOND_FACTOR.in(field.words());
  }

  /** The first of those with the highest score. */
  static Optional<Control> best(Stream<Control> candidates, ToIntFunction<Control> score) {
    return candidates.reduce(
        (first, other) -> score.applyAsInt(other) > score.applyAsInt(first) ? other : first);
  }
}
