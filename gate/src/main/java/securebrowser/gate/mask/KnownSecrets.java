package securebrowser.gate.mask;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import securebrowser.common.json.Json;
import securebrowser.common.state.BrowserState;

/**
 * Everything secret that one gate has seen. Old values stay for a while: a log or a page can still
 * show them.
 */
public final class KnownSecrets {
  private static final int MAX_SHOWN_LENGTH = 8192;

  /** The newest values, within a budget of characters. */
  private static final class Recent {
    private static final int MAX_CHARS = 512 << 10;

    private final Map<String, Span.Kind> values = new LinkedHashMap<>();
    private int chars;

    /** Returns whether the value is new. */
    boolean add(String value, Span.Kind kind) {
      boolean added = values.remove(value) == null;
      values.put(value, kind);
      for (chars += added ? value.length() : 0; chars > MAX_CHARS; ) {
        String oldest = values.keySet().iterator().next();
        values.remove(oldest);
        chars -= oldest.length();
      }
      return added;
    }
  }

  private final Recent learned = new Recent();
  private final Recent shown = new Recent();
  private final Map<String, Span.Kind> saved = new HashMap<>();
  private Map<String, Span.Kind> fields = Map.of();
  private boolean blind;
  private @Nullable Needles sessionNeedles;
  private @Nullable Needles shownNeedles;

  /** The current values of what the helper saved, which no flood of other values can push out. */
  public void pin(BrowserState state) {
    Set<String> before = Set.copyOf(saved.keySet());
    saved.clear();
    state
        .items()
        .forEach(
            item ->
                SessionValues.collect(
                    item.name(),
                    item.value(),
                    item.isHttpOnly(),
                    value -> saved.put(value, Span.Kind.SESSION)));
    before.forEach(value -> learned.add(value, Span.Kind.SESSION));
    sessionNeedles = before.equals(saved.keySet()) ? sessionNeedles : null;
  }

  public void learn(String name, Json value, boolean httpOnly) {
    SessionValues.collect(
        name,
        value,
        httpOnly,
        secret -> {
          if (learned.add(secret, Span.Kind.SESSION)) {
            sessionNeedles = null;
          }
        });
  }

  /** Takes the current page's frames; a null one could not be asked, so no field is trusted. */
  public void inspect(List<Json> frames) {
    blind = frames.stream().anyMatch(frame -> !frame.isPresent());
    fields = new HashMap<>();
    frames.forEach(frame -> fields.putAll(Fields.secretsIn(frame.get("fields").items())));
    fields.forEach(
        (value, kind) -> {
          if (value.length() >= Needles.WINDOW
              && value.length() <= MAX_SHOWN_LENGTH
              && shown.add(value, kind)) {
            shownNeedles = null;
          }
        });
  }

  public Masker masker() {
    if (sessionNeedles == null) {
      Map<String, Span.Kind> values = new HashMap<>(saved);
      values.putAll(learned.values);
      sessionNeedles = new Needles(values);
    }
    if (shownNeedles == null) {
      shownNeedles = new Needles(shown.values);
    }
    return new Masker(sessionNeedles, shownNeedles, fields, blind);
  }

  /** A masker for every stored text, credential or not by its look. */
  public static Masker ofEverything(BrowserState state) {
    Recent values = new Recent();
    state
        .items()
        .forEach(
            item ->
                SessionValues.everyText(item.value(), text -> values.add(text, Span.Kind.SESSION)));
    return new Masker(new Needles(values.values), new Needles(Map.of()), Map.of(), false);
  }
}
