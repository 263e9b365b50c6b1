package securebrowser.signin.teach;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import securebrowser.common.Secret;
import securebrowser.common.Text;
import securebrowser.pages.ControlPurpose;
import securebrowser.pages.ElementFacts;
import securebrowser.pages.Selectors;

/**
 * Says what each typed text is. A site file is public, so a text is kept only if neither its field,
 * its shape nor its place in the sign-in suggests a secret.
 *
 * @param name the stored user name
 * @param password the stored one; without it to compare with, no text is kept
 * @param secrets any others that the store has given
 */
public record TypedTexts(
    List<Act> acts, Optional<Secret> name, Optional<Secret> password, List<Secret> secrets) {
  private static final int MIN_QUOTED = 4;
  private static final int MAX_VALUE = 200;

  /**
   * The acts, with each typed name, password or code marked as if the viewer's button had typed it.
   */
  List<Act> recognised() {
    return acts.stream()
        .map(act -> act.kind().fillsField() ? act.as(kindOf(lastIn(act)), lastIn(act).text()) : act)
        .toList();
  }

  /** The text of an {@code ENTRY} among the {@code recognised} acts, if it may be kept. */
  Optional<String> valueOf(int index, List<Act> recognised) {
    Act entry = recognised.get(index);
    ElementFacts field = entry.element();
    String text = entry.text().reveal();
    ControlPurpose purpose = ControlPurpose.ofField(field.words());
    boolean late =
        isLate(
            entry, recognised.subList(0, index).stream().filter(act -> act.kind().isCredential()));
    boolean plain =
        field.tag().equals("select")
            ? purpose == ControlPurpose.TENANT
                || ((purpose == ControlPurpose.UNKNOWN || purpose == ControlPurpose.USER)
                    && !text.matches(".|\\d+"))
            : field.type().matches("text|email|tel|number|url|search")
                && !field.masked()
                && !field.isBox()
                && (purpose == ControlPurpose.TENANT
                    ? !(late && looksLikeCode(text))
                    : purpose == ControlPurpose.UNKNOWN && !late && !looksLikeCode(text));
    return Optional.of(text)
        .filter(any -> plain && password.isPresent() && Text.oneLine(text, MAX_VALUE).equals(text))
        .filter(any -> known().noneMatch(secret -> text.equals(secret) || holds(text, secret)));
  }

  /** A test for whether a text, such as a label that a page has made of it, quotes a secret. */
  Predicate<String> quotesASecret() {
    List<Act> recognised = recognised();
    List<String> hidden = new ArrayList<>(known().toList());
    for (int i = 0; i < acts.size(); i++) {
      Act act = acts.get(i);
      if (act.kind() == Act.Kind.ENTRY
          && kindOf(act) != Act.Kind.USER
          && (recognised.get(i).kind() != Act.Kind.ENTRY || valueOf(i, recognised).isEmpty())) {
        hidden.add(act.text().reveal());
      }
    }
    return text -> hidden.stream().anyMatch(secret -> holds(text, secret));
  }

  /** Puts texts that hold the user name last. It is no secret, but a site file is public. */
  Comparator<String> nameLast() {
    Optional<Pattern> word =
        name.map(stored -> Pattern.quote(stored.reveal()))
            .map(quoted -> Pattern.compile("(?<![\\p{L}\\p{N}])" + quoted + "(?![\\p{L}\\p{N}])"));
    return Comparator.comparing(text -> word.isPresent() && word.get().matcher(text).find());
  }

  /** Whether the person typed another name or password than the stored one. */
  boolean differsFromStore(Act act) {
    return !act.text().isEmpty()
        && ((act.kind() == Act.Kind.USER && !isName(act))
            || (act.kind() == Act.Kind.PASS && !isPassword(act)));
  }

  /** Whether a list shows the option that the act chose. */
  static boolean isChosen(Act act, ElementFacts list) {
    return list.choice().equals(act.text().reveal());
  }

  /** What a site asks once it knows the account is likely to be a second factor. */
  private static boolean isLate(Act entry, Stream<Act> credentialsBefore) {
    return credentialsBefore.anyMatch(act -> !entry.scene().shows(act.element()));
  }

  /** After a slip, the last entry in a field is the one that counts. */
  private Act lastIn(Act act) {
    return acts.stream()
        .filter(other -> other.kind().fillsField() && other.element().isSameAs(act.element()))
        .reduce(act, (earlier, later) -> later);
  }

  private Act.Kind kindOf(Act act) {
    ElementFacts field = act.element();
    if (act.kind() != Act.Kind.ENTRY
        || act.text().isEmpty()
        || field.tag().equals("select")
        || act.step().isPresent()) {
      return act.kind();
    }
    ControlPurpose purpose = ControlPurpose.ofField(field.words());
    if (isPassword(act)) {
      return Act.Kind.PASS;
    }
    if (isName(act) && purpose != ControlPurpose.TENANT) {
      return Act.Kind.USER;
    }
    Stream<Act> credentialsBefore =
        acts.subList(0, acts.indexOf(act)).stream()
            .filter(other -> other.kind().isCredential() || isPassword(other) || isName(other));
    if (purpose == ControlPurpose.CODE
        || field.isBox()
        || (purpose == ControlPurpose.SOME_CODE && isLate(act, credentialsBefore))) {
      return Act.Kind.CODE;
    }
    if (field.masked()) {
      Optional<ElementFacts> first =
          acts.stream().map(Act::element).filter(ElementFacts::masked).findFirst();
      return lacks(Act.Kind.PASS, this::isPassword) && first.filter(field::isSameAs).isPresent()
          ? Act.Kind.PASS
          : Act.Kind.ENTRY;
    }
    return (purpose == ControlPurpose.USER || isName(act))
            && lacks(Act.Kind.USER, other -> isName(other) && !other.equals(act))
        ? Act.Kind.USER
        : Act.Kind.ENTRY;
  }

  private boolean lacks(Act.Kind button, Predicate<Act> typed) {
    return acts.stream().noneMatch(act -> act.kind() == button || typed.test(act));
  }

  private boolean isName(Act act) {
    return name.filter(stored -> stored.reveal().equalsIgnoreCase(act.text().reveal().strip()))
        .isPresent();
  }

  boolean isPassword(Act act) {
    return password.filter(stored -> stored.reveal().equals(act.text().reveal())).isPresent();
  }

  private Stream<String> known() {
    return Stream.concat(password.stream(), secrets.stream()).map(Secret::reveal);
  }

  private static boolean holds(String text, String secret) {
    String quoted = Selectors.quote(secret);
    return secret.length() >= MIN_QUOTED
        && (text.contains(secret) || text.contains(quoted.substring(1, quoted.length() - 1)));
  }

  private static boolean looksLikeCode(String text) {
    return text.replaceAll("[\\s-]", "")
        .matches("\\d{6,8}|(?=.*\\d.*\\d)(?=.*\\p{L})[\\p{L}\\d]{16,}");
  }
}
