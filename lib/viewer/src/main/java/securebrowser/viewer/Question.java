package securebrowser.viewer;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.annotation.Nulls;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import securebrowser.common.Origin;
import securebrowser.config.Urls;

/**
 * What a page asks of a person outside its picture. All but the origin comes from the page, and is
 * untrusted.
 *
 * @param id an answer counts only for the question with this id
 * @param value what the field starts with; for a list, the index of its option
 * @param limits a field's {@code min}, {@code max} and {@code step}
 * @param multiple whether it takes several files
 */
public record Question(
    String id,
    Kind kind,
    @JsonSetter(nulls = Nulls.AS_EMPTY) String origin,
    String text,
    String value,
    Map<String, String> limits,
    List<Option> options,
    boolean multiple) {
  private static final int MAX_TEXT = 10_000;

  /** Spelt as the web spells a dialog's type or a field's. The pickers begin at {@code SELECT}. */
  public enum Kind {
    ALERT,
    CONFIRM,
    PROMPT,
    BEFOREUNLOAD,
    FILE,
    HTTP_AUTH,
    SELECT,
    COLOR,
    DATE,
    DATETIME_LOCAL,
    MONTH,
    TIME,
    WEEK;

    @JsonValue
    String word() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }

  /** A line of a list. */
  public record Option(String label, String group, boolean disabled, boolean hidden) {}

  /** {@code url} is that of the frame which opened it. */
  public static Question dialog(String id, String type, String url, String message, String value) {
    return new Question(
        id,
        Kind.valueOf(type.toUpperCase(Locale.ROOT)),
        originOf(url),
        cut(message),
        cut(value),
        Map.of(),
        List.of(),
        false);
  }

  public static Question file(String id, String url, boolean multiple) {
    return new Question(id, Kind.FILE, originOf(url), "", "", Map.of(), List.of(), multiple);
  }

  /** Its answer is the name, a colon and the password. */
  public static Question httpAuth(String id, Origin origin) {
    return new Question(id, Kind.HTTP_AUTH, origin.toString(), "", "", Map.of(), List.of(), false);
  }

  public boolean takes(ViewerEvent event) {
    return event.type() == ViewerEvent.Type.ANSWER && event.id().equals(id);
  }

  /**
   * Only the browser can say that a dialog or a file chooser is open; a page cannot claim one. Nor
   * can it take another question's id, and so get the answer to that.
   */
  Optional<Question> asPickerOf(String url) {
    String asker = originOf(url);
    String ownId = "picker " + asker + " " + id;
    return Optional.of(
            new Question(ownId, kind, asker, cut(text), cut(value), limits, options, false))
        .filter(any -> kind.compareTo(Kind.SELECT) >= 0);
  }

  private static String originOf(String url) {
    return Urls.originOf(url).map(Origin::toString).orElse("A frame of unknown origin");
  }

  private static String cut(String text) {
    return text.length() > MAX_TEXT ? text.substring(0, MAX_TEXT) + "…" : text;
  }
}
