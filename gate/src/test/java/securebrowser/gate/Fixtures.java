package securebrowser.gate;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.function.ThrowingConsumer;
import securebrowser.common.ProfileName;
import securebrowser.common.Records;
import securebrowser.common.SiteName;
import securebrowser.common.StateItem;
import securebrowser.config.Config;
import securebrowser.config.Layout;
import securebrowser.config.Resources;
import securebrowser.config.Site;
import securebrowser.config.browser.Profile;
import securebrowser.config.browser.Profiles;
import securebrowser.config.json.Trees;

/** Cases from data files, and the values that several tests build. */
public final class Fixtures {
  private Fixtures() {}

  /**
   * A test for each named object in the JSON list beside {@code owner}. An unknown key fails it.
   */
  public static <T> Stream<DynamicTest> cases(
      Class<?> owner, String file, Class<T> type, ThrowingConsumer<T> test) {
    return Trees.parse(Resources.text(owner, file))
        .valueStream()
        .map(
            row ->
                DynamicTest.dynamicTest(
                    ((ObjectNode) row).remove("case").asText(),
                    () -> test.accept(Records.read(row, type))));
  }

  public static StateItem cookie(String name, String value, boolean httpOnly) {
    ObjectNode content =
        Trees.object()
            .put("name", name)
            .put("value", value)
            .put("domain", "app.example")
            .put("httpOnly", httpOnly);
    return new StateItem(
        StateItem.Kind.COOKIE, "app.example", Records.read(content, StateItem.Content.class));
  }

  public static StateItem stored(String name, String value) {
    ObjectNode content = Trees.object().put("name", name).put("value", value);
    return new StateItem(
        StateItem.Kind.LOCAL,
        "https://app.example",
        Records.read(content, StateItem.Content.class));
  }

  /** The site "app" at https://app.example, unless {@code keys} say otherwise. */
  public static Site site(String name, JsonNode keys) {
    ObjectNode file =
        Trees.object().put("origin", "https://" + name + ".example").put("secrets", "human");
    keys.forEachEntry(file::set);
    return Site.parse(new SiteName(name), name, Trees.line(file));
  }

  public static Profile profile(String name, JsonNode keys) {
    Config none = new Config(Layout.parse(Path.of("/nonexistent"), new byte[0]));
    return Profiles.parse(
        none, new ProfileName(name), name, Trees.line(keys.isObject() ? keys : Trees.object()));
  }
}
