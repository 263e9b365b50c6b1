package securebrowser.admin;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.nio.file.Path;
import java.util.List;
import securebrowser.common.Arguments;
import securebrowser.common.Records;
import securebrowser.common.Text;
import securebrowser.common.UserText;
import securebrowser.config.Site;
import securebrowser.config.UserJson;
import securebrowser.config.json.JsonText;

/** One key of a site file, changed in the file's own text. */
final class SiteEdit {
  private static final List<String> FLAGS =
      List.of("share_login_origins", "http_auth", "auto_login");

  private SiteEdit() {}

  /** {@code key} may be dotted, as in {@code secrets.totp}. An empty value or null removes it. */
  static byte[] apply(Path file, byte[] content, String key, String value) {
    List<String> path = List.of(key.split("\\.", -1));
    if (!Site.KEYS.contains(path.get(0)) || path.size() > 2) {
      throw new Arguments.Wrong(
          Text.quote(key)
              + " is no key of a site file; the nearest is "
              + UserJson.nearest(key, Site.KEYS));
    }
    JsonText text = new JsonText(file, UserText.decode(content));
    String written = Text.strip(value);
    boolean remove = written.isEmpty() || written.equals("null");
    return (remove ? text.without(path) : text.with(path, valueOf(key, written))).getBytes(UTF_8);
  }

  // The key decides the type, since a selector such as [name=x] only looks like JSON.
  private static JsonNode valueOf(String key, String value) {
    boolean list = key.matches("login_origins|human_signals|rules");
    if (FLAGS.contains(key) && value.matches("(?i)true|false")) {
      return BooleanNode.valueOf(Boolean.parseBoolean(value));
    }
    if (key.equals("steps")
        || (list && value.startsWith("["))
        || (key.matches("secrets|selectors|fill") && value.startsWith("{"))) {
      return UserJson.parse("the value", value.getBytes(UTF_8)).json();
    }
    if (list) {
      return Records.tree(key.equals("login_origins") ? value.split("[,\\s]+") : List.of(value));
    }
    return TextNode.valueOf(value);
  }
}
