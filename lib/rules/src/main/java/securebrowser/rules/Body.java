package securebrowser.rules;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import securebrowser.common.Failure;
import securebrowser.config.json.Trees;

/**
 * A request's content, as far as a server would read fields from it.
 *
 * @param text the content, where it is no multipart form
 * @param whole false if a part could not be seen, such as a file on disk or a stream
 * @param parts the fields of a form of either kind
 */
public record Body(Kind kind, String text, boolean whole, List<Parameter> parts, JsonNode json) {
  /** How it is read. */
  public enum Kind {
    FORM,
    MULTIPART,
    JSON,
    /** Of a type that has no fields. */
    OTHER,
    /** It claims to have fields, but servers could differ on what they are. */
    UNREADABLE
  }

  /** Marks a piece that could not be seen, in a string that holds one byte in each character. */
  static final String UNSEEN = "\uffff";

  private static final int MAX_INFLATED_BYTES = 24 << 20;
  private static final Pattern JSON_START = Pattern.compile("\\s*+[{\\[]");
  private static final Pattern ODD_CHARSET =
      Pattern.compile("(?i)charset\\s*+=(?!\"?(utf-8|iso-8859-1|us-ascii)\"?\\s*(;|$))");

  /** Its fields, read as its content type says. */
  public Stream<Parameter> fields() {
    return kind == Kind.JSON ? Parameter.leaves("", json) : parts.stream();
  }

  /** Empty unless the text is a JSON object or list. */
  static Optional<JsonNode> parsed(String text) {
    if (!JSON_START.matcher(text).lookingAt()) {
      return Optional.empty();
    }
    try {
      return Optional.of(Trees.parse(text));
    } catch (Failure notJson) {
      return Optional.empty();
    }
  }

  static Body of(Map<String, String> headers, List<Optional<byte[]>> pieces) {
    String encoding = headers.getOrDefault("content-encoding", "");
    String bytes =
        pieces.stream()
            .map(piece -> piece.map(seen -> new String(seen, ISO_8859_1)).orElse(UNSEEN))
            .collect(joining());
    return of(
        headers.getOrDefault("content-type", ""),
        bytes.isEmpty() || encoding.isEmpty()
            ? bytes
            : encoding.equals("gzip") ? inflated(bytes) : UNSEEN);
  }

  private static Body of(String type, String bytes) {
    List<Kind> claimed = kindsOf(type.toLowerCase(Locale.ROOT));
    if (bytes.isEmpty() || claimed.isEmpty()) {
      return plain(Kind.OTHER, bytes);
    }
    if (claimed.size() > 1 || ODD_CHARSET.matcher(type).find()) {
      return plain(Kind.UNREADABLE, bytes);
    }
    if (claimed.contains(Kind.MULTIPART)) {
      boolean whole = !bytes.contains(UNSEEN);
      return Multipart.fields(type, bytes)
          .map(parts -> new Body(Kind.MULTIPART, "", whole, parts, MissingNode.getInstance()))
          .orElseGet(() -> plain(Kind.UNREADABLE, bytes));
    }
    if (bytes.contains(UNSEEN)) {
      return plain(Kind.UNREADABLE, bytes);
    }
    return claimed.contains(Kind.JSON) ? json(bytes) : plain(Kind.FORM, bytes);
  }

  static String asText(String bytes) {
    return new String(bytes.getBytes(ISO_8859_1), UTF_8);
  }

  // Servers differ on where in the header they look, and some take no type for a form.
  private static List<Kind> kindsOf(String type) {
    String names = type.replaceFirst("boundary=[\\w-]+$", "");
    return Stream.of(Kind.FORM, Kind.MULTIPART, Kind.JSON)
        .filter(
            kind ->
                switch (kind) {
                  case FORM -> names.isBlank() || names.contains("urlencoded");
                  case MULTIPART -> names.contains("multipart");
                  default -> names.contains("json");
                })
        .toList();
  }

  private static String inflated(String bytes) {
    try (InputStream in =
        new GZIPInputStream(new ByteArrayInputStream(bytes.getBytes(ISO_8859_1)))) {
      byte[] content = in.readNBytes(MAX_INFLATED_BYTES);
      return in.read() < 0 ? new String(content, ISO_8859_1) : UNSEEN;
    } catch (IOException notGzip) {
      return UNSEEN;
    }
  }

  private static Body json(String bytes) {
    String text = asText(bytes);
    try {
      return new Body(Kind.JSON, text, true, List.of(), Trees.parse(text));
    } catch (Failure notJson) {
      return plain(Kind.UNREADABLE, bytes);
    }
  }

  private static Body plain(Kind kind, String bytes) {
    String text = asText(bytes.replace(UNSEEN, ""));
    List<Parameter> parts = kind == Kind.FORM ? Parameter.in(text).toList() : List.of();
    return new Body(kind, text, !bytes.contains(UNSEEN), parts, MissingNode.getInstance());
  }
}
