package securebrowser.admin;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import securebrowser.common.Failure;
import securebrowser.common.ProfileName;
import securebrowser.common.SafeFiles;
import securebrowser.common.SiteName;
import securebrowser.config.UserJson;
import securebrowser.config.browser.OtherSites;
import securebrowser.console.Host;

/**
 * A site's file or a profile's. Each change to it goes into the log.
 *
 * @param kind {@code site} or {@code profile}
 */
record SettingsFile(String kind, String name, Path path) {
  // The log shows these values. Of any other key it gives only the name.
  private static final List<String> LISTS = List.of("rules", OtherSites.TRUSTED);
  private static final List<String> CHOICES =
      List.of("writes", "other_sites", "read_only", "evaluate");

  static SettingsFile of(SiteName site) {
    return new SettingsFile("site", site.value(), Host.config().fileOf(site));
  }

  static SettingsFile of(ProfileName profile) {
    return new SettingsFile("profile", profile.value(), Host.config().fileOf(profile));
  }

  /** A built-in profile need have no file. */
  byte[] read() {
    return Files.exists(path) ? Host.read(path.toString()) : "{}\n".getBytes(UTF_8);
  }

  void write(byte[] content) throws IOException {
    List<String> changes = new ArrayList<>();
    if (!Files.exists(path) && !isBuiltIn()) {
      changes.add("added " + this);
    }
    changes.addAll(changesTo(content));
    SafeFiles.replace(path, content, SafeFiles.PUBLIC);
    record(changes);
  }

  void delete() throws IOException {
    Files.delete(path);
    record(List.of("removed " + this));
  }

  @Override
  public String toString() {
    return "the " + kind + " " + name;
  }

  private boolean isBuiltIn() {
    return kind.equals("profile") && name.matches("default|anonymous");
  }

  private List<String> changesTo(byte[] content) {
    JsonNode after = UserJson.parse(name, content).json();
    JsonNode before;
    try {
      before = UserJson.parse(name, read()).json();
    } catch (Failure broken) {
      return List.of("replaced the broken file of " + this);
    }
    List<String> changes = new ArrayList<>();
    Set<String> keys = new TreeSet<>();
    Stream.of(before, after).forEach(json -> json.fieldNames().forEachRemaining(keys::add));
    for (String key : keys) {
      JsonNode old = before.path(key);
      JsonNode now = after.path(key);
      List<String> items = LISTS.contains(key) ? itemChanges(key, old, now) : List.of();
      if (!items.isEmpty()) {
        changes.addAll(items);
      } else if (!old.equals(now) && CHOICES.contains(key)) {
        changes.add("set %s of %s to %s".formatted(key, this, now.asText("its default")));
      } else if (!old.equals(now) && Files.exists(path)) {
        changes.add("changed %s of %s".formatted(key, this));
      }
    }
    return changes;
  }

  private List<String> itemChanges(String key, JsonNode old, JsonNode now) {
    return Stream.concat(
            onlyIn(old, now).map(item -> "removed from %s of %s: %s".formatted(key, this, item)),
            onlyIn(now, old).map(item -> "added to %s of %s: %s".formatted(key, this, item)))
        .toList();
  }

  private static Stream<String> onlyIn(JsonNode list, JsonNode other) {
    return list.valueStream()
        .filter(item -> other.valueStream().noneMatch(item::equals))
        .map(JsonNode::asText);
  }

  private void record(List<String> changes) {
    OwnerLog.record(Optional.of(name).filter(any -> kind.equals("site")), changes);
  }
}
