package securebrowser.rules;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import securebrowser.common.ProfileName;
import securebrowser.common.SiteName;
import securebrowser.config.Config;
import securebrowser.config.Layout;
import securebrowser.config.Site;
import securebrowser.config.browser.Profiles;
import securebrowser.config.json.Trees;

/** Rules and requests, written as text. */
final class Books {
  static final String HOME = "https://app.example";
  private static final Config NO_SETTINGS =
      new Config(Layout.parse(Path.of("/nonexistent"), new byte[0]));

  private Books() {}

  static Rulebook of(List<String> rules, String writes, String profile) {
    return new Rulebook(
        Profiles.parse(NO_SETTINGS, ProfileName.DEFAULT, "profile", profile.getBytes(UTF_8)),
        List.of(site(rules, writes)),
        (site, origin) -> origin.host().equals("www.app.example"));
  }

  static Site site(List<String> rules, String writes) {
    ObjectNode file =
        Trees.object().put("origin", HOME).put("secrets", "human").put("writes", writes);
    return Site.parse(
        new SiteName("app"),
        "app.json",
        Trees.pretty(file.set("rules", Trees.strings(rules))).getBytes(UTF_8));
  }

  static WebRequest request(String text) {
    String[] parts =
        text.replace("PADDING", "0".repeat(2000))
            .replace("~ JSON", "~ Content-Type: application/json")
            .replace("~ PARTS", "~ Content-Type: multipart/form-data; boundary=b")
            .split(" ~ ", -1);
    Map<String, String> headers = new HashMap<>();
    List<Optional<byte[]>> body = new ArrayList<>();
    for (String part : List.of(parts).subList(1, parts.length)) {
      if (part.matches("[\\w-]+: .*")) {
        headers.put(part.split(": ", 2)[0], part.split(": ", 2)[1]);
      } else {
        String content =
            part.startsWith("--")
                ? part.replace("\\n", "\r\n").replace("PART", "Content-Disposition: form-data;")
                : part;
        for (String piece : content.split("(?=UNSEEN)|(?<=UNSEEN)", -1)) {
          body.add(
              Optional.of(piece).filter(it -> !it.equals("UNSEEN")).map(it -> it.getBytes(UTF_8)));
        }
      }
    }
    String[] line = parts[0].split(" ", 2);
    String url = line[1].startsWith("/") ? HOME + line[1] : line[1];
    WebRequest request =
        WebRequest.of(line[0].replaceFirst("^LOAD$", "GET").replace("LOAD", ""), url, headers, body)
            .orElseThrow();
    return line[0].startsWith("LOAD") ? request.asDeliberate() : request;
  }
}
