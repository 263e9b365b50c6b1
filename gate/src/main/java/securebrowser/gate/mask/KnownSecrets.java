package securebrowser.gate.mask;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import securebrowser.core.json.Json;
import securebrowser.core.session.BrowserState;

/**
 * Everything secret that one gate has seen. Old values stay: a log or a page can still show them.
 */
public final class KnownSecrets {
  private static final int MAX_LEARNED = 5000;
  private static final int MAX_SHOWN = 500;

  private final Set<String> saved = new HashSet<>();
  private final Set<String> learned = new LinkedHashSet<>();
  private final Map<String, Span.Kind> shown = new LinkedHashMap<>();
  private Map<String, Span.Kind> fields = Map.of();
  private boolean blind;
  private @Nullable Needles sessionNeedles;
  private @Nullable Needles shownNeedles;

  /** The helper's values, which no flood of a page's own can push out. */
  public void seed(BrowserState state) {
    state
        .items()
        .forEach(
            item ->
                SessionValues.collect(item.name(), item.value(), item.isHttpOnly(), saved::add));
    sessionNeedles = null;
  }

  public void learn(String name, Json value, boolean httpOnly) {
    SessionValues.collect(
        name,
        value,
        httpOnly,
        secret -> {
          if (!saved.contains(secret) && learned.add(secret)) {
            keepNewest(learned, MAX_LEARNED);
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
          if (value.length() >= Needles.WINDOW && shown.put(value, kind) == null) {
            keepNewest(shown.keySet(), Math.max(MAX_SHOWN, fields.size()));
            shownNeedles = null;
          }
        });
  }

  public Masker masker() {
    if (sessionNeedles == null) {
      Map<String, Span.Kind> values = new HashMap<>();
      Stream.concat(saved.stream(), learned.stream())
          .forEach(value -> values.put(value, Span.Kind.SESSION));
      sessionNeedles = new Needles(values);
    }
    if (shownNeedles == null) {
      shownNeedles = new Needles(shown);
    }
    return new Masker(sessionNeedles, shownNeedles, fields, blind);
  }

  private static void keepNewest(Set<String> values, int limit) {
    if (values.size() > limit) {
      values.remove(values.iterator().next());
    }
  }
}
