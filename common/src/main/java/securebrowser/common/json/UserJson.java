package securebrowser.common.json;

import java.util.Collection;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import securebrowser.common.Failure;
import securebrowser.common.Text;

/** A value in a JSON file that a person wrote. Every error names the file, the line and the key. */
public final class UserJson {
  private final String file;
  private final IdentityHashMap<Json, Integer> lines;
  private final String key;
  private final Json value;
  private final int line;

  private UserJson(
      String file, IdentityHashMap<Json, Integer> lines, String key, Json value, int parentLine) {
    this.file = file;
    this.lines = lines;
    this.key = key;
    this.value = value;
    this.line = lines.getOrDefault(value, parentLine);
  }

  /** Accepts any usual encoding, comments and trailing commas. */
  public static UserJson parse(String file, byte[] bytes) {
    IdentityHashMap<Json, Integer> lines = new IdentityHashMap<>();
    try {
      return new UserJson(
          file, lines, "", JsonReader.lenient(UserText.decode(bytes), lines::put), 1);
    } catch (Failure e) {
      throw new Failure(file + ": " + e.getMessage());
    }
  }

  public Json json() {
    return value;
  }

  public boolean isPresent() {
    return value.isPresent();
  }

  public UserJson get(String name) {
    return new UserJson(
        file, lines, key.isEmpty() ? name : key + "." + name, value.get(name), line);
  }

  /**
   * Requires an object (or nothing) with only these keys; a key that starts with _ is a comment.
   */
  public UserJson only(Collection<String> known) {
    if (isPresent() && !value.is(Json.Type.OBJECT)) {
      throw error("must be an object, in { }");
    }
    for (String name : value.members().keySet()) {
      if (!name.startsWith("_") && !known.contains(name)) {
        throw get(name)
            .error("unknown key; the nearest known key is " + Text.quote(nearest(name, known)));
      }
    }
    return this;
  }

  public UserJson only(String... known) {
    return only(List.of(known));
  }

  /** Applies {@code parser} to this string, stripped of stray spaces; empty if absent or blank. */
  public <T> Optional<T> optional(Function<String, T> parser) {
    if (isPresent() && !value.is(Json.Type.STRING)) {
      throw error("must be text, in double quotes");
    }
    String text = value.asString("").replaceAll("^[\\s\\h]+|[\\s\\h]+$", "");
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
    if (isPresent() && !value.is(Json.Type.ARRAY)) {
      throw error("must be a list, in [ ]");
    }
    return value.items().stream().map(item -> new UserJson(file, lines, key, item, line)).toList();
  }

  public <T> List<T> list(Function<String, T> parser) {
    return items().stream().map(item -> item.required(parser)).toList();
  }

  public boolean flag(boolean fallback) {
    if (isPresent() && !value.is(Json.Type.BOOLEAN)) {
      throw error("must be true or false, without quotes");
    }
    return isPresent() ? value.isTrue() : fallback;
  }

  public int integer(int min, int max, int fallback) {
    double number = isPresent() ? value.asDouble(Double.NaN) : fallback;
    if (!(number >= min && number <= max && number == Math.rint(number))) {
      throw error("must be a whole number from " + min + " to " + max + ", without quotes");
    }
    return (int) number;
  }

  /** One of an enum's constants, in any letter case. */
  public <E extends Enum<E>> E choice(E fallback) {
    List<E> choices = List.of(fallback.getDeclaringClass().getEnumConstants());
    String text = text().orElse(fallback.name());
    return choices.stream()
        .filter(choice -> choice.name().equalsIgnoreCase(text))
        .findFirst()
        .orElseThrow(() -> error("must be one of " + choices.toString().toLowerCase(Locale.ROOT)));
  }

  public Failure error(String problem) {
    return new Failure(
        file + ": line " + line + ": " + (key.isEmpty() ? "" : Text.quote(key) + ": ") + problem);
  }

  /** The known word that is the fewest edits away. */
  public static String nearest(String word, Collection<String> known) {
    String start = Text.oneLine(word, 64).toLowerCase(Locale.ROOT);
    return known.stream().min(Comparator.comparingInt(other -> distance(start, other))).orElse("");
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
