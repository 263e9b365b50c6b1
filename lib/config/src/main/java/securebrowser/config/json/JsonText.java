package securebrowser.config.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import securebrowser.common.Failure;
import securebrowser.common.SafeFiles;
import securebrowser.config.UserJson;

/** A JSON file edited in place, so that its comments, order and layout stay as they were. */
public final class JsonText {

  /** Where a member's key starts, and where its value starts and ends. */
  private record Place(int key, int start, int end) {}

  private final Path file;
  private final String original;
  private final String text;
  private final JsonNode value;

  public JsonText(Path file, String original) {
    this.file = file;
    this.original = original;
    this.text = original.isBlank() ? "{}\n" : original;
    this.value = UserJson.parse(file.toString(), text.getBytes(UTF_8)).json();
  }

  public JsonNode get(List<String> path) {
    return path.isEmpty() ? value : get(parent(path)).path(path.get(path.size() - 1));
  }

  /** The text without one member, and without the objects that this leaves empty. */
  public String without(List<String> path) {
    if (get(path).isMissingNode()) {
      return original;
    }
    Place place = locate(path);
    String inside = text.substring(locate(parent(path)).start(), locate(parent(path)).end());
    if (get(parent(path)).size() == 1
        && inside.replace(text.substring(place.key(), place.end()), "").matches("[{}\\s,]*")) {
      return path.size() == 1 ? "" : without(parent(path));
    }
    return checked(cut(place), path, MissingNode.getInstance());
  }

  /** The text with one member set. */
  public String with(List<String> path, JsonNode member) {
    if (get(path).equals(member)) {
      return original;
    }
    if (!get(path).isMissingNode()) {
      Place place = locate(path);
      return checked(
          text.substring(0, place.start()) + indented(member, path) + text.substring(place.end()),
          path,
          member);
    }
    if (path.size() > 1 && !Trees.isPresent(get(parent(path)))) {
      return with(parent(path), Trees.object().set(path.get(path.size() - 1), member));
    }
    if (!get(parent(path)).isObject()) {
      throw new Failure(
          file + ": " + parent(path) + " is no JSON object; correct it, then try again");
    }
    int open = locate(parent(path)).start() + 1;
    String added =
        "\n"
            + "  ".repeat(path.size())
            + Trees.quote(path.get(path.size() - 1))
            + ": "
            + indented(member, path);
    return checked(
        text.substring(0, open)
            + added
            + (get(parent(path)).isEmpty() ? "\n" + "  ".repeat(path.size() - 1) : ",")
            + text.substring(open),
        path,
        member);
  }

  /** The text with an item at the end of a list, unless the list has it. */
  public String withItem(List<String> path, JsonNode item) {
    return withItem(path, item, get(path).size());
  }

  /** The text with an item at that index of a list, unless the list has it before there. */
  public String withItem(List<String> path, JsonNode item, int index) {
    JsonNode list = get(path);
    if (Trees.isPresent(list) && !list.isArray()) {
      throw new Failure(file + ": " + path + " is no JSON list; correct it, then try again");
    }
    if (list.isEmpty()) {
      return with(path, Trees.array().add(item));
    }
    if (list.valueStream().limit(index).anyMatch(item::equals)) {
      return original;
    }
    int at = index == 0 ? locate(path).start() + 1 : itemsOf(path).get(index - 1).end();
    // A comment on the line before stays there.
    Matcher rest = restOfLine(at);
    String line = rest.group(2) + "\n" + "  ".repeat(path.size() + 1) + Trees.text(item);
    String added = index == 0 ? line + "," : "," + line + rest.group(1);
    return checked(
        text.substring(0, at) + added + text.substring(rest.end()),
        path,
        list.<ArrayNode>deepCopy().insert(index, item));
  }

  /** The text without one item of a list. If that has a line to itself, its comment goes too. */
  public String withoutItem(List<String> path, int index) {
    List<Place> items = itemsOf(path);
    Place item = items.get(index);
    Matcher rest = restOfLine(item.end());
    String before = text.substring(0, item.start());
    String after = text.substring(rest.end());
    int lineStart = before.lastIndexOf('\n') + 1;
    boolean alone = before.substring(lineStart).isBlank() && after.matches("(?s)\\h*\\R.*");
    String head = alone ? before.substring(0, lineStart) : before;
    String tail =
        alone ? after.replaceFirst("\\h*\\R", "") : rest.group(2) + after.replaceFirst("^\\h+", "");
    if (rest.group(1).isEmpty() && index > 0) {
      int comma = items.get(index - 1).end();
      head = head.substring(0, comma) + head.substring(comma).replaceFirst("^\\h*,(\\h*$)?", "");
    }
    ArrayNode fewer = get(path).deepCopy();
    fewer.remove(index);
    return checked(head + tail, path, fewer);
  }

  /** The comma and the comment that follow a place on its line. Either may be empty. */
  private Matcher restOfLine(int at) {
    Matcher rest = Pattern.compile("(?:\\h*(?=,))?(,?)((?:\\h*//[^\\r\\n]*)?)").matcher(text);
    rest.region(at, text.length()).lookingAt();
    return rest;
  }

  private List<Place> itemsOf(List<String> path) {
    Place list = locate(path);
    return SafeFiles.orFail(
        "parse " + file,
        () -> {
          try (JsonParser parser = Trees.tokens(text.substring(list.start(), list.end()))) {
            List<Place> items = new ArrayList<>();
            for (parser.nextToken(); parser.nextToken() != JsonToken.END_ARRAY; ) {
              int start = list.start() + (int) parser.currentTokenLocation().getCharOffset();
              parser.skipChildren().finishToken();
              items.add(
                  new Place(
                      start, start, list.start() + (int) parser.currentLocation().getCharOffset()));
            }
            return items;
          }
        });
  }

  private String cut(Place place) {
    String before = text.substring(0, place.key());
    String after = text.substring(place.end());
    // The line break goes too, unless it ends a comment that would then swallow what follows.
    String head =
        before.stripTrailing().matches("(?s).*[{,]")
                && !before.stripTrailing().matches("(?s).*(//|#)[^\\n\"]*")
            ? before.stripTrailing()
            : before;
    return after.stripLeading().startsWith(",")
        ? head + after.stripLeading().substring(1)
        : head.replaceFirst(",\\z", "") + after;
  }

  private String checked(String edited, List<String> path, JsonNode member) {
    if (!new JsonText(file, edited).get(path).equals(member)) {
      throw new Failure(file + " cannot be edited safely; make the change by hand");
    }
    return edited;
  }

  private Place locate(List<String> path) {
    return SafeFiles.orFail(
        "parse " + file,
        () -> {
          try (JsonParser parser = Trees.tokens(text)) {
            parser.nextToken();
            int key = 0;
            for (String name : path) {
              while (parser.nextToken() == JsonToken.FIELD_NAME
                  && !parser.currentName().equals(name)) {
                parser.nextToken();
                parser.skipChildren();
              }
              key = (int) parser.currentTokenLocation().getCharOffset();
              parser.nextToken();
            }
            int start = (int) parser.currentTokenLocation().getCharOffset();
            parser.skipChildren().finishToken();
            return new Place(key, start, (int) parser.currentLocation().getCharOffset());
          }
        });
  }

  private static String indented(JsonNode member, List<String> path) {
    return Trees.pretty(member).replace("\n", "\n" + "  ".repeat(path.size()));
  }

  private static List<String> parent(List<String> path) {
    return path.subList(0, path.size() - 1);
  }
}
