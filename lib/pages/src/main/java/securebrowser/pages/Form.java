package securebrowser.pages;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One step of a sign-in: whichever fields it asks for.
 *
 * @param code one field, or a box for each character
 * @param certain false for a guess, which waits until nothing better turns up
 */
public record Form(
    Optional<Control> user, Optional<Control> password, List<Control> code, boolean certain) {
  public static Form ofCode(List<Control> fields, boolean certain) {
    return new Form(Optional.empty(), Optional.empty(), fields, certain);
  }

  public List<Control> fields() {
    return Stream.of(user.stream(), password.stream(), code.stream())
        .flatMap(fields -> fields)
        .toList();
  }

  public Control last() {
    return fields().get(fields().size() - 1);
  }
}
