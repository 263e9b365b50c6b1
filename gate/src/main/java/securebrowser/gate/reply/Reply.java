package securebrowser.gate.reply;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CodingErrorAction;
import java.nio.file.Path;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import securebrowser.common.Failure;
import securebrowser.common.Text;
import securebrowser.common.json.Json;
import securebrowser.mcp.ToolCall;
import securebrowser.gate.exchange.Exchange;
import securebrowser.gate.browser.PageReport;
import securebrowser.gate.mask.Masker;
import securebrowser.gate.policy.ToolError;

/** A tool's result. Every piece is masked as it comes in, and only then searched, saved or cut. */
public final class Reply {
  // Claude Code refuses more than 25,000 tokens, and a snapshot runs at about three bytes a token.
  private static final int MAX_BYTES = 60_000;
  private static final int MAX_PAGE_BYTES = 12_000;

  private Masker masker;
  private final Exchange exchange;
  private final boolean structured;
  private final Json data =
      Json.object().put("text", "").put("files", Json.array()).put("notes", Json.array());
  private final Map<String, String> sections = new LinkedHashMap<>();
  private String heading = "Result";
  private Json image = Json.MISSING;

  /** A structured reply is for a program: it has data in place of prose, and is not cut. */
  public Reply(Masker masker, Exchange exchange, boolean structured) {
    this.masker = masker;
    this.exchange = exchange;
    this.structured = structured;
  }

  public Masker masker() {
    return masker;
  }

  /** Goes on with a masker that knows more. */
  public void renew(Masker newer) {
    masker = newer;
  }

  public Reply text(String text) {
    data.put("text", masker.text(text));
    return this;
  }

  /** A result that programs get as data too. */
  public Reply value(Json value) {
    Json masked = masker.json(value);
    data.put("value", masked)
        .put(
            "text", masked.is(Json.Type.STRING) ? masked.asString() : masker.text(masked.pretty()));
    return this;
  }

  public Reply snapshot(Snapshot snapshot) {
    heading = "Snapshot";
    data.put("text", snapshot.toString());
    return this;
  }

  public Reply error(ToolError error) {
    heading = "Error";
    data.put("code", error.code().name().toLowerCase(Locale.ROOT));
    return text(Failure.describe(error));
  }

  public Reply page(PageReport seen) {
    data.put("url", masker.text(seen.url())).put("title", masker.text(seen.title()));
    long status = seen.json().get("status").asLong(200);
    sections.put(
        "Page",
        "- Page URL: "
            + Text.oneLine(data.get("url").asString(), 2000)
            + "\n- Page Title: "
            + Text.oneLine(data.get("title").asString(), 300)
            + (status >= 400 ? "\n- HTTP status: " + status : "")
            + (seen.tabs().size() > 1 ? "\n- Open tabs: " + seen.tabs().size() : ""));
    if (seen.hasModal()) {
      Json modal = seen.json().get("modal");
      data.put("dialog", masker.text(modal.get("description").asString("")));
      sections.put(
          "Modal state",
          "- "
              + Text.oneLine(data.get("dialog").asString(), 2000)
              + ": answer it with "
              + (modal.get("type").asString("").equals("dialog")
                  ? "browser_handle_dialog"
                  : "browser_file_upload"));
    }
    return this;
  }

  /** Adds what changed since the client last saw the page. */
  public void changes(Changes changes, PageReport seen) {
    Changes.Section section =
        changes.since(
            seen.document(),
            new Snapshot(
                seen.json().get("nodes"), masker, Snapshot.Detail.COMPACT, Long.MAX_VALUE));
    String shown = cut(section.text(), MAX_PAGE_BYTES);
    sections.put(
        section.heading(),
        shown
            + (shown.length() < section.text().length()
                ? "\n(Cut here. Use browser_find, or browser_snapshot, for the rest.)"
                : ""));
  }

  public Reply note(String note) {
    Json line = Json.of(Text.oneLine(masker.text(note), 500));
    if (data.get("notes").items().size() < 10 && !data.get("notes").items().contains(line)) {
      data.get("notes").add(line);
    }
    return this;
  }

  /** Saves bytes that have been checked, under a masked name. */
  public Path file(String name, Exchange.Content content) {
    try {
      Path path =
          exchange.create(masker.text(name).replaceAll("\\[masked: [a-z -]+]", "masked"), content);
      data.get("files").add(path.toString());
      return path;
    } catch (IOException e) {
      throw new ToolError(
          ToolError.Code.FILE,
          "cannot write in "
              + exchange.outputs()
              + " ("
              + Failure.describe(e)
              + "); check the free disk space, and that it is a real directory");
    }
  }

  /** Moves the result's text to a file, if the client named one. */
  public Reply savedAs(Json filename) {
    if (filename.isPresent()) {
      saveText(filename.asString());
      data.put("text", "").remove("value");
    }
    return this;
  }

  public void image(byte[] bytes, String type) {
    image =
        Json.object()
            .put("type", "image")
            .put("mimeType", type)
            .put("data", Base64.getEncoder().encodeToString(bytes));
  }

  /** For the audit trail: "done", or the error's code. */
  public String outcome() {
    return data.get("code").asString("done");
  }

  public Json toJson() {
    if (structured) {
      return Json.object()
          .put("content", Json.array())
          .put("structuredContent", data)
          .put("isError", data.has("code"));
    }
    String text =
        cut(data.get("text").asString(), MAX_BYTES - (sections.size() > 1 ? MAX_PAGE_BYTES : 0));
    if (text.length() < data.get("text").asString().length()) {
      note(
          "The result is cut. All of it is in "
              + saveText("result.txt")
              + "; or ask for less, with a target or a search.");
    }
    Map<String, String> all = new LinkedHashMap<>(Map.of(heading, text));
    all.put("Notes", bullets("notes"));
    all.put("Files", bullets("files"));
    sections.forEach(all::putIfAbsent);
    Json result =
        ToolCall.textResult(
            all.entrySet().stream()
                .filter(section -> !section.getValue().isEmpty())
                .map(section -> "### " + section.getKey() + "\n" + section.getValue())
                .collect(joining("\n")),
            data.has("code"));
    if (image.isPresent()) {
      result.get("content").add(image);
    }
    return result;
  }

  private Path saveText(String name) {
    return file(name, out -> out.write(data.get("text").asString().getBytes(UTF_8)));
  }

  private String bullets(String key) {
    return data.get(key).asStrings().stream().map(line -> "- " + line).collect(joining("\n"));
  }

  /** Cuts at a line's end where there is one near. */
  private static String cut(String text, int bytes) {
    CharBuffer rest = CharBuffer.wrap(text);
    UTF_8
        .newEncoder()
        .onMalformedInput(CodingErrorAction.REPLACE)
        .encode(rest, ByteBuffer.allocate(bytes), true);
    int lineEnd = text.lastIndexOf('\n', rest.position());
    return rest.hasRemaining()
        ? text.substring(0, lineEnd > rest.position() / 2 ? lineEnd : rest.position())
        : text;
  }
}
