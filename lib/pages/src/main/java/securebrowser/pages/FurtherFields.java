package securebrowser.pages;

import java.util.List;
import java.util.Optional;

/**
 * The empty fields of a form that we have nothing to put in.
 *
 * @param marked the form says which fields it needs, or the site file says which are ours
 */
record FurtherFields(List<Control> empty, boolean marked) {
  static FurtherFields of(FieldGroup group, Form form, boolean selected) {
    List<Control> empty =
        group.fields().stream()
            .filter(field -> !form.fields().contains(field) && !group.isDecoy(field))
            .filter(field -> field.awaitsInput() && !field.facts().type().equals("radio"))
            .filter(field -> !FieldRoles.saysSearch(field))
            .filter(field -> !followsAnOptionalList(field, group))
            .toList();
    boolean marked =
        selected
            || form.password().isEmpty()
            || form.fields().stream().anyMatch(field -> field.facts().required());
    return new FurtherFields(empty, marked);
  }

  /** The first that the form cannot be sent without. Where none is marked, that may be any. */
  Optional<Control> missing() {
    return empty.stream()
        .filter(field -> field.facts().required() || (!marked && mayBeNeeded(field)))
        .findFirst();
  }

  /** Such as the answer to "Security question (ignore if you have set none)". */
  private static boolean followsAnOptionalList(Control field, FieldGroup group) {
    return group.fields().stream()
        .filter(list -> list.index() == field.index() - 1)
        .flatMap(list -> list.facts().options().stream().limit(1))
        .anyMatch(Keywords.OPTIONAL::in);
  }

  private boolean mayBeNeeded(Control field) {
    return field.isEntry()
        && !FieldRoles.isOptional(field)
        && !FieldRoles.standsInForPassword(field)
        && !isAnotherName(field)
        && !(isConnection(field) && empty.stream().anyMatch(FurtherFields::showsItsDefault));
  }

  /** Either will do of "Member number" and "Card number". */
  private static boolean isAnotherName(Control field) {
    return field.takesText() && FieldRoles.isLikeAName(field) && !FieldRoles.isTenant(field);
  }

  private static boolean isConnection(Control field) {
    return Keywords.CONNECTION.in(field.words());
  }

  /** A placeholder such as "localhost" is a value, and no label. */
  private static boolean showsItsDefault(Control field) {
    return isConnection(field)
        && field.facts().placeholder().matches("localhost|default|\\S*[.:\\d]\\w*");
  }
}
