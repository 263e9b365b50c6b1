package securebrowser.mcp;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import securebrowser.mcp.table.CodedMessage;
import securebrowser.mcp.table.Wording;

/** The result of a {@code tools/call}. */
@JsonIgnoreProperties(ignoreUnknown = true)
public record ToolResult(
    List<Content> content,
    Optional<Data> structuredContent,
    @JsonProperty("isError") boolean isError) {

  /** A text, or an image in Base64. */
  public record Content(
      String type, Optional<String> text, Optional<String> mimeType, Optional<String> data) {
    public static Content ofText(String text) {
      return new Content("text", Optional.of(text), Optional.empty(), Optional.empty());
    }

    public static Content ofImage(String mimeType, byte[] bytes) {
      return new Content(
          "image",
          Optional.empty(),
          Optional.of(mimeType),
          Optional.of(Base64.getEncoder().encodeToString(bytes)));
    }
  }

  /**
   * What a program gets in place of prose.
   *
   * @param value what was read, which may be JSON's null; Java's null if the tool reads nothing
   * @param code the kind of failure
   * @param changes the new page, or what changed on it, if the call asked for that
   * @param messages the code and data of each note or error that names a tool, by its sentence
   */
  @JsonIgnoreProperties(ignoreUnknown = true)
  public record Data(
      String text,
      List<String> files,
      List<String> notes,
      Optional<String> url,
      Optional<String> title,
      Optional<String> dialog,
      @JsonSetter(nulls = Nulls.SET) @Nullable JsonNode value,
      Optional<String> code,
      Optional<String> changes,
      @JsonInclude(JsonInclude.Include.NON_EMPTY) Map<String, CodedMessage> messages) {
    public Data withFiles(List<String> paths) {
      return new Data(text, paths, notes, url, title, dialog, value, code, changes, messages);
    }

    /** One of the notes, or the text of an error, in an interface's words. */
    public String worded(String sentence, Wording words) {
      CodedMessage message = messages.get(sentence);
      return message == null || message.code() == CodedMessage.Code.PLAIN
          ? sentence
          : message.text(words);
    }
  }

  public static ToolResult ofText(String text, boolean isError) {
    return new ToolResult(List.of(Content.ofText(text)), Optional.empty(), isError);
  }

  /** The text of the result, in either form. */
  public String text() {
    return structuredContent
        .map(Data::text)
        .or(() -> content.stream().findFirst().flatMap(Content::text))
        .orElse("");
  }
}
