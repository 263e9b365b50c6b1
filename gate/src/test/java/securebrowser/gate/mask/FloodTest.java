package securebrowser.gate.mask;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import securebrowser.common.BrowserState;
import securebrowser.gate.Fixtures;

/** No flood of values pushes out the ones that a site's masks have learned. */
class FloodTest {
  private static final int VALUE_CHARS = 2000;
  private static final int ALL = BoundedValues.EARLIEST_CHARS + BoundedValues.NEWEST_CHARS;

  enum Route {
    FIELD,
    COOKIE,
    STORAGE,
    AUTHORIZATION,
    SET_COOKIE,
    SAVED_STORAGE
  }

  private final KnownSecrets secrets = new KnownSecrets();
  private final Random random = new Random(7);
  private String sid = value(16);

  @ParameterizedTest
  @EnumSource
  void earlierValuesOutliveAFloodOnTheSiteItself_andTheLossIsTold(Route route) {
    List<String> canaries = new ArrayList<>(List.of(sid));
    for (Route each : Route.values()) {
      canaries.add(give("site", each, value(16)));
    }
    assertThat(secrets.takeWarnings()).isEmpty();
    String lost = flood("site", route, ALL);
    // The saved cookie has a budget of its own, even after the flood.
    for (int i = 0; i < 2; i++) {
      sid = value(16);
      canaries.add(sid);
      give("site", Route.SAVED_STORAGE, value(16));
    }
    String newest = flood("site", route, BoundedValues.NEWEST_CHARS);

    Masker masker = secrets.masker();
    assertThat(canaries).allMatch(canary -> isMasked(masker, canary));
    assertThat(isMasked(masker, newest)).isTrue();
    assertThat(isMasked(masker, lost)).as("the memory is bounded").isFalse();
    assertThat(secrets.takeWarnings()).singleElement().asString().contains("site", "may show");
  }

  @Test
  void floodElsewhereTakesNoneOfASitesRoom() {
    flood(KnownSecrets.ELSEWHERE, Route.FIELD, ALL);
    String canary = give("site", Route.FIELD, value(16));
    flood(KnownSecrets.ELSEWHERE, Route.FIELD, ALL);
    assertThat(isMasked(secrets.masker(), canary)).isTrue();
  }

  /** Gives a little more than so many characters, and returns the last value. */
  private String flood(String owner, Route route, int chars) {
    return Stream.generate(() -> give(owner, route, value(VALUE_CHARS / 2)))
        .limit(chars / VALUE_CHARS + 5)
        .reduce((first, second) -> second)
        .orElseThrow();
  }

  private String give(String owner, Route route, String value) {
    switch (route) {
      case FIELD -> {
        InspectedField field =
            new InspectedField(
                "password", "", "", "", "", 0, false, List.of(value), 0, Optional.empty());
        secrets.inspect(
            owner,
            PageText.EMPTY,
            List.of(
                Optional.of(new Frame(PageText.EMPTY, 0, 0, List.of(field), Optional.empty()))));
      }
      case COOKIE -> secrets.learn(owner, Fixtures.cookie("token", value, false));
      case STORAGE -> secrets.learn(owner, Fixtures.stored("token", value));
      case AUTHORIZATION -> secrets.learnAuthorization(owner, PageText.of("Bearer " + value));
      case SET_COOKIE ->
          secrets.learnSetCookie(owner, PageText.of("other=" + value + "; HttpOnly"));
      case SAVED_STORAGE ->
          secrets.pin(
              BrowserState.of(
                  List.of(Fixtures.cookie("sid", sid, true), Fixtures.stored("jwt", value))),
              item -> owner);
    }
    return value;
  }

  private String value(int bytes) {
    byte[] content = new byte[bytes];
    random.nextBytes(content);
    return HexFormat.of().formatHex(content);
  }

  private static boolean isMasked(Masker masker, String value) {
    return masker.text(PageText.of(value)).startsWith("[masked");
  }
}
