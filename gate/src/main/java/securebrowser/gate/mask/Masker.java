package securebrowser.gate.mask;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import securebrowser.common.json.Json;

/** The one masking step. It is immutable: {@link KnownSecrets} makes a new one when it learns. */
public final class Masker {
  /** What a screenshot shows in place of a secret. */
  public static final String COVER = "[masked]";

  private static final int ESCAPE_LAYERS = 2;
  private static final Pattern SHORT_QUOTED =
      Pattern.compile("\"([^\"\\n]{1," + (Needles.WINDOW - 1) + "})\"");

  private final Needles session;
  private final Needles shown;
  private final Map<String, Span.Kind> fields;
  private final boolean blind;

  Masker(Needles session, Needles shown, Map<String, Span.Kind> fields, boolean blind) {
    this.session = session;
    this.shown = shown;
    this.fields = fields;
    this.blind = blind;
  }

  public String text(String text) {
    List<Span> spans = spans(text);
    if (spans.isEmpty()) {
      return text;
    }
    StringBuilder masked = new StringBuilder();
    int copied = 0;
    for (Span span : spans) {
      if (span.start() >= copied) {
        masked.append(text, copied, span.start()).append(span.kind().mask());
      }
      copied = Math.max(copied, span.end());
    }
    return masked.append(text, copied, text.length()).toString();
  }

  /** For a field's whole content, which is hidden however short it is. */
  public String fieldValue(String value) {
    Span.Kind kind = blind && !value.isEmpty() ? Span.Kind.UNCHECKED : fields.get(value.strip());
    return kind == null ? text(value) : kind.mask();
  }

  /** Masks every string in a value, and its keys. */
  public Json json(Json value) {
    return switch (value.type()) {
      case STRING -> Json.of(text(value.asString()));
      case ARRAY -> Json.array(value.items().stream().map(this::json).toList());
      case OBJECT -> {
        Json masked = Json.object();
        value.members().forEach((key, member) -> masked.put(text(key), json(member)));
        yield masked;
      }
      default -> value;
    };
  }

  /** What {@link #text} would hide, in order. Spans may overlap. */
  public List<Span> spans(String text) {
    List<Span> spans = new ArrayList<>();
    inEveryLayer(
        text,
        ESCAPE_LAYERS,
        spans::add,
        (layer, found) -> {
          session.find(layer, found);
          shown.find(layer, found);
        });
    KeyShapes.find(text, spans::add);
    if (!fields.isEmpty()) {
      SHORT_QUOTED
          .matcher(text)
          .results()
          .forEach(
              quoted -> {
                Span.Kind kind = fields.get(quoted.group(1));
                if (kind != null) {
                  spans.add(new Span(quoted.start(1), quoted.end(1), kind));
                }
              });
    }
    spans.sort(Comparator.comparingInt(Span::start));
    return spans;
  }

  public boolean holdsSessionValue(String text) {
    List<Span> spans = new ArrayList<>();
    inEveryLayer(text, ESCAPE_LAYERS, spans::add, session::find);
    return !spans.isEmpty();
  }

  private static void inEveryLayer(
      String text, int layers, Consumer<Span> found, BiConsumer<String, Consumer<Span>> search) {
    if (text.length() >= Needles.WINDOW) {
      search.accept(text, found);
      Unescaped inner = Unescaped.of(layers > 0 ? text : "");
      if (inner.differs()) {
        inEveryLayer(
            inner.text(), layers - 1, span -> found.accept(inner.inOriginal(span)), search);
      }
    }
  }
}
