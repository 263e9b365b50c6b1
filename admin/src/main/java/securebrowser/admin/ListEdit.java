package securebrowser.admin;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import securebrowser.common.Failure;
import securebrowser.common.Text;
import securebrowser.common.UserText;
import securebrowser.config.UserJson;
import securebrowser.config.json.JsonText;

/**
 * A list of texts in a settings file, changed in the file's own text.
 *
 * @param spelling gives the same for two ways to write one item
 */
record ListEdit(String key, UnaryOperator<String> spelling) {
  /** It removes first, so that one command can move an item to the end. */
  byte[] apply(Path file, byte[] content, List<String> removed, List<String> added) {
    if (removed.isEmpty() && added.isEmpty()) {
      return content;
    }
    List<String> path = List.of(key);
    String text = UserText.decode(content);
    for (String item : removed) {
      text = without(file, text, item);
    }
    for (String item : added) {
      text = new JsonText(file, text).withItem(path, TextNode.valueOf(item));
    }
    return text.getBytes(UTF_8);
  }

  private String without(Path file, String text, String unwanted) {
    List<String> path = List.of(key);
    List<String> items =
        new JsonText(file, text).get(path).valueStream().map(JsonNode::asText).toList();
    String rest = text;
    for (int i = items.size() - 1; i >= 0; i--) {
      if (spelling.apply(items.get(i)).equals(spelling.apply(unwanted))) {
        rest = new JsonText(file, rest).withoutItem(path, i);
      }
    }
    if (rest.equals(text)) {
      throw new Failure(
          "%s is not in %s of %s, so nothing was changed; %s"
              .formatted(
                  Text.quote(unwanted),
                  key,
                  file,
                  items.isEmpty()
                      ? "that list is empty"
                      : "the nearest is " + Text.quote(UserJson.nearest(unwanted, items))));
    }
    return rest;
  }
}
