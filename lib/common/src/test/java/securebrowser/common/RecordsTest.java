package securebrowser.common;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RecordsTest {
  record Sample(
      String name,
      int count,
      Optional<String> note,
      List<String> tags,
      boolean on,
      JsonNode any,
      @JsonSetter(nulls = Nulls.SET) JsonNode maybe) {}

  private static <T> T read(String json, Class<T> type) {
    return Records.read(json.replace('\'', '"').getBytes(UTF_8), type);
  }

  @Test
  void whatMayBeAbsentIsNeverNull() {
    assertThat(read("{'name': 'a', 'count': 1}", Sample.class))
        .isEqualTo(new Sample("a", 1, Optional.empty(), List.of(), false, NullNode.instance, null));
    assertThat(
            read(
                "{'name': 'a', 'count': 1, 'note': null, 'tags': null, 'maybe': null}",
                Sample.class))
        .isEqualTo(
            new Sample(
                "a", 1, Optional.empty(), List.of(), false, NullNode.instance, NullNode.instance));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "null",
        "{'count': 1}",
        "{'name': 'canary'}",
        "{'name': null, 'count': 1}",
        "{'name': 'a', 'count': 1, 'canary': 1}",
        "{'name': 'a', 'count': 1, 'tags': [null]}",
        "{'name': 'a', 'name': 'canary', 'count': 1}",
        "{'name': 'a', 'count': 'canary'}",
        "{'name': 'a', 'count': 1} {}"
      })
  void anythingElseIsAnErrorThatQuotesNothing(String json) {
    assertThatThrownBy(() -> read(json, Sample.class))
        .hasMessage("not a valid Sample")
        .hasNoCause();
  }

  @Test
  void stateKeepsUnknownKeysAndHalfCharacters() {
    String json =
        "{'cookies':[{'name':'a','value':'1','domain':'x','path':'/','expires':1798194295.283,'httpOnly':true,'sameSite':'Lax'}],"
            + "'origins':[{'origin':'https://x','localStorage':[{'name':'k','value':'\\uD83D'}],'indexedDB':[{'name':'d','stores':[{'key':null}],'version':1}]}]}";
    assertThat(new String(Records.bytes(read(json, BrowserState.class)), UTF_8))
        .isEqualTo(json.replace('\'', '"'));
  }

  @Test
  void loginsSurviveTheLine() {
    BrowserState state =
        read("{'cookies':[{'name':'a\\tb','value':'1','domain':'x'}]}", BrowserState.class);
    SignIn signIn =
        new SignIn(
            "id",
            Optional.empty(),
            Instant.EPOCH,
            Instant.EPOCH,
            true,
            Set.of(),
            state.keys(),
            BrowserState.EMPTY,
            Optional.empty(),
            Optional.empty());
    SavedLogins back =
        Records.read(
            Records.bytes(new SavedLogins(state, Map.of(new SiteName("s"), signIn))),
            SavedLogins.class);
    assertThat(back.stateOf(new SiteName("s")).items()).containsExactlyElementsOf(state.items());
    assertThat(read("'work'", ProfileName.class).value()).isEqualTo("work");
    assertThat(new String(Records.bytes(Messages.NONE), UTF_8)).isEqualTo("{}");
    assertThatThrownBy(() -> read("'../x'", SiteName.class)).isInstanceOf(Failure.class);
  }
}
