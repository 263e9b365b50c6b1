package securebrowser.pages;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * A field, button, link or frame.
 *
 * @param frame the number of its frame in the page; the top one is 0
 * @param index its place among that frame's controls; negative if only a selector found it
 */
public record Control(int frame, int index, ControlFacts facts) {
  private static final List<String> TEXT_TYPES = List.of("text", "email", "tel", "number");

  private static final List<String> FIELDS = List.of("input", "select", "textarea");
  private static final List<String> BUTTON_TYPES = List.of("submit", "button", "image");

  boolean inTopFrame() {
    return frame == 0;
  }

  boolean completes(String token) {
    return facts.autocomplete().toLowerCase(Locale.ROOT).contains(token);
  }

  boolean isMasked() {
    return facts.type().equals("password");
  }

  /** A field for a user name or a code. */
  boolean isText() {
    return facts.tag().equals("input")
        && !facts.disabled()
        && !Keywords.SEARCH.in(facts.names())
        && TEXT_TYPES.contains(facts.type());
  }

  boolean isClickable() {
    return !facts.tag().equals("iframe") && !isField();
  }

  public boolean isField() {
    return FIELDS.contains(facts.tag()) && !BUTTON_TYPES.contains(facts.type());
  }

  boolean isTick() {
    return facts.type().equals("checkbox");
  }

  boolean isLink() {
    return !facts.link().isEmpty();
  }

  /** A button that is neither a link nor a sign-out. */
  boolean isAction() {
    return isClickable() && !isLink() && !signsOut();
  }

  /** What takes a script or a form to work. A site's users can write only links and summaries. */
  boolean isOwnButton() {
    return isClickable()
        && !facts.tag().equals("summary")
        && (!facts.tag().equals("a")
            || (facts.link().matches("|javascript:.*|.*#") && !facts.inContent()));
  }

  /** Whether the text that a person reads on it has one of the words. */
  boolean says(Keywords words) {
    return words.in(facts.text());
  }

  boolean signsOut() {
    return isClickable() && Keywords.SIGN_OUT.in(words() + " " + facts.formNames());
  }

  /** What a person would call it. */
  public String label() {
    return Stream.of(facts.text(), facts.name(), facts.names(), facts.type())
        .map(String::strip)
        .filter(text -> !text.isEmpty())
        .findFirst()
        .orElse(facts.tag());
  }

  boolean isSubmit() {
    return facts.type().matches("submit|image");
  }

  boolean inForm() {
    return facts.form() >= 0;
  }

  boolean sharesFormWith(Control other) {
    return frame == other.frame && facts.form() == other.facts.form();
  }

  /** The depth of the nearest common ancestor. */
  int closenessTo(Control other) {
    List<Integer> mine = facts.ancestors();
    List<Integer> theirs = other.facts.ancestors();
    int depth = 0;
    while (depth < Math.min(mine.size(), theirs.size())
        && mine.get(depth).equals(theirs.get(depth))) {
      depth++;
    }
    return depth;
  }

  /** What the control says and is called, with its link but not the link's query. */
  String words() {
    return facts.text()
        + " "
        + facts.names()
        + " "
        + facts
            .link()
            .replaceFirst("^https?://[^/]*", "")
            .replaceAll("(next|return|redirect)\\w*=[^&]*", "");
  }

  /** The same in another window's view of the page, where ids and queries may differ. */
  String likeness() {
    return String.join(
        " ",
        facts.tag(),
        facts.text(),
        Survey.pathOf(facts.link()),
        String.valueOf(facts.inContent()));
  }

  /** Identifies the control in a later survey. */
  public String signature() {
    return facts.tag() + words();
  }
}
