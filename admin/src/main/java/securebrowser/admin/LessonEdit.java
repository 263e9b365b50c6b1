package securebrowser.admin;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import securebrowser.common.Failure;
import securebrowser.common.Origin;
import securebrowser.common.Records;
import securebrowser.common.SiteName;
import securebrowser.common.Text;
import securebrowser.common.UserText;
import securebrowser.config.Lesson;
import securebrowser.config.Site;
import securebrowser.config.json.JsonText;
import securebrowser.config.json.Trees;

/** A lesson as a change to a site file. It can touch four keys, and name no further secret. */
record LessonEdit(String text, Site site, List<String> changes, List<Origin> newOrigins) {
  private static final int MAX_BYTES = 16 << 10;

  /** The size is checked first, since a hostile page may have taken over the sender. */
  static Lesson parse(byte[] json) {
    if (json.length > MAX_BYTES) {
      throw new Failure(
          "the lesson is over 16 KiB, so nothing was changed; teach it again, in fewer clicks");
    }
    return Records.read(json, Lesson.class);
  }

  static LessonEdit of(SiteName name, Path file, byte[] old, Lesson lesson) {
    Map<String, JsonNode> keys = new LinkedHashMap<>();
    keys.put("login_origins", Records.tree(lesson.loginOrigins()));
    keys.put("steps", Records.tree(lesson.steps()));
    keys.put("selectors", Records.tree(lesson.selectors()));
    keys.put("success", lesson.success().map(Records::tree).orElse(Trees.array()));
    String text = UserText.decode(old);
    List<String> changes = new ArrayList<>();
    for (Map.Entry<String, JsonNode> key : keys.entrySet()) {
      JsonText json = new JsonText(file, text);
      List<String> path = List.of(key.getKey());
      List<String> before = lines("-", key.getKey(), json.get(path));
      List<String> after = lines("+", key.getKey(), key.getValue());
      if (!json.get(path).equals(key.getValue()) && !(before.isEmpty() && after.isEmpty())) {
        changes.addAll(before);
        changes.addAll(after);
        text = after.isEmpty() ? json.without(path) : json.with(path, key.getValue());
      }
    }
    Site site = Site.parse(name, "the taught site file", text.getBytes(UTF_8));
    Site before = Site.parse(name, file.toString(), old);
    if (site.steps().stream()
        .anyMatch(step -> step.secret().isPresent() && !before.steps().contains(step))) {
      throw new Failure(
          "the lesson names a secret of its own, so nothing was changed; please report this");
    }
    return new LessonEdit(
        text,
        site,
        changes,
        site.origins().stream().filter(origin -> !before.origins().contains(origin)).toList());
  }

  /** A line for each member. None is cut, since a person agrees to what is shown. */
  private static List<String> lines(String sign, String key, JsonNode value) {
    List<String> lines = new ArrayList<>();
    if (value.isTextual()) {
      lines.add(key + ": " + Trees.text(value));
    } else if (!value.isEmpty()) {
      lines.add(key + ":");
    }
    if (value.isObject()) {
      value.forEachEntry((name, it) -> lines.add("  " + Trees.quote(name) + ": " + Trees.text(it)));
    } else {
      value.forEach(item -> lines.add("  " + Trees.text(item)));
    }
    return lines.stream().map(line -> sign + " " + Text.oneLine(line, line.length())).toList();
  }
}
