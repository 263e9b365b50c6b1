package securebrowser.pages;

import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The buttons that could send a form, the likeliest first. A form's own submit buttons come ahead
 * of anything that a script has made into one.
 */
record SendButtons(List<Control> all) {
  static final SendButtons NONE = new SendButtons(List.of());

  // A dialog may keep its buttons in a footer, a few blocks outside the form.
  private static final int MAX_BLOCKS_APART = 7;
  private static final int MAX_LABEL = 60;
  private static final int MAX_CANDIDATES = 100;

  /** {@code before} and {@code after} are the controls on each side of the form's {@code field}. */
  static SendButtons of(Control field, List<Control> before, List<Control> after) {
    List<Control> following =
        after.stream().filter(it -> couldSend(it, field)).limit(MAX_CANDIDATES).toList();
    List<Control> plain = following.stream().filter(button -> !isSide(button)).toList();
    List<Control> earlier =
        before.stream().filter(it -> it.submits() && it.sharesFormWith(field)).toList();
    return new SendButtons(
        Stream.of(
                submits(plain, field),
                following.stream().filter(SendButtons::submitsASignIn).toList(),
                scripted(plain, button -> button.sharesFormWith(field)),
                following.stream().filter(Control::submits).filter(it -> !it.isBlank()).toList(),
                earlier.stream().filter(button -> !isSide(button)).toList(),
                scripted(plain, button -> button.isButton() || says(button)))
            .filter(buttons -> !buttons.isEmpty())
            .findFirst()
            .orElse(List.of()));
  }

  /** Whether a control plainly sends the form that {@code field} is in, or one like it. */
  static boolean sends(Control control, Control field) {
    return couldSend(control, field) && (control.submits() || says(control)) && !isSide(control);
  }

  /** The one to press. */
  Optional<Control> chosen() {
    List<Control> ours = all.stream().filter(button -> !isForAnotherTask(button)).toList();
    return Stream.of(
            ours.stream().filter(it -> says(it) && it.topic() != Topic.EITHER),
            ours.stream().filter(SendButtons::says),
            ours.stream(),
            all.stream())
        .flatMap(buttons -> buttons)
        .findFirst();
  }

  /**
   * Whether the first says to sign in, in words that cannot mean to sign up, and no rival says to
   * sign up. Rivals before it that say one of the {@code passed} words do not count.
   */
  boolean saySignIn(Keywords... passed) {
    return rivals()
            .dropWhile(button -> Stream.of(passed).anyMatch(button::says))
            .limit(1)
            .anyMatch(button -> button.topic() == Topic.SIGN_IN && !button.isBlank())
        && rivals().noneMatch(button -> button.says(Keywords.SIGN_UP));
  }

  /** Whether the first is for something else, and so is each rival. */
  boolean sayAnotherTask() {
    return !all.isEmpty() && rivals().allMatch(it -> isForAnotherTask(it) && !it.isBlank());
  }

  /** Whether any of those that are shown as equals says to sign in. */
  boolean includeSignIn() {
    return rivals().anyMatch(button -> button.topic() == Topic.SIGN_IN);
  }

  boolean leadWithAnotherTask() {
    return first(SendButtons::isForAnotherTask);
  }

  boolean first(Predicate<Control> test) {
    return all.stream().limit(1).anyMatch(test);
  }

  /** The first, and those that are shown as its equals. */
  private Stream<Control> rivals() {
    return all.stream().filter(button -> button.submits() || button.standsBeside(all.get(0)));
  }

  /** Where one form spans the page, a nearer link that says to sign in is its true button. */
  private static List<Control> submits(List<Control> buttons, Control field) {
    // A <button> with no words and no type most often shows the password.
    boolean worded = buttons.stream().anyMatch(it -> it.isButton() && says(it));
    List<Control> submits =
        buttons.stream()
            .filter(Control::submits)
            .filter(it -> !(worded && it.isBlank() && it.facts().tag().equals("button")))
            .toList();
    int depth = submits.stream().mapToInt(field::closenessTo).findFirst().orElse(0);
    boolean headed = Topic.of(field.facts().heading()) == Topic.SIGN_IN;
    boolean outranked =
        buttons.stream()
            .takeWhile(button -> !submits.contains(button))
            .anyMatch(it -> it.says(Keywords.SIGN_IN) && (it.closenessTo(field) > depth || headed));
    return outranked && submits.stream().noneMatch(it -> it.says(Keywords.SIGN_IN))
        ? List.of()
        : submits.stream().filter(button -> button.closenessTo(field) >= depth - 1).toList();
  }

  /** What looks like a button or says what it does, and failing that any other words. */
  private static List<Control> scripted(List<Control> controls, Predicate<Control> where) {
    List<Control> worded =
        controls.stream()
            .filter(where)
            .filter(it -> !it.isBlank() || says(it) || it.isNamedSubmit())
            .toList();
    List<Control> likely =
        worded.stream()
            .filter(it -> it.isButton() || it.isBlank() || (says(it) && !isForAnotherTask(it)))
            .toList();
    return likely.isEmpty() ? worded : likely;
  }

  /** Such as "Log in to the helpdesk", whose other words could pass for a side button's. */
  private static boolean submitsASignIn(Control button) {
    return button.submits()
        && button.topic() == Topic.SIGN_IN
        && !button.says(Keywords.PROVIDER)
        && !button.label().contains("?");
  }

  private static boolean couldSend(Control control, Control field) {
    int apart = field.facts().ancestors().size() - control.closenessTo(field);
    return control.isClickable()
        && !control.leadsAway()
        && control.facts().text().length() <= MAX_LABEL
        && (control.inForm()
            ? control.sharesFormWith(field)
            : !field.inForm() || apart <= MAX_BLOCKS_APART);
  }

  private static boolean says(Control button) {
    return button.topic() != Topic.NONE || button.says(Keywords.GO);
  }

  private static boolean isForAnotherTask(Control button) {
    return button.topic() == Topic.ANOTHER_TASK;
  }

  /** Help, another way to sign in, and the like. */
  static boolean isSide(Control button) {
    String words = button.isBlank() ? button.names() : button.facts().text();
    return button.facts().type().equals("reset")
        || button.isProviderButton()
        || button.isCaptcha()
        || (button.says(Keywords.PROVIDER_NAME) && !button.submits())
        || SignInPhrases.OTHER_WAY.in(words)
        || (button.isBlank() && Keywords.PROVIDER_NAME.in(words))
        || Stream.of(
                Keywords.SIDE_BUTTON,
                Keywords.HELP,
                Keywords.FORGOT,
                Keywords.REMEMBER,
                Keywords.SEARCH)
            .anyMatch(list -> list.in(words));
  }
}
