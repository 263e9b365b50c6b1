package securebrowser.keeper;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import securebrowser.common.BrowserState;
import securebrowser.common.Failure;
import securebrowser.common.Messages;
import securebrowser.common.Records;
import securebrowser.common.SiteName;

/** A secrets user's home and an install, in a directory of the test's. */
final class Fixture {
  private Fixture() {}

  static Install install(Path directory) {
    return new Install(
        directory.resolve("install"),
        directory.resolve("install"),
        directory,
        "login",
        "gate",
        "root");
  }

  static Settings.Site site(String name, String more) {
    String text = "{\"origin\": \"https://" + name + ".example\", " + more.replace('\'', '"') + "}";
    return Settings.Site.parse(new SiteName(name), text);
  }

  /** Cookies, each written as {@code domain name value}. */
  static BrowserState cookies(String... cookies) {
    String items =
        Stream.of(cookies)
            .map(cookie -> cookie.split(" ", -1))
            .map(
                parts ->
                    "{\"domain\": \""
                        + parts[0]
                        + "\", \"name\": \""
                        + parts[1]
                        + "\", \"value\": \""
                        + parts[2]
                        + "\", \"httpOnly\": true}")
            .collect(joining(","));
    return Records.read(("{\"cookies\": [" + items + "]}").getBytes(UTF_8), BrowserState.class);
  }

  static Messages.ProvedLogin login(String... cookies) {
    return new Messages.ProvedLogin(
        cookies(cookies), BrowserState.EMPTY, false, Set.of(), false, Optional.empty());
  }

  /** One key of each of the trail's last lines. */
  static List<String> recorded(Audit audit, int count, String key) throws IOException {
    List<String> lines =
        Files.exists(audit.file(0)) ? Files.readAllLines(audit.file(0)) : List.of();
    return lines.stream()
        .skip(Math.max(0, lines.size() - count))
        .map(line -> Records.readSettings(line).path(key).asText())
        .toList();
  }

  /** Sends lines, and returns the replies, followed by the failure that ended it, if one did. */
  static List<String> talk(Conversation conversation, String... lines)
      throws IOException, InterruptedException {
    ByteArrayOutputStream replies = new ByteArrayOutputStream();
    try {
      conversation.serve(
          new ByteArrayInputStream(String.join("\n", lines).replace('\'', '"').getBytes(UTF_8)),
          replies);
    } catch (Failure e) {
      replies.write(e.getMessage().getBytes(UTF_8));
    }
    return replies.toString(UTF_8).lines().toList();
  }
}
