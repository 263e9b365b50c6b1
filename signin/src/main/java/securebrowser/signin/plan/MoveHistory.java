package securebrowser.signin.plan;

import static java.util.stream.Collectors.toSet;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import securebrowser.common.Origin;
import securebrowser.pages.Control;
import securebrowser.pages.Form;
import securebrowser.pages.Survey;

/** The moves that a sign-in has made, each with the page on which it was made. */
public record MoveHistory(List<Made> moves) {
  public static final MoveHistory START = new MoveHistory(List.of());

  /** A move, and the page as it was before. */
  public record Made(Move move, Survey page) {
    Optional<Form> form() {
      return move instanceof Move.Send send ? Optional.of(send.form()) : Optional.empty();
    }

    boolean sends() {
      return move instanceof Move.Send
          || move instanceof Move.Submit
          || move instanceof Move.UsePasskey;
    }
  }

  public MoveHistory after(Move move, Survey page) {
    return new MoveHistory(Stream.concat(moves.stream(), Stream.of(new Made(move, page))).toList());
  }

  public boolean sentAnything() {
    return lastSent().isPresent();
  }

  /** The page on which the sign-in proper began. */
  public Optional<Survey> firstForm() {
    return moves.stream().filter(Made::sends).findFirst().map(Made::page);
  }

  /** The signature of the field that took the password. */
  public Optional<String> passwordField() {
    return sentPassword().flatMap(Made::form).flatMap(Form::password).map(Control::signature);
  }

  public Optional<Made> sentPassword() {
    return sent(form -> form.password().isPresent());
  }

  public Optional<Made> sentCode() {
    return sent(form -> !form.code().isEmpty());
  }

  public boolean sentName() {
    return sent(form -> form.user().isPresent()).isPresent();
  }

  /** The signatures of the controls that have been clicked. */
  public Set<String> clicked() {
    return all(Move.Click.class).map(click -> click.control().signature()).collect(toSet());
  }

  boolean sentNameOn(Optional<Origin> origin) {
    return moves.stream()
        .anyMatch(
            made ->
                made.form().flatMap(Form::user).isPresent() && made.page().origin().equals(origin));
  }

  Optional<Made> lastSent() {
    return last(Made::sends);
  }

  /** The moves since the last form was sent. A page may offer the same ways again after one. */
  MoveHistory thisStage() {
    int last = last(made -> made.form().isPresent()).map(moves::lastIndexOf).orElse(-1);
    return new MoveHistory(moves.subList(last + 1, moves.size()));
  }

  Optional<Made> last() {
    return last(any -> true);
  }

  Optional<Made> last(Predicate<Made> wanted) {
    return moves.stream().filter(wanted).reduce((earlier, later) -> later);
  }

  <M extends Move> Stream<M> all(Class<M> kind) {
    return moves.stream().map(Made::move).filter(kind::isInstance).map(kind::cast);
  }

  private Optional<Made> sent(Predicate<Form> wanted) {
    return last(made -> made.form().filter(wanted).isPresent());
  }
}
