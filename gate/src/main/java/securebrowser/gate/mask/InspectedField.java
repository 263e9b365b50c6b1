package securebrowser.gate.mask;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * A filled field, or an odd text, as page/inspect.js lists it.
 *
 * @param label its labels, its placeholder and its title, a line each
 * @param before the nearest words ahead of it
 * @param values what it holds now, and then what it first held
 * @param run shared by fields with no words between them
 */
@JsonIgnoreProperties(ignoreUnknown = true)
record InspectedField(
    String type,
    @JsonSetter(nulls = Nulls.AS_EMPTY) String autocomplete,
    @JsonSetter(nulls = Nulls.AS_EMPTY) String label,
    @JsonSetter(nulls = Nulls.AS_EMPTY) String name,
    String before,
    @JsonSetter(nulls = Nulls.AS_EMPTY) int maxLength,
    boolean linked,
    List<String> values,
    int run,
    Optional<NearbyText> around) {
  boolean isWord() {
    return type.equals("word");
  }

  NearbyText surroundings() {
    return around.orElse(new NearbyText(List.of(before), "", "", "", List.of(), false));
  }

  String value() {
    return values.isEmpty() ? "" : values.get(0);
  }

  /** Its name and id, with a space between the words of a camelCase name. */
  String spelledName() {
    return name.replaceAll("([a-z])([A-Z])", "$1 $2");
  }

  boolean completesAs(String word) {
    return autocomplete.toLowerCase(Locale.ROOT).contains(word);
  }

  @Override
  public String toString() {
    return type;
  }
}
