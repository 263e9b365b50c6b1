package securebrowser.mcp.table;

import com.fasterxml.jackson.annotation.JsonEnumDefaultValue;
import com.fasterxml.jackson.annotation.JsonFormat;
import java.util.List;
import java.util.stream.Stream;
import securebrowser.common.Text;

/**
 * An error or a note as a code and its data, so that each interface can word it. Only a sentence
 * that names a tool, or that a client acts on, needs a code of its own.
 */
public record CodedMessage(
    @JsonFormat(with = JsonFormat.Feature.READ_UNKNOWN_ENUM_VALUES_USING_DEFAULT_VALUE) Code code,
    List<String> data) {
  /** Which sentence it is. */
  public enum Code {
    /**
     * The data is the whole sentence. It also stands for a code of a newer gate on another host.
     */
    @JsonEnumDefaultValue
    PLAIN,
    TOOL_NOT_ALLOWED,
    WRONG_ARGUMENT,
    SCRIPT_REFUSED,
    UNKNOWN_REQUEST,
    UNKNOWN_SECRET,
    FOREIGN_SITE,
    SIGN_IN_PAGE,
    DIALOG_OPEN,
    CHOOSER_OPEN,
    CRASHED_IN_CALL,
    CRASHED_TAB,
    STILL_WORKING,
    DOWNLOAD_RUNNING,
    /** The data is the whole sentence. */
    DOWNLOAD_FAILED,
    NEW_TAB,
    MORE_IN_TOOL,
    CHANGES_CUT;

    public CodedMessage with(Object... data) {
      return new CodedMessage(this, Stream.of(data).map(Object::toString).toList());
    }
  }

  public static CodedMessage plain(String sentence) {
    return Code.PLAIN.with(sentence);
  }

  /** As the gate says it. */
  public String text() {
    return text(Wording.MCP);
  }

  public String text(Wording words) {
    return switch (code) {
      case PLAIN, DOWNLOAD_FAILED -> data.get(0);
      case TOOL_NOT_ALLOWED ->
          "the tool %s does not exist or is not allowed in the profile %s; the nearest in tools/list is %s"
              .formatted(Text.quote(words.name(data.get(0))), data.get(1), words.name(data.get(2)));
      case WRONG_ARGUMENT ->
          "%s.%s %s".formatted(words.name(data.get(0)), data.get(1), data.get(2));
      case SCRIPT_REFUSED ->
          "%s is refused here: script in this frame could read the login. Use %s, %s or %s to read, and the click, type and form tools to act"
              .formatted(
                  words.name(Tool.BROWSER_EVALUATE),
                  words.name(Tool.SECURE_READ),
                  words.name(Tool.BROWSER_SNAPSHOT),
                  words.name(Tool.BROWSER_FIND));
      case UNKNOWN_REQUEST ->
          "no request that is kept has that number; list them with "
              + words.name(Tool.BROWSER_NETWORK_REQUESTS);
      case UNKNOWN_SECRET ->
          "no site of this profile has a secret named %s; the nearest is %s, and %s lists them all"
              .formatted(data.get(0), data.get(1), words.name(Tool.SECURE_SITES));
      case FOREIGN_SITE ->
          "%s is not a site of the profile %s; %s lists those that are"
              .formatted(data.get(0), data.get(1), words.name(Tool.SECURE_SITES));
      case SIGN_IN_PAGE ->
          "This looks like the sign-in page of %s. %s; %s lists them all."
              .formatted(
                  data.get(0),
                  words.either("Call secure_login with that site", "Run secure-browser login SITE"),
                  words.name(Tool.SECURE_SITES));
      case DIALOG_OPEN ->
          "a dialog or file chooser is open; answer it first, with %s or %s"
              .formatted(
                  words.name(Tool.BROWSER_HANDLE_DIALOG), words.name(Tool.BROWSER_FILE_UPLOAD));
      case CHOOSER_OPEN ->
          "a file chooser is open; answer it first with %s, or cancel it with %s"
              .formatted(
                  words.name(Tool.BROWSER_FILE_UPLOAD),
                  words.either("that tool and no paths", "secure-browser dialog dismiss"));
      case CRASHED_IN_CALL ->
          "the tab crashed or hung, and its page is gone; an action that was under way may have run. Open a URL with %s to go on"
              .formatted(words.name(Tool.BROWSER_NAVIGATE));
      case CRASHED_TAB ->
          "This tab crashed or hung, and is blank now. Open a URL with %s to go on."
              .formatted(words.name(Tool.BROWSER_NAVIGATE));
      case STILL_WORKING ->
          "The page was still working when this was taken; %s can wait longer."
              .formatted(words.name(Tool.BROWSER_WAIT_FOR));
      case DOWNLOAD_RUNNING ->
          "A download is still running; %s waits for it."
              .formatted(words.either("secure_act with wait_download", "secure-browser download"));
      case NEW_TAB ->
          "A new tab opened at %s; %s %s."
              .formatted(
                  data.get(0),
                  words.either(
                      "browser_tabs selects it by the index", "select it with: secure-browser tab"),
                  data.get(1));
      case MORE_IN_TOOL ->
          "There were %s more %s; %s lists them."
              .formatted(data.get(0), data.get(1), words.name(data.get(2)));
      case CHANGES_CUT ->
          "What changed is cut; %s has the rest.".formatted(words.name(Tool.BROWSER_SNAPSHOT));
    };
  }
}
