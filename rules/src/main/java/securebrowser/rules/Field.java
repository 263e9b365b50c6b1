package securebrowser.rules;

import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A named value of a query or a form. */
public record Field(String name, String value) {
  /** The pairs of a query, or of a form in the same encoding. */
  public static Stream<Field> in(String encoded) {
    return Pattern.compile("&")
        .splitAsStream(encoded)
        .filter(pair -> !pair.isEmpty())
        .map(pair -> (pair.contains("=") ? pair : pair + "=").replace('+', ' ').split("=", 2))
        .map(pair -> new Field(Escapes.decode(pair[0]), Escapes.decode(pair[1])));
  }

  /** The same, parted at a semicolon too, as older servers do. */
  static Stream<Field> onAnyServer(String encoded) {
    return in(encoded.replace(';', '&'));
  }
}
