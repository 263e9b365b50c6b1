package securebrowser.pages;

import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A field, button, link or frame.
 *
 * @param frame the number of its frame in the page; the top one is 0
 * @param index its place among that frame's controls; negative if only a selector found it
 */
public record Control(int frame, int index, ControlFacts facts) {
  private static final List<String> TEXT_TYPES =
      List.of("text", "email", "tel", "number", "search", "url", "date");

  private static final List<String> FIELDS = List.of("input", "select", "textarea");
  private static final List<String> BUTTON_TYPES = List.of("submit", "button", "image");
  private static final Pattern BUTTON_NAMES = Pattern.compile("(?i)btn|button|submit");
  private static final Pattern RECORD = Pattern.compile("/\\d+(-[^/]*)?/?$");
  private static final Pattern NO_ADDRESS = Pattern.compile("|javascript:.*|.*#");

  boolean inTopFrame() {
    return frame == 0;
  }

  boolean completes(String token) {
    return facts.autocomplete().toLowerCase(Locale.ROOT).contains(token);
  }

  boolean isMasked() {
    return facts.type().equals("password");
  }

  /** A field for a line of text that shows. */
  boolean takesText() {
    return facts.tag().equals("input") && !facts.disabled() && TEXT_TYPES.contains(facts.type());
  }

  /** A field for a user name or a code. */
  boolean isText() {
    return takesText() && !FieldRoles.isSearch(this);
  }

  /** A field that a person types in. */
  boolean isEntry() {
    return takesText() || isMasked() || facts.tag().equals("textarea");
  }

  boolean isClickable() {
    return !facts.tag().equals("iframe") && !isField();
  }

  public boolean isField() {
    return FIELDS.contains(facts.tag()) && !BUTTON_TYPES.contains(facts.type());
  }

  /** A field that is empty, and could be filled in. */
  boolean awaitsInput() {
    return !facts.filled() && !facts.disabled() && !facts.readOnly();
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

  /** What takes a form or a script to work, and so is the site's. */
  boolean isOwnButton() {
    return isClickable()
        && (List.of("button", "input").contains(facts.tag())
            || (!facts.inContent()
                && !facts.tag().equals("summary")
                && NO_ADDRESS.matcher(facts.link()).matches()));
  }

  /** Such as /issues/12, whose link says what a user called it. */
  boolean leadsToARecord() {
    return RECORD.matcher(Survey.pathOf(facts.link())).find();
  }

  /** Whether one of the site's users may have written it, going by its place and its address. */
  boolean mayBePosted() {
    return !isOwnButton()
        && (facts.inContent() || facts.tag().equals("summary") || leadsToARecord());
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

  /** One of its form's own submit buttons. */
  boolean submits() {
    return isSubmit() && inForm();
  }

  /** It looks like a button, and not like a link. */
  boolean isButton() {
    return facts.tag().matches("button|input") || BUTTON_NAMES.matcher(facts.names()).find();
  }

  boolean isBlank() {
    return facts.text().codePoints().noneMatch(Character::isLetter);
  }

  /** It is a link to another page, and does not just run a script. */
  boolean leadsAway() {
    return facts.tag().equals("a")
        && !facts.link().matches("|javascript:.*|.*#[\\w!-]*")
        && !isNamedSubmit();
  }

  boolean isNamedSubmit() {
    String script = facts.link().startsWith("javascript:") ? facts.link() : "";
    return (facts.names() + script).toLowerCase(Locale.ROOT).contains("submit");
  }

  /** A button such as "Sign in with Example ID". */
  boolean isProviderButton() {
    // A link to this very page says nothing by its address.
    String words = facts.link().endsWith("#") ? facts.text() + " " + facts.names() : words();
    return (Keywords.SINGLE_SIGN_ON.in(words) && !SignInPhrases.PASSKEY.in(facts.text()))
        || (says(Keywords.PROVIDER) && !says(Keywords.NO_PROVIDER));
  }

  /** An invisible captcha's badge asks nothing of anyone, and nor does a link to its terms. */
  boolean isCaptcha() {
    return (!isClickable() || facts.tag().equals("div"))
        && Keywords.CAPTCHA.in(words() + " " + facts.link())
        && !facts.link().contains("size=invisible")
        && !facts.disabled();
  }

  /** What a button is for. Where it has no words, its names or its picture's may tell. */
  Topic topic() {
    return isBlank() ? Topic.ofNames(names()) : Topic.of(facts.text());
  }

  /** Whether the two are shown as equals: of one kind, and in one row of buttons. */
  boolean standsBeside(Control other) {
    int depth = facts.ancestors().size();
    return facts.tag().equals(other.facts.tag())
        && depth == other.facts.ancestors().size()
        && closenessTo(other) >= depth - 2;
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

  /** What the control says and is called, with its link. */
  String words() {
    return facts.text() + " " + names();
  }

  /** What the page's code calls it, and where it leads. */
  String names() {
    String link = facts.link();
    // Of a picture, only the file's own name is about this control.
    return facts.names()
        + " "
        + (isSubmit() ? Survey.lastSegmentOf(link) : Survey.topicalPartOf(link));
  }

  /** The same in another window's view of the page, where ids and queries may differ. */
  String likeness() {
    return String.join(
        " ", facts.tag(), facts.text(), Survey.pathOf(facts.link()), String.valueOf(mayBePosted()));
  }

  /** Identifies the control in a later survey. */
  public String signature() {
    return facts.tag() + words();
  }
}
