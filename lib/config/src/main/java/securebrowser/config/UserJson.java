package securebrowser.config;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import securebrowser.common.Failure;
import securebrowser.common.Text;
import securebrowser.common.UserText;
import securebrowser.config.json.Trees;

/** A value in a JSON file that a person wrote. Every error names the file, the line and the key. */
public final class UserJson {

  private final String file;
  private final Map<String, Integer> lines;
  private final String pointer;
  private final String key;
  private final JsonNode value;
  private final int line;

  private UserJson(
      String file,
      Map<String, Integer> lines,
      String pointer,
      String key,
      JsonNode value,
      int parentLine) {
    this.file = file;
    this.lines = lines;
    this.pointer = pointer;
    this.key = key;
    this.value = value;
    this.line = lines.getOrDefault(pointer, parentLine);
  }

  /**
   * Accepts any usual encoding, comments and trailing commas. With no file, errors name no line.
   */
  public static UserJson parse(String file, byte[] bytes) {
    Map<String, Integer> lines = new HashMap<>();
    try {
      return new UserJson(
          file, lines, "", "", Trees.parseLenient(UserText.decode(bytes), lines), 1);
    } catch (Failure e) {
      throw new Failure(file + ": " + e.getMessage());
    }
  }

  public JsonNode json() {
    return value;
  }

  public boolean isPresent() {
    return Trees.isPresent(value);
  }

  public UserJson get(String name) {
    String dotted = key.isEmpty() ? name : key + "." + name;
    return new UserJson(file, lines, Trees.below(pointer, name), dotted, value.path(name), line);
  }

  /** This object's member if it is there, even as null, and else that of {@code defaults}. */
  public UserJson getOr(String name, UserJson defaults) {
    return (value.has(name) ? this : defaults).get(name);
  }

  /**
   * Requires an object (or nothing) with only these keys; a key that starts with _ is a comment.
   */
  public UserJson only(Collection<String> known) {
    if (isPresent() && !value.isObject()) {
      throw error("must be an object, in { }");
    }
    for (String name : keys()) {
      if (!known.contains(name)) {
        throw get(name)
            .error("unknown key; the nearest known key is " + Text.quote(nearest(name, known)));
      }
    }
    return this;
  }

  public UserJson only(String... known) {
    return only(List.of(known));
  }

  /** The keys of an object (or of nothing) whose keys the user chooses, without the comments. */
  public List<String> names(int max) {
    if (isPresent() && (!value.isObject() || value.size() > max)) {
      throw error("must be an object of at most " + max + " keys, in { }");
    }
    return keys();
  }

  private List<String> keys() {
    return value
        .propertyStream()
        .map(Map.Entry::getKey)
        .filter(name -> !name.startsWith("_"))
        .toList();
  }

  /** Applies {@code parser} to this string, stripped of stray spaces; empty if absent or blank. */
  public <T> Optional<T> optional(Function<String, T> parser) {
    if (isPresent() && !value.isTextual()) {
      throw error("must be text, in double quotes");
    }
    String text = Text.strip(value.asText(""));
    try {
      return text.isEmpty() ? Optional.empty() : Optional.of(parser.apply(text));
    } catch (Failure e) {
      throw error(Failure.describe(e));
    }
  }

  public <T> T required(Function<String, T> parser) {
    return optional(parser).orElseThrow(() -> error("is required; add it"));
  }

  public Optional<String> text() {
    return optional(text -> text);
  }

  /** An array's items; none if absent. */
  public List<UserJson> items() {
    if (isPresent() && !value.isArray()) {
      throw error("must be a list, in [ ]");
    }
    return IntStream.range(0, value.size())
        .mapToObj(i -> new UserJson(file, lines, Trees.below(pointer, i), key, value.path(i), line))
        .toList();
  }

  public <T> List<T> list(Function<String, T> parser) {
    return items().stream().map(item -> item.required(parser)).toList();
  }

  public boolean flag(boolean fallback) {
    if (isPresent() && !value.isBoolean()) {
      throw error("must be true or false, without quotes");
    }
    return value.asBoolean(fallback);
  }

  public int integer(int min, int max, int fallback) {
    double number = !isPresent() ? fallback : value.isNumber() ? value.asDouble() : Double.NaN;
    if (!(number >= min && number <= max && number == Math.rint(number))) {
      throw error("must be a whole number from " + min + " to " + max + ", without quotes");
    }
    return (int) number;
  }

  /** One of an enum's constants, in any letter case. A blank text is none of them. */
  public <E extends Enum<E>> E choice(E fallback) {
    List<E> choices = List.of(fallback.getDeclaringClass().getEnumConstants());
    String text = isPresent() ? text().orElse("") : fallback.name();
    return choices.stream()
        .filter(choice -> choice.name().equalsIgnoreCase(text))
        .findFirst()
        .orElseThrow(() -> error("must be one of " + choices.toString().toLowerCase(Locale.ROOT)));
  }

  public Failure error(String problem) {
    String where = file.isEmpty() ? "" : file + ": line " + line + ": ";
    return new Failure(where + (key.isEmpty() ? "" : Text.quote(key) + ": ") + problem);
  }

  /** The known word that is the fewest edits away. */
  public static String nearest(String word, Collection<String> known) {
    String start = Text.oneLine(word, 64).toLowerCase(Locale.ROOT);
    return known.stream().min(Comparator.comparingInt(other -> distance(start, other))).orElse("");
  }

  /** "; the nearest is ...", or nothing if none is near enough to have been meant. */
  public static String hint(String word, Collection<String> known) {
    String nearest = nearest(word, known);
    int apart = distance(Text.oneLine(word, 64).toLowerCase(Locale.ROOT), nearest);
    return !nearest.isEmpty() && 2 * apart <= Math.max(word.length(), nearest.length())
        ? "; the nearest is " + nearest
        : "";
  }

  private static int distance(String a, String b) {
    int[] row = new int[b.length() + 1];
    for (int i = 0; i <= a.length(); i++) {
      int[] above = row;
      row = new int[b.length() + 1];
      for (int j = 0; j <= b.length(); j++) {
        row[j] =
            i == 0 || j == 0
                ? i + j
                : Math.min(
                    above[j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 2),
                    Math.min(above[j], row[j - 1]) + 1);
      }
    }
    return row[b.length()];
  }
}
