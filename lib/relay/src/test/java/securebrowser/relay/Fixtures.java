package securebrowser.relay;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.DynamicTest;
import securebrowser.common.ProfileName;
import securebrowser.config.Config;
import securebrowser.config.Layout;
import securebrowser.config.Resources;
import securebrowser.config.browser.Profile;
import securebrowser.config.browser.Profiles;

/** Data files, and profiles written as a user writes them. */
final class Fixtures {
  private Fixtures() {}

  static Stream<DynamicTest> eachLine(String file, Consumer<String> check) {
    return Resources.text(Fixtures.class, file)
        .lines()
        .filter(line -> !line.startsWith("#"))
        .map(line -> DynamicTest.dynamicTest(line, () -> check.accept(line)));
  }

  static Profile profile(String json) {
    Config config = new Config(Layout.parse(Path.of("/nonexistent"), new byte[0]));
    return Profiles.parse(config, ProfileName.DEFAULT, "profile", json.getBytes(UTF_8));
  }

  static NetworkPolicy policy(String profile) {
    return new NetworkPolicy(Set.of(), Set.of(), Optional.of(profile(profile)));
  }

  static Dialer dialer(String profile) {
    return new Dialer(profile(profile), () -> Assertions.fail("no proxy has a password"));
  }
}
