package securebrowser.pages;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Finds what a form may have needed and was not given. A site answers that as it answers a wrong
 * password, so its refusal then says nothing of the stored values.
 *
 * @param before the page as it was before the form was filled in
 */
public record Omissions(Survey before, Form sent) {
  private static final List<String> NEVER_EMPTY = List.of("radio", "range", "file", "reset");

  /** A field of the form that stayed empty, and is not marked as optional. */
  public Optional<Control> emptyField() {
    // Many forms have a field for a code, which only some accounts need.
    return emptyFieldsOf(before, sent)
        .filter(field -> !sent.fields().contains(field) && !FieldRoles.isMarkedAsCode(field))
        .findFirst();
  }

  /** A field that the form has gained, now that it has come back as {@code again}. */
  public Optional<Control> newField(Survey after, Form again) {
    List<String> known = before.fields().map(field -> field.facts().name()).toList();
    return emptyFieldsOf(after, again)
        .filter(field -> !again.fields().contains(field) && !known.contains(field.facts().name()))
        .findFirst();
  }

  /** Whether the form has a bot check that asks nothing, and may have scored us as a bot. */
  public boolean hasHiddenCheck() {
    return before.all().stream()
        .filter(control -> control.inForm() && control.sharesFormWith(sent.last()))
        .anyMatch(
            control -> !control.facts().tag().equals("a") && Keywords.CAPTCHA.in(control.words()));
  }

  private static Stream<Control> emptyFieldsOf(Survey page, Form form) {
    FieldGroup group = FieldGroup.around(form.last(), page.shown().toList(), page);
    return group.fields().stream()
        .filter(field -> mayBeNeeded(field) && !FieldRoles.saysSearch(field))
        .filter(field -> field.facts().required() || !group.isDecoy(field));
  }

  private static boolean mayBeNeeded(Control field) {
    ControlFacts facts = field.facts();
    if (!field.awaitsInput() || NEVER_EMPTY.contains(facts.type())) {
      return false;
    }
    return facts.required() || !(field.isTick() || FieldRoles.isOptional(field));
  }
}
