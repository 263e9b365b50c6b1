package securebrowser.pages;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import securebrowser.common.Text;

/**
 * The selectors that could stand for an element, those that last longest first. None depends on an
 * element's position.
 */
public final class Selectors {
  private static final int MAX_TEXT = 80;
  private static final String STATED_ROLE = "[a-z]{3,20}";
  // What a framework or a server makes up for each build or each visit.
  private static final Pattern GENERATED =
      Pattern.compile(
          "\\d{3}|(\\d[A-Za-z]+){2}|^[:«_]r_?\\w+[:»_]|^(css|sc|jss|mui|ember|radix|headlessui|react|mat|cdk)[-_:\\d]|^[a-z]+-\\d+$");
  private static final Map<String, String> ROLES =
      Map.of(
          "a", "link",
          "button|input (submit|button|image)", "button",
          "textarea|input (text|email|tel|url|password)", "textbox",
          "input number", "spinbutton",
          "input checkbox", "checkbox",
          "input radio", "radio",
          "select", "combobox",
          "h[1-6]", "heading");

  /** Tries selectors on the live page. */
  public interface Trial {
    /**
     * For each selector in order, whether each of its matches is the element. It may stop after one
     * that matches the element alone.
     */
    Map<String, List<?>> matchesOf(List<String> selectors);
  }

  private Selectors() {}

  /**
   * The matches of an element's own selectors, and if none of those is enough, of the ones that
   * name something around it. {@code line} is the element and then its ancestors.
   */
  public static Map<String, List<?>> tried(List<ElementFacts> line, Trial trial) {
    Map<String, List<?>> matches = new LinkedHashMap<>(trial.matchesOf(all(line.get(0))));
    if (!matches.containsValue(List.of(true))) {
      List<String> alike =
          matches.entrySet().stream()
              .filter(each -> each.getValue().contains(true))
              .map(Map.Entry::getKey)
              .toList();
      matches.putAll(trial.matchesOf(within(line, alike)));
    }
    return matches;
  }

  public static String byRole(String role, String name) {
    return "role=%s[name=%s]".formatted(role, quote(name));
  }

  public static List<String> all(ElementFacts element) {
    return ranked(
        element, Stream.concat(byText(element).stream(), byBeginning(element).stream()).toList());
  }

  /** Those that quote nothing but whole texts. */
  public static List<String> of(ElementFacts element) {
    return ranked(element, byText(element));
  }

  private static List<String> ranked(ElementFacts element, List<String> byText) {
    String tag = tagOf(element);
    List<String> byRole =
        roleOf(element).filter(any -> isText(element.label())).stream()
            .map(role -> byRole(role, element.label()))
            .toList();
    List<String> byName = new ArrayList<>();
    String value = attribute(element, "value").orElse("");
    attribute(element, "name").ifPresent(name -> byName.add(tag + name + value));
    for (String key : List.of("data-testid", "id", "aria-label", "placeholder", "title", "value")) {
      attribute(element, key).ifPresent(test -> byName.add(tag + test));
    }
    List<String> byKind = new ArrayList<>();
    attribute(element, "href")
        .filter(test -> test.matches("[^?#;]*"))
        .ifPresent(test -> byKind.add(tag + test));
    if (element.type().matches("password|email|submit|image")) {
      byKind.add(tag + "[type=" + element.type() + "]");
    }
    Stream.of(element.attribute("class").split("\\s+", -1))
        .filter(name -> name.matches("[A-Za-z][A-Za-z_-]{2,40}") && isStable(name))
        .limit(3)
        .forEach(name -> byKind.add(tag + "." + name));
    // A number in a label may be a count or a date, and a name that says nothing may be made up.
    boolean namedWell =
        !element.attribute("data-testid").isEmpty()
            || ControlPurpose.ofField(element.attribute("name") + " " + element.attribute("id"))
                != ControlPurpose.UNKNOWN;
    return (hasDigit(element.label())
            ? Stream.of(byName, byRole, byText, byKind)
            : namedWell
                ? Stream.of(byRole, byName, byText, byKind)
                : Stream.of(byRole, byText, byName, byKind))
        .flatMap(List::stream)
        .distinct()
        .toList();
  }

  /** For a label that is too long to quote, or that ends in the account's name. */
  public static List<String> byBeginning(ElementFacts element) {
    String label = element.label();
    String beginning =
        label.codePointCount(0, label.length()) > MAX_TEXT
            ? label.substring(0, label.offsetByCodePoints(0, MAX_TEXT / 2)).strip()
            : label.substring(0, Math.max(0, label.lastIndexOf(' ')));
    if (!isText(beginning)) {
      return List.of();
    }
    return Stream.concat(
            roleOf(element).stream()
                .map(role -> "role=%s[name^=%s]".formatted(role, quote(beginning))),
            Stream.of("%s:text(%s)", "%s :text(%s)")
                .filter(any -> !isField(element))
                .map(form -> form.formatted(tagOf(element), quote(beginning))))
        .toList();
  }

  /** By the text in it, or by the text before a field. */
  private static List<String> byText(ElementFacts element) {
    String tag = tagOf(element);
    List<String> selectors = new ArrayList<>();
    for (String words : List.of(element.label(), element.firstText())) {
      // What stands before a radio button or a checkbox is most often its neighbour's label.
      if (isText(words) && (element.takesEntry() || !isField(element))) {
        String exactly = ":text-is(" + quote(words) + ")";
        selectors.addAll(
            isField(element)
                ? List.of(exactly + " + " + tag, exactly + " + * " + tag)
                : List.of(text(words), tag + exactly, tag + " " + exactly));
      }
    }
    if (isText(element.label()) && tag.matches("a|button|label")) {
      selectors.add(tag + ":has-text(" + quote(element.label()) + ")");
    }
    // A widget such as a combobox takes no name from the words that it shows.
    if (isText(element.firstText()) && element.role().matches(STATED_ROLE)) {
      selectors.add(
          "%s[role=%s]:has(:text-is(%s))"
              .formatted(tag, element.role(), quote(element.firstText())));
    }
    return selectors;
  }

  /**
   * Selectors that name a row or a form around an element that has look-alikes. {@code line} is the
   * element and then its ancestors.
   */
  public static List<String> within(List<ElementFacts> line, List<String> alike) {
    List<String> selectors = alike.isEmpty() ? List.of(tagOf(line.get(0))) : alike;
    List<String> scopes = new ArrayList<>();
    for (ElementFacts outer : line.subList(1, line.size())) {
      String tag = tagOf(outer);
      if (isText(outer.label())) {
        String child = tag.matches("li|tr|form|article|fieldset|dialog") ? "" : "> ";
        scopes.add("%s:has(%s:text-is(%s))".formatted(tag, child, quote(outer.label())));
      }
      for (String key : List.of("name", "data-testid", "id", "aria-label")) {
        attribute(outer, key).ifPresent(test -> scopes.add(tag + test));
      }
    }
    return scopes.stream()
        .flatMap(scope -> selectors.stream().limit(2).map(inner -> scope + " >> " + inner))
        .toList();
  }

  /** The selector, but only on a page that shows the text. */
  public static String beside(String text, String selector) {
    return "body:has(:text-is(%s):visible) >> %s".formatted(quote(text), selector);
  }

  public static String text(String text) {
    return "text=" + quote(text);
  }

  /** Only such selectors can be joined by a comma. */
  public static boolean isCss(String selector) {
    return !selector.matches("(role|text)=.*|.* >> .*");
  }

  public static boolean isText(String text) {
    return !text.isEmpty() && Text.oneLine(text, MAX_TEXT).equals(text);
  }

  public static boolean hasDigit(String text) {
    return text.codePoints().anyMatch(Character::isDigit);
  }

  public static boolean isStable(String name) {
    return !GENERATED.matcher(name).find();
  }

  public static String quote(String text) {
    return '"' + text.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
  }

  private static Optional<String> attribute(ElementFacts element, String name) {
    return Optional.of(element.attribute(name))
        .filter(value -> isText(value) && (isStable(value) || name.equals("value")))
        .map(value -> "[" + name + "=" + quote(value) + "]");
  }

  private static boolean isField(ElementFacts element) {
    return element.tag().matches("input|select|textarea");
  }

  private static String tagOf(ElementFacts element) {
    return element.tag().matches("[a-z][a-z0-9-]{0,60}") ? element.tag() : "*";
  }

  private static Optional<String> roleOf(ElementFacts element) {
    String kind = (element.tag() + " " + element.type()).strip();
    return Optional.of(element.role())
        .filter(role -> role.matches(STATED_ROLE))
        .or(
            () ->
                ROLES.entrySet().stream()
                    .filter(row -> kind.matches(row.getKey()))
                    .map(Map.Entry::getValue)
                    .findFirst());
  }
}
