package securebrowser.pages;

import java.util.List;
import java.util.Optional;
import securebrowser.config.Site;

/**
 * Tells the fields for a one-time code from those for a password or a name.
 *
 * @param shown the page's shown controls, apart from those that a step of the site file fills
 * @param passwordField the signature of the field that took the password, once one has
 * @param pageAsks the page has a masked field, and its text speaks of a second factor
 */
record CodeFields(
    Survey survey,
    Site site,
    List<Control> shown,
    Optional<String> passwordField,
    boolean pageAsks) {
  static final int MIN_BOXES = 4;
  private static final int USUAL_BOXES = 6;

  CodeFields(Survey survey, Site site, List<Control> shown, Optional<String> passwordField) {
    this(
        survey,
        site,
        shown,
        passwordField,
        survey.shown().anyMatch(Control::isMasked) && Keywords.SECOND_FACTOR.in(survey.text()));
  }

  /** One field, or a box for each character. */
  Optional<Form> form() {
    List<Control> boxes =
        shown.stream()
            .filter(field -> field.facts().maxLength() == 1)
            .filter(field -> field.isText() || (field.isMasked() && isCode(field)))
            .toList();
    if (boxes.size() >= MIN_BOXES) {
      return Optional.of(Form.ofCode(boxes, true));
    }
    List<Control> marked =
        shown.stream()
            .filter(field -> (field.isText() || field.isMasked()) && !field.facts().readOnly())
            .filter(this::isCode)
            .toList();
    Optional<Control> first =
        site.selectors().containsKey("code") ? selected() : marked.stream().findFirst();
    return first
        .map(field -> Form.ofCode(marked.size() >= MIN_BOXES ? marked : List.of(field), true))
        .or(this::guess);
  }

  /** A page's only field, if nothing says that it is for something else. */
  Optional<Form> loneField() {
    List<Control> fields =
        shown.stream().filter(field -> field.isEntry() && !field.facts().aside()).toList();
    boolean unknown =
        fields.size() == 1
            && fields.stream()
                .allMatch(
                    field ->
                        isUnclaimed(field)
                            && !FieldRoles.isPersonal(field)
                            && ControlPurpose.ofField(FieldRoles.own(field))
                                == ControlPurpose.UNKNOWN);
    return Optional.of(Form.ofCode(fields, false)).filter(any -> unknown && survey.hasFewLinks());
  }

  boolean isCode(Control field) {
    if (selected().equals(Optional.of(field)) || field.completes("one-time-code")) {
      return !isThePassword(field);
    }
    if (field.isMasked()) {
      return !isThePassword(field) && isMaskedCode(field);
    }
    return !field.completes("username")
        && (FieldRoles.isMarkedAsCode(field)
            || Keywords.PASSCODE.in(field.words())
            || isCodeAfterPassword(field));
  }

  private Optional<Control> selected() {
    return Optional.ofNullable(site.selectors().get("code")).flatMap(survey::find);
  }

  /** Fields for digits or a few characters, where the page has no others. */
  private Optional<Form> guess() {
    List<Control> fields =
        shown.stream()
            .filter(field -> field.isText() && !field.facts().readOnly() && !field.facts().aside())
            .filter(field -> !field.facts().type().equals("email"))
            .toList();
    boolean codeLike =
        (fields.size() == 1 || fields.size() == USUAL_BOXES)
            && fields.stream().allMatch(field -> isUnclaimed(field) && hasCodeShape(field));
    return Optional.of(Form.ofCode(fields, false)).filter(any -> codeLike);
  }

  private static boolean isUnclaimed(Control field) {
    return field.isText()
        && !field.facts().filled()
        && !field.facts().type().equals("email")
        && !Keywords.NO_CODE.in(FieldRoles.own(field));
  }

  private static boolean hasCodeShape(Control field) {
    long limit = field.facts().maxLength();
    return field.facts().numeric()
        || field.facts().type().matches("tel|number")
        || (limit >= MIN_BOXES && limit <= 10)
        || Keywords.SOME_CODE.in(field.words());
  }

  private boolean isThePassword(Control field) {
    return field.isMasked()
        && !selected().equals(Optional.of(field))
        && (field.completes("current-password")
            || field.completes("new-password")
            || field.says(Keywords.PASSWORD)
            || passwordField.equals(Optional.of(field.signature())));
  }

  /** Alone and before any password, a "passcode" or a "token" is the password. */
  private boolean isMaskedCode(Control field) {
    String own = repeatsAField(field) ? field.facts().text() : FieldRoles.own(field);
    long limit = field.facts().maxLength();
    boolean second = followsAPassword(field);
    boolean named = Keywords.SOME_CODE.in(own);
    boolean codeLike = named || field.facts().numeric() || (limit > 0 && limit <= 8);
    return Keywords.SECOND_FACTOR.in(own)
        || (codeLike && (second || passwordField.isPresent()))
        || (pageAsks && (named || (passwordField.isPresent() && !second)));
  }

  /** A plain "Code" that follows the password, on a site for which a seed is stored. */
  private boolean isCodeAfterPassword(Control field) {
    return site.secrets().flatMap(Site.Secrets::totp).isPresent()
        && isUnclaimed(field)
        && Keywords.SOME_CODE.in(FieldRoles.own(field))
        && !FieldRoles.isTenant(field)
        && followsAPassword(field);
  }

  /** A name such as "pin2", after "pin1", says nothing of a code. */
  private boolean repeatsAField(Control field) {
    String stem = field.facts().name().replaceAll("\\d", "");
    return shown.stream()
        .filter(other -> other.isMasked() && other.index() < field.index())
        .anyMatch(other -> other.facts().name().replaceAll("\\d", "").equals(stem));
  }

  private boolean followsAPassword(Control field) {
    return survey
        .shown()
        .filter(other -> other.isMasked() && other.facts().maxLength() != 1)
        .anyMatch(other -> other.sharesFormWith(field) && other.index() < field.index());
  }
}
