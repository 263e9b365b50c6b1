package securebrowser.signin.carry;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import securebrowser.common.BrowserState;
import securebrowser.common.Records;
import securebrowser.common.StateItem;

class HttpOnlyTrialsTest {
  private static final BrowserState ALL = readable("sid", "XSRF-TOKEN", "jwt", "lang");

  @Test
  void allButAnAntiForgeryTokenAreHidden() {
    assertThat(readableAfter(state -> trial(true, state))).containsExactly("XSRF-TOKEN");
  }

  @Test
  void cookieThatTheSitesScriptNeeds_staysReadable() {
    assertThat(readableAfter(state -> trial(readableIn(state).contains("jwt"), state)))
        .containsExactly("XSRF-TOKEN", "jwt");
  }

  @Test
  void cookieThatTheSiteSetsAgain_isAsTheSiteWantsIt() {
    assertThat(readableAfter(state -> trial(true, state.with(readable("lang")))))
        .containsExactly("XSRF-TOKEN", "lang");
  }

  private static List<String> readableAfter(Function<BrowserState, Trial> site) {
    Trial result = HttpOnlyTrials.hide(trial(true, ALL), ALL.keys(), site);
    assertThat(result.signedIn()).isTrue();
    assertThat(result.state().keys()).isEqualTo(ALL.keys());
    return readableIn(result.state());
  }

  private static List<String> readableIn(BrowserState state) {
    return state.items().stream().filter(it -> !it.isHttpOnly()).map(StateItem::name).toList();
  }

  private static Trial trial(boolean signedIn, BrowserState state) {
    return new Trial(signedIn, false, state, DataCalls.NONE);
  }

  private static BrowserState readable(String... names) {
    String cookie = "{\"name\": \"%s\", \"value\": \"v\", \"domain\": \"app.example\"}";
    String json =
        Stream.of(names).map(cookie::formatted).collect(joining(",", "{\"cookies\": [", "]}"));
    return Records.read(json.getBytes(UTF_8), BrowserState.class);
  }
}
