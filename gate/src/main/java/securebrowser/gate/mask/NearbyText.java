package securebrowser.gate.mask;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import java.util.List;
import java.util.regex.Pattern;

/**
 * The texts that may label a field or a word, as page/inspect.js lists them.
 *
 * @param recent the last few texts ahead of it, in order
 * @param prose the last sentence since the heading
 * @param column the header of its column in a table
 * @param above the headers that stand over it in a grid or in rows, which only look like a table
 * @param code whether it is set as code, or as a definition
 */
@JsonIgnoreProperties(ignoreUnknown = true)
record NearbyText(
    List<String> recent,
    String heading,
    String prose,
    String column,
    @JsonSetter(nulls = Nulls.AS_EMPTY) List<String> above,
    boolean code) {

  private static final int SENTENCE_WORDS = 6;
  private static final Pattern FILLER =
      Pattern.compile(
          "value|current value|wert|valeur|valor|copy|copied|show|hide|reveal|new|active|required|optional|");

  /**
   * What the header of its column says, or else the nearest text that is neither a filler word nor
   * a sentence of help.
   */
  Naming naming() {
    if (!isFiller(column)) {
      return Naming.of(column);
    }
    // Such a header is a guess from the layout, so it can make a value secret but never ordinary.
    for (String header : above) {
      Naming said = Naming.of(header);
      if (said == Naming.SECRET || said == Naming.PASSWORD) {
        return said;
      }
    }
    Naming near = nearest();
    // A value with no label of its own takes a plural heading, such as "API keys", as its label.
    boolean bare =
        !column.isEmpty()
            || (code
                && recent.stream()
                    .skip(Math.max(0, recent.size() - 1))
                    .allMatch(
                        text ->
                            text.equals(heading) || text.equals(prose) || Shape.looksRandom(text)));
    boolean listed =
        bare
            && (near == Naming.NOTHING
                || near == Naming.MENTION
                || recent.lastIndexOf(heading) == recent.size() - 1)
            && heading.matches("(?i).*[a-z]s\\b[\\W\\d]*")
            && Naming.of(heading.replaceFirst("(?i)s\\b[\\W\\d]*$", "")) == Naming.SECRET;
    return listed ? Naming.SECRET : near;
  }

  private Naming nearest() {
    Naming said = Naming.NOTHING;
    for (int i = recent.size() - 1; i >= 0; i--) {
      String text = recent.get(i);
      // Of several sentences, the last leads up to the value.
      Naming naming = Naming.of(text.endsWith(".") ? text : text.replaceFirst("(?s)^.*[.!?] ", ""));
      boolean help = text.split(" ", -1).length >= SENTENCE_WORDS || text.endsWith(".");
      if (!isFiller(text) && (!help || naming.compareTo(Naming.SOME_KEY) >= 0)) {
        return naming == Naming.NOTHING ? said : naming;
      }
      said = naming == Naming.MENTION ? naming : said;
    }
    return said;
  }

  String all() {
    return heading + " " + prose + " " + String.join(" ", recent) + " " + column;
  }

  private static boolean isFiller(String text) {
    return !text.equals("…") && FILLER.matcher(Naming.wordsOf(text)).matches();
  }
}
