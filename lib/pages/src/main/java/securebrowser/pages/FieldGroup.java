package securebrowser.pages;

import static java.util.Comparator.comparing;

import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The fields that a person sees as one form. That need not be a {@code <form>}: many pages have
 * none, and some have one around everything. So a group ends at a button, and at the edge of the
 * smallest block that holds its fields and that button.
 *
 * @param main the password field, or in a first step the field for the name
 * @param fields all of them, lists and ticks too
 * @param nearby the links, buttons and frames in that block or just outside it
 * @param heading the heading above it, unless that is another form's
 */
record FieldGroup(
    Survey page,
    Control main,
    List<Control> fields,
    SendButtons buttons,
    List<Control> nearby,
    String heading) {

  /** The group of {@code main}, among the shown {@code controls}. */
  static FieldGroup around(Control main, List<Control> controls, Survey page) {
    List<Control> row =
        controls.stream().filter(control -> control.frame() == main.frame()).toList();
    int at = row.indexOf(main);
    if (at < 0) {
      return new FieldGroup(page, main, List.of(main), SendButtons.NONE, List.of(), "");
    }
    int last = lastField(row, at);
    int end = nextField(row, last);
    List<Control> after = row.subList(last + 1, end);
    int first = firstField(row, at, after.stream().anyMatch(next -> endsForm(next, main)));
    int start = previousField(row, first) + 1;

    SendButtons buttons = SendButtons.of(main, row.subList(start, at), row.subList(at + 1, end));
    Optional<Control> before = nearestText(row.subList(first, at), main);
    int depth =
        Stream.concat(before.stream(), buttons.chosen().stream())
            .mapToInt(main::closenessTo)
            .min()
            .orElse(main.facts().ancestors().size() - 2);
    List<Control> fields =
        row.subList(first, end).stream()
            .filter(field -> field.isField() && field.sharesFormWith(main))
            .filter(field -> field.closenessTo(main) >= depth)
            .toList();
    List<Control> nearby =
        row.subList(start, end).stream()
            .filter(other -> !other.isField() && (other.sharesFormWith(main) || !other.inForm()))
            .filter(other -> other.closenessTo(main) >= depth - 1)
            .toList();
    return new FieldGroup(page, main, fields, buttons, nearby, headingOf(fields.get(0), row));
  }

  /** The fields that a person would type in, apart from the main one. */
  Stream<Control> others() {
    return fields.stream()
        .filter(field -> !field.equals(main) && field.isEntry() && !isDecoy(field));
  }

  /** Where a banner covers the whole form, being covered marks no field out. */
  boolean isDecoy(Control field) {
    return FieldRoles.isDecoy(field)
        && (!main.facts().obscured() || Keywords.DECOY.in(field.words()));
  }

  /** Those of the others that a person is expected to fill in. */
  Stream<Control> asked() {
    return others()
        .filter(field -> !FieldRoles.saysSearch(field) && !FieldRoles.standsInForPassword(field))
        .filter(field -> !field.isCaptcha() && !FieldRoles.isOptional(field));
  }

  /** The field for the user name. Of several, the first of these differences decides. */
  Optional<Control> name(Predicate<Control> isCode) {
    boolean asksForOne = asked().limit(2).count() == 1;
    return fields.stream()
        .filter(field -> field.takesText() && !FieldRoles.saysSearch(field) && !isCode.test(field))
        .filter(field -> field.inForm() || !field.facts().aside() || main.facts().aside())
        .filter(field -> FieldRoles.namesUser(field) || mayBeAnUnmarkedName(field, asksForOne))
        .max(
            comparing((Control field) -> !FieldRoles.isDecoy(field))
                .thenComparing(field -> field.completes("username"))
                .thenComparing(field -> field.index() <= main.index())
                .thenComparing(
                    field -> !FieldRoles.isTenant(field) && !FieldRoles.isOptional(field))
                .thenComparing(field -> !FieldRoles.standsInForPassword(field))
                .thenComparing(FieldRoles::namesUser)
                .thenComparing(field -> field.facts().required())
                .thenComparing(field -> !FieldRoles.isSearch(field))
                .thenComparing(main::closenessTo)
                .thenComparing(field -> !field.facts().filled())
                .thenComparing(
                    field -> FieldRoles.namesUser(field) ? -field.index() : field.index()))
        .filter(
            field ->
                !(field.facts().filled()
                    && (FieldRoles.isTenant(field) || field.facts().readOnly())));
  }

  /** What the page's code calls the form, its password field and its button. */
  String names() {
    return main.facts().formNames()
        + (main.isMasked() ? " " + main.facts().names() : "")
        + buttons.chosen().map(button -> " " + button.names()).orElse("");
  }

  /** What the page's address says, unless the page has another password that it could mean. */
  Topic address() {
    return page.fields().filter(Control::isMasked).allMatch(fields::contains)
        ? Topic.ofNames(Survey.topicalPartOf(page.url()))
        : Topic.NONE;
  }

  /** A sign-in links to the sign-up, and other forms link to the sign-in. */
  boolean pointsElsewhere(Stream<Control> links) {
    boolean mayHavePosts = page.signs().posts() || !page.hasFewLinks();
    return nearby.stream().noneMatch(link -> Keywords.SIGN_UP.in(link.words()) && link.inForm())
        && links
            .filter(link -> nearby.contains(link) || !(mayHavePosts && link.facts().inContent()))
            .filter(link -> !link.leadsToARecord())
            .anyMatch(this::leadsToAnotherSignIn);
  }

  private boolean mayBeAnUnmarkedName(Control field, boolean isTheOnlyOne) {
    return !field.isCaptcha()
        && !(field.facts().filled() && FieldRoles.standsInForPassword(field))
        && (field.index() <= main.index() || isTheOnlyOne);
  }

  private boolean leadsToAnotherSignIn(Control link) {
    String path = Survey.pathOf(link.facts().link());
    return link.leadsAway()
        && !path.equals(page.path())
        && !link.says(Keywords.PROVIDER)
        && !link.isProviderButton()
        && (Keywords.SIGN_IN.isAllOf(link.facts().text()) || Topic.ofNames(path) == Topic.SIGN_IN);
  }

  /** Whether a captcha guards this form, and not the newsletter's or the sign-up's beside it. */
  boolean hasCaptcha() {
    List<Control> foreign =
        page.fields()
            .filter(other -> other.frame() == main.frame() && other.isText())
            .filter(other -> !fields.contains(other) && !other.isCaptcha())
            .toList();
    return page.captchas().anyMatch(captcha -> isGuardedBy(captcha, foreign));
  }

  private boolean isGuardedBy(Control captcha, List<Control> foreignFields) {
    boolean loose = !captcha.inForm() && !captcha.facts().aside();
    if (captcha.frame() != main.frame()) {
      // What a captcha's own frame shows is stood for by that frame's element.
      return loose && captcha.inTopFrame();
    }
    if (fields.contains(captcha) || nearby.contains(captcha)) {
      return true;
    }
    // Further off, it belongs to the nearest field. In our own <form>, a tie is another group's.
    int theirs = foreignFields.stream().mapToInt(captcha::closenessTo).max().orElse(0);
    int ours = captcha.closenessTo(main);
    return loose ? ours >= theirs : main.inForm() && captcha.sharesFormWith(main) && ours > theirs;
  }

  private static int lastField(List<Control> row, int from) {
    Control main = row.get(from);
    int last = from;
    for (int at = from + 1; at < row.size() && !endsForm(row.get(at), main); at++) {
      last = row.get(at).isEntry() && row.get(at).sharesFormWith(main) ? at : last;
    }
    return last;
  }

  /** A table can put the button between the name and the password, if none follows them. */
  private static int firstField(List<Control> row, int from, boolean buttonFollows) {
    Control main = row.get(from);
    boolean complete = buttonFollows || !main.isMasked();
    int first = from;
    for (int at = from - 1; at >= 0; at--) {
      Control control = row.get(at);
      boolean named = row.get(first).takesText();
      if (endsForm(control, main) && (named || (complete && control.submits()))) {
        break;
      }
      first = control.isEntry() && control.sharesFormWith(main) ? at : first;
    }
    return first;
  }

  private static int nextField(List<Control> row, int from) {
    int at = from + 1;
    while (at < row.size() && !row.get(at).isEntry()) {
      at++;
    }
    return at;
  }

  private static int previousField(List<Control> row, int from) {
    int at = from - 1;
    while (at >= 0 && !row.get(at).isEntry()) {
      at--;
    }
    return at;
  }

  private static boolean endsForm(Control control, Control main) {
    return control.sharesFormWith(main) && SendButtons.sends(control, main);
  }

  private static Optional<Control> nearestText(List<Control> before, Control main) {
    return before.stream()
        .filter(field -> field.takesText() && field.sharesFormWith(main))
        .filter(
            field ->
                (!FieldRoles.isDecoy(field) || main.facts().obscured())
                    && !FieldRoles.saysSearch(field)
                    && !FieldRoles.standsInForPassword(field))
        .reduce((earlier, later) -> later);
  }

  private static String headingOf(Control first, List<Control> row) {
    String heading = first.facts().heading();
    boolean shared =
        row.stream()
            .filter(
                other ->
                    other.index() < first.index() && other.isEntry() && !FieldRoles.isSearch(other))
            .anyMatch(other -> other.facts().heading().equals(heading));
    return shared ? "" : heading;
  }
}
