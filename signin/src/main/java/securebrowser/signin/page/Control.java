package securebrowser.signin.page;

import com.microsoft.playwright.ElementHandle;
import com.microsoft.playwright.Frame;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import securebrowser.common.json.Json;

/** A field, button, link or frame, as survey.js describes it. */
record Control(Frame frame, Supplier<ElementHandle> handle, int index, Json facts) {
  private static final List<String> TEXT_TYPES = List.of("text", "email", "tel", "number");

  ElementHandle element() {
    return handle.get();
  }

  boolean is(String fact) {
    return facts.get(fact).isTrue();
  }

  String get(String fact) {
    return facts.get(fact).asString("");
  }

  long maxLength() {
    return facts.get("maxLength").asLong(-1);
  }

  boolean completes(String token) {
    return get("autocomplete").toLowerCase(Locale.ROOT).contains(token);
  }

  boolean isPassword() {
    return get("type").equals("password") && !completes("one-time-code");
  }

  /** A field for a user name or a code. */
  boolean isText() {
    return get("tag").equals("input")
        && !is("disabled")
        && !Words.SEARCH.in(get("names"))
        && (TEXT_TYPES.contains(get("type")) || completes("one-time-code"));
  }

  boolean isClickable() {
    return !get("tag").equals("iframe")
        && (!get("tag").equals("input") || get("type").matches("submit|button|image"));
  }

  boolean isSubmit() {
    return get("type").matches("submit|image");
  }

  boolean inForm() {
    return facts.get("form").asLong(-1) >= 0;
  }

  boolean sharesFormWith(Control other) {
    return frame.equals(other.frame) && facts.get("form").equals(other.facts.get("form"));
  }

  /** The depth of the nearest common ancestor. */
  int closenessTo(Control other) {
    List<Json> mine = facts.get("ancestors").items();
    int depth = 0;
    while (depth < mine.size() && mine.get(depth).equals(other.facts.get("ancestors").get(depth))) {
      depth++;
    }
    return depth;
  }

  /** What the control says and is called, with its link but not the link's query. */
  String words() {
    return get("text")
        + " "
        + get("names")
        + " "
        + get("link")
            .replaceFirst("^https?://[^/]*", "")
            .replaceAll("(next|return|redirect)\\w*=[^&]*", "");
  }

  /** Recognises the control in a later survey. */
  String signature() {
    return get("tag") + words();
  }
}
