package securebrowser.config;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class StoreTest {
  private static final StoreReferences NO_PASS = new StoreReferences(Set.of("team"), ref -> false);

  @Test
  void commentsAndEmptyWordsAreAccepted() {
    UserJson json =
        json(
            "{'_': 1, 'a': {'command': ['/bin/x', '', '-p={name}'], 'token_in': 'stdin', 'environment': {'_': 1, 'TOKEN_FILE': '/x'}}}");
    assertThat(Store.parseAll(json).values())
        .containsExactly(new Store("a", Path.of("/bin/x"), Optional.of("stdin")));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
      ['a']                                                | must be an object
      {'op': {RUN}}                                        | built in
      {'pass': {RUN}}                                      | built in
      {'Local': {RUN}}                                     | built in
      {'../a': {RUN}}                                      | not a store name
      {'a': 'CANARY'}                                      | must be an object
      {'a': null}                                          | 'a.command': is a list
      {'a': {'command': '/bin/x CANARY {name}'}}           | no shell reads it
      {'a': {'command': ['x', '{name}']}}                  | absolute path
      {'a': {'command': ['/bin/{name}']}}                  | absolute path
      {'a': {'command': ['/bin/x', '{NAME}']}}             | has no {name}
      {'a': {'command': ['/bin/x', '{name}', 1]}}          | must be text
      {'a': {'command': ['/bin/x', '--token=CANARY']}}     | token set a
      {'a': {RUN, 'enviroment': {}}}                       | 'environment'
      {'a': {RUN, 'environment': {'A=B': ''}}}             | a variable's name
      {'a': {RUN, 'environment': {'A': true}}}             | must be text
      {'a': {RUN, 'environment': {'BW_SESSION': 'CANARY'}}} | everyone can read
      {'a': {RUN, 'token_in': 'hvs.CANARY'}}               | token set a
      {'a': {RUN, 'token_in': 'STDIN'}}                    | must be stdin
      """)
  void mistakeIsNamed_andNoValueIsQuoted(String stores, String expected) {
    UserJson json = json("\n" + stores.replace("RUN", "'command': ['/bin/x', '{name}']"));
    assertThatThrownBy(() -> Store.parseAll(json))
        .hasMessageStartingWith("f.json: line 2: ")
        .hasMessageContaining(expected)
        .hasMessageNotContaining("CANARY");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'secrets': {'username': REF}}", "{'secrets': {'password': REF}}",
            "{'secrets': {'totp': REF}}",
        "{'steps': [{}, {'secret': REF}]}", "{'fill': {'_': 1, 'key': REF}}",
            "{'proxy': {'password': REF}}"
      })
  void unknownStoreIsFoundInEachPlace(String file) {
    UserJson wrong = json(file.replace("REF", "'teem:CANARY'"));
    assertThatThrownBy(() -> NO_PASS.check(wrong))
        .hasMessageContainingAll("line 1", "the nearest is team")
        .hasMessageNotContaining("CANARY");
    assertThat(new StoreReferences(Set.of("team"), ref -> true).check(wrong))
        .singleElement()
        .asString()
        .contains("only if pass has");
    assertThat(NO_PASS.check(json(file.replace("REF", "'team:x'")))).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "-x",
        "--help",
        "@file",
        " x",
        "/etc/x",
        "../x",
        "a/../x",
        "a/%2e%2e/x",
        "a\\nb"
      })
  void nameThatCouldMeanSomethingElseIsRefused(String name) {
    assertThatThrownBy(() -> NO_PASS.check(password("team:" + name)))
        .hasMessageContaining("not a secret reference");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "team:Work/Wiki (prod)",
        "team:Büro/a:b",
        "op://a/b/c",
        "local:x",
        "web/app",
        "web/host:8443",
        "op:x",
        "pass:x"
      })
  void soundReferenceRaisesNoDoubt(String reference) {
    assertThat(NO_PASS.check(password(reference))).isEmpty();
  }

  private static UserJson password(String reference) {
    return json("{'secrets': {'password': '" + reference + "'}}");
  }

  private static UserJson json(String text) {
    return UserJson.parse("f.json", text.replace('\'', '"').getBytes(UTF_8));
  }
}
