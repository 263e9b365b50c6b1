package securebrowser.pages;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import securebrowser.config.Resources;

/**
 * What sights.js reports of one element. It holds no value that was typed.
 *
 * @param role the one that it states, if any
 * @param label roughly its accessible name; a selector made of it is tried before it is used
 * @param firstText the first of the texts in it, such as the title of a tile
 * @param pointer whether the mouse pointer marks it as something to click
 * @param opensList whether it is a field that may show a list of the page's own at a click
 * @param choice the label of the option that a list shows
 * @param region {@code menu} in a page's navigation, {@code content} in an article, a table or a
 *     list, or else empty
 */
public record ElementFacts(
    String tag,
    String type,
    String role,
    String label,
    String firstText,
    Map<String, String> attributes,
    boolean masked,
    boolean tick,
    boolean checked,
    boolean pointer,
    boolean opensList,
    String choice,
    String region) {
  /** A function of an element, or of nothing for all that a frame shows. It returns JSON text. */
  public static final String SCRIPT = Resources.text(ElementFacts.class, "sights.js");

  /** A field that takes text or a choice from a list, and not a click. */
  public boolean takesEntry() {
    return tag.matches("select|textarea")
        || (tag.equals("input") && !type.matches("submit|button|image|reset|checkbox|radio"));
  }

  /** Whether it looks like something that a click could be meant for. */
  public boolean invitesClick() {
    return pointer || !role.isEmpty() || tag.matches("a|button|input|summary|label");
  }

  /** A key of a keypad, on which a PIN may be entered. */
  public boolean isKey() {
    return label.matches("[\\p{L}\\p{N}]|\\d ?[A-Za-z]{3,4}");
  }

  public boolean isChoice() {
    return tick || type.equals("radio");
  }

  /** One of the boxes that each take a character of a code. */
  public boolean isBox() {
    return attribute("maxlength").equals("1");
  }

  public String attribute(String name) {
    return attributes.getOrDefault(name, "");
  }

  public String words() {
    return Stream.concat(
            Stream.of(label, type),
            Stream.of("name", "id", "placeholder", "autocomplete", "href").map(this::attribute))
        .collect(joining(" "));
  }

  /** The same after the page has been loaded again. */
  public boolean isSameAs(ElementFacts other) {
    return identity().equals(other.identity());
  }

  private List<String> identity() {
    String id = Selectors.isStable(attribute("id")) ? attribute("id") : "";
    // The type only for want of anything else, since "Show password" changes it.
    boolean nameless = (label + attribute("name") + id).isEmpty();
    return List.of(tag, label, attribute("name"), attribute("value"), nameless ? type : id);
  }
}
