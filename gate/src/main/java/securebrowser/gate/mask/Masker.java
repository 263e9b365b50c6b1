package securebrowser.gate.mask;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import securebrowser.config.json.Trees;

/**
 * The one masking step, which turns a {@link PageText} into a string that can be shown. It is
 * immutable: {@link KnownSecrets} makes a new one when it learns.
 */
public final class Masker {
  /** What a screenshot shows in place of a secret. */
  static final String COVER = "[masked]";

  private static final int ESCAPE_LAYERS = 2;
  private static final Pattern MASK = Pattern.compile("\\[masked: [a-z -]+]");
  private static final Pattern PICTURE =
      Pattern.compile("data:image/[\\w+]+;base64,([\\w+/=]{100,}+)");
  private static final Pattern SHORT_QUOTED =
      Pattern.compile("\"([^\"\\n]{1," + (ValueMatcher.WINDOW - 1) + "})\"");

  /** A text that a frame shows, as page/cover.js lists it. {@code kind} is "value" in a field. */
  @JsonFormat(shape = JsonFormat.Shape.ARRAY)
  @JsonIgnoreProperties(ignoreUnknown = true)
  public record Shown(String kind, PageText text) {}

  /** What to show in place of the text with that index. */
  @JsonFormat(shape = JsonFormat.Shape.ARRAY)
  public record Cover(int index, String text) {}

  /**
   * What holds for the current page alone.
   *
   * @param fields the whole contents of its secret fields
   * @param ordinary the values that its labels say are not secret
   * @param enrols whether it seems to show a QR code for an authenticator
   * @param unchecked whether one of its frames could not be asked
   */
  record Page(
      Map<String, Span.Kind> fields, Set<String> ordinary, boolean enrols, boolean unchecked) {}

  private final ValueMatcher session;
  private final List<ValueMatcher> all;
  private final Page page;

  Masker(ValueMatcher session, List<ValueMatcher> all, Page page) {
    this.session = session;
    this.all = all;
    this.page = page;
  }

  Masker with(ValueMatcher more) {
    return new Masker(session, Stream.concat(all.stream(), Stream.of(more)).toList(), page);
  }

  /** One that also hides the values of headers that were sent, which a server may echo. */
  public Masker withCredentials(List<PageText> headers) {
    Map<String, Span.Kind> values = new HashMap<>();
    // After a scheme, such as Bearer.
    headers.forEach(it -> values.put(it.raw().replaceFirst("^\\w+ ", ""), Span.Kind.SESSION));
    return with(new ValueMatcher(values));
  }

  /** One that also hides the tokens that a response hands out. */
  public Masker with(ResponseTokens tokens) {
    return with(new ValueMatcher(tokens.all()));
  }

  public String text(PageText text) {
    return mask(text.raw());
  }

  /** For a field's whole content, which is hidden however short it is. */
  public String fieldValue(PageText value) {
    Span.Kind kind =
        page.unchecked() && !value.isEmpty()
            ? Span.Kind.UNCHECKED
            : page.fields().get(value.raw().strip());
    return kind == null ? text(value) : kind.mask();
  }

  public String fileName(PageText name) {
    return MASK.matcher(text(name)).replaceAll("masked");
  }

  /** Masks every string in a value, and its keys. */
  public JsonNode json(PageValue value) {
    return mask(value.raw());
  }

  /** The texts of one frame that a screenshot must not show as they are. */
  public List<Cover> covers(List<Shown> texts) {
    // A value can be spread over several elements.
    BitSet secret = new BitSet();
    spans(texts.stream().map(shown -> shown.text().raw()).collect(joining()))
        .forEach(span -> secret.set(span.start(), span.end()));
    List<Cover> covers = new ArrayList<>();
    int end = 0;
    for (int i = 0; i < texts.size(); i++) {
      PageText text = texts.get(i).text();
      String masked = texts.get(i).kind().equals("value") ? fieldValue(text) : text(text);
      int start = end;
      end += text.raw().length();
      if (text.raw().equals(COVER)) {
        continue;
      }
      if (texts.get(i).kind().equals("picture")) {
        if (page.enrols()) {
          covers.add(new Cover(i, COVER));
        }
      } else if (MASK.matcher(masked).find() && !masked.equals(text.raw())) {
        covers.add(new Cover(i, MASK.matcher(masked).replaceAll(COVER)));
      } else if (!secret.get(start, end).isEmpty()) {
        covers.add(new Cover(i, COVER));
      }
    }
    return covers;
  }

  public boolean holdsSessionValue(PageText text) {
    return holds(session, text.raw());
  }

  /** Begins the search of one file for session values. */
  public FileScan scanFile() {
    return new FileScan(session);
  }

  /** The text as it is, to be saved on purpose and never shown; empty for a session value. */
  public Optional<byte[]> release(PageText text) {
    return holdsSessionValue(text) ? Optional.empty() : Optional.of(text.raw().getBytes(UTF_8));
  }

  static boolean holds(ValueMatcher values, String text) {
    List<Span> spans = new ArrayList<>();
    inEveryLayer(text, ESCAPE_LAYERS, spans::add, List.of(values));
    return !spans.isEmpty();
  }

  private String mask(String raw) {
    String text = wellFormed(raw);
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

  /** Models refuse half a surrogate pair, which a page's text can hold. */
  private static String wellFormed(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (Character.isSurrogate(text.charAt(i))) {
        return text.replaceAll("\\p{Cs}", "\uFFFD");
      }
    }
    return text;
  }

  private JsonNode mask(JsonNode value) {
    if (value.isArray()) {
      return Trees.array().addAll(value.valueStream().map(this::mask).toList());
    }
    if (value.isObject()) {
      ObjectNode masked = Trees.object();
      value.forEachEntry((key, member) -> masked.set(mask(key), mask(member)));
      return masked;
    }
    return value.isTextual() ? TextNode.valueOf(mask(value.asText())) : value;
  }

  /** What is to be hidden, in order. Spans may overlap. */
  private List<Span> spans(String text) {
    List<Span> spans = new ArrayList<>();
    inEveryLayer(text, ESCAPE_LAYERS, spans::add, all);
    // A piece of a key is too short to search for, so it is hidden only as a whole text.
    if (text.length() < ValueMatcher.WINDOW && page.fields().get(text) == Span.Kind.KEY) {
      spans.add(new Span(0, text.length(), Span.Kind.KEY));
    }
    KeyShapes.find(text, page.ordinary(), spans::add);
    Assignments.find(text, spans::add);
    if (page.enrols()) {
      PICTURE
          .matcher(text)
          .results()
          .forEach(data -> spans.add(new Span(data.start(1), data.end(1), Span.Kind.KEY)));
    }
    if (!page.fields().isEmpty() && text.contains("\"")) {
      for (Matcher quoted = SHORT_QUOTED.matcher(text); quoted.find(); ) {
        Span.Kind kind = page.fields().get(quoted.group(1));
        if (kind != null) {
          spans.add(new Span(quoted.start(1), quoted.end(1), kind));
        }
      }
    }
    spans.sort(Comparator.comparingInt(Span::start));
    return spans;
  }

  private static void inEveryLayer(
      String text, int layers, Consumer<Span> found, List<ValueMatcher> values) {
    if (text.length() >= ValueMatcher.WINDOW) {
      values.forEach(needles -> needles.find(text, found));
      Unescaped inner = Unescaped.of(layers > 0 ? text : "");
      if (inner.differs()) {
        inEveryLayer(
            inner.text(), layers - 1, span -> found.accept(inner.inOriginal(span)), values);
      }
    }
  }
}
