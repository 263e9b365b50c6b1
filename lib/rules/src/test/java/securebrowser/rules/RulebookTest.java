package securebrowser.rules;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import securebrowser.config.Glob;
import securebrowser.config.Permit;
import securebrowser.config.Resources;
import securebrowser.config.Rule;
import securebrowser.config.Rules;
import securebrowser.config.json.Trees;

@PropertyDefaults(tries = 250)
class RulebookTest {
  private static final String HOME = Books.HOME;

  @TestFactory
  Stream<DynamicTest> answers() {
    return Resources.text(RulebookTest.class, "answers.txt")
        .lines()
        .filter(line -> !line.startsWith("#"))
        .map(line -> DynamicTest.dynamicTest(line, () -> check(line.split(" +\\| ", -1))));
  }

  private static void check(String[] row) {
    String[] keys = row[0].split("; ", -1);
    Rulebook book =
        Books.of(
            Stream.of(keys[0].split(", ")).filter(it -> !it.isEmpty()).toList(), keys[1], "{}");
    assertThat(book.judge(Books.request(row[1])).effect().word()).isEqualTo(row[2]);
  }

  @Property
  void denyMatchesEveryDisguise(@ForAll("disguised") String path) {
    assertThat(answer(List.of("deny POST /user/keys/*"), "allow", path))
        .isEqualTo(Rule.Effect.DENY);
  }

  @Property
  void allowNeverCoversADisguiseThatLeavesIt(
      @ForAll("disguised") String path, @ForAll("ups") String up) {
    assertThat(answer(List.of("allow POST /ok/*"), "deny", "/ok/" + up + path))
        .isEqualTo(Rule.Effect.DENY);
  }

  @Property
  void whatAllowMatches_denyWouldToo(
      @ForAll("paths") String pattern, @ForAll("paths") String path) {
    if (answer(List.of("allow POST " + pattern + "*"), "ask", path) == Rule.Effect.ALLOW) {
      assertThat(answer(List.of("deny POST " + pattern + "*"), "ask", path))
          .isEqualTo(Rule.Effect.DENY);
    }
  }

  @Property
  void firstMatchWins(@ForAll("rules") List<String> rules, @ForAll("paths") String path) {
    Optional<String> first =
        rules.stream()
            .filter(
                rule ->
                    judge(List.of(rule), "ask", "{}", path)
                        .reason()
                        .orElseThrow()
                        .rule()
                        .equals(rule))
            .findFirst();
    Verdict.Reason reason = judge(rules, "ask", "{}", path).reason().orElseThrow();
    assertThat(reason.rule()).isIn(first.orElse("writes: ask"), "unreadable path");
  }

  @Property
  void stricterOfSiteAndProfileCounts(
      @ForAll("rules") List<String> rules,
      @ForAll Rule.Effect profile,
      @ForAll("paths") String path) {
    assertThat(judge(rules, "allow", "{\"writes\": \"" + profile + "\"}", path).effect())
        .isEqualTo(Collections.max(List.of(profile, answer(rules, "allow", path))));
  }

  @Property
  void globAgreesWithARegularExpression(
      @ForAll("paths") String pattern, @ForAll("paths") String path) {
    String regex = Stream.of(pattern.split("\\*", -1)).map(Pattern::quote).collect(joining(".*"));
    assertThat(Glob.of(pattern, "*").matches(path)).isEqualTo(path.matches(regex));
  }

  @Property
  void anyTextGetsAnAnswer(@ForAll String path, @ForAll String body) {
    WebRequest request =
        Books.request("POST /graphql ~ JSON ~ " + Trees.object().put("query", body));
    assertThat(Books.of(List.of(), "ask", "{}").judge(request).effect())
        .isNotEqualTo(Rule.Effect.DENY);
    assertThat(answer(List.of(), "deny", "/" + path)).isEqualTo(Rule.Effect.DENY);
  }

  @Test
  void pathThatCannotBeJudged_isDenied() {
    for (String path :
        List.of(
            "/" + "a".repeat(PathReadings.MAX_LENGTH),
            "/%" + "25".repeat(PathReadings.MAX_COUNT + 1))) {
      assertThat(answer(List.of("deny * /other"), "allow", path)).isEqualTo(Rule.Effect.DENY);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      GET /a                                     | allow
      PUT /drafts/1                              | allow
      POST /save ~ do=draft                      | allow
      WEBSOCKET /live                            | allow
      WEBSOCKET https://other.example/live       | deny
      PUT /drafts/..%2Fadmin                     | deny
      POST /save ~ do=draft&_method=DELETE       | deny
      POST /save ~ do=send                       | deny
      GET /a?_method=PUT                         | deny
      LOAD /trash?_wpnonce=1                     | deny
      POST /graphql ~ JSON ~ {"query": "{a}"}    | deny
      """)
  void readOnlyIsRulesLikeAnyOther(String request, String answer) {
    String profile =
        """
        {"read_only": true,
         "read_only_exceptions": ["PUT HOME/drafts/*", "POST HOME/save do=draft", "WEBSOCKET HOME"]}""";
    Rulebook book = Books.of(List.of(), "allow", profile.replace("HOME", HOME));
    assertThat(book.judge(Books.request(request)).effect().word()).isEqualTo(answer);
  }

  @Test
  void methodThatABodyMayHide_isNamedOnlyWhereItDecides() {
    WebRequest unread = Books.request("POST /a ~ UNSEEN");
    assertThat(Books.of(List.of(), "careful", "{}").judge(unread).methods())
        .containsExactly("POST");
    assertThat(Books.of(List.of("deny DELETE /*"), "careful", "{}").judge(unread).methods())
        .containsExactly("POST", "DELETE");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
                          | ask     | POST /?_task=mail ~ _action=mark&_uid=5   | allow POST / _task=mail _action=mark
                          | ask     | POST /issues/17/comments                  | allow POST /issues/*/comments
                          | ask     | POST /issues/17                           | allow POST /issues/17
                          | ask     | POST /a/5 ~ _method=put                   | allow * /a/5 _method=put
                          | ask     | POST https://www.app.example/a            | allow POST https://www.app.example/a
      ask POST /*/merge   | deny    | POST /pulls/5/merge                       | allow POST /pulls/5/merge
                          | careful | POST /users/5/tokens                      | allow POST /users/5/tokens
      allow POST /*       | deny    | POST /profile ~ user[password]=x          | allow POST /profile user.password=*
                          | careful | POST /graphql ~ JSON ~ {"query": "mutation {a: projectDelete}"} | allow POST /graphql mutation=projectDelete
                          | ask     | POST /ok/..%2f..%2fadmin{                 |
      ask POST / do=send  | deny    | POST / ~ do=se!nd                         |
      ask POST / do=send  | deny    | POST / ~ do=send&_method=put              |
      ask POST /a to=all  | deny    | POST /a ~ to=all                          | allow POST /a to=all
                          | ask     | POST /?op=a&do=a&cmd=a&act=a&call=a&module=a&route=a&method=a ~ _action=send |
      """)
  void alwaysOffersARuleThatLetsTheRequestPass(
      String rule, String writes, String text, String offer) {
    Rulebook book = Books.of(Stream.ofNullable(rule).toList(), writes, "{}");
    WebRequest request = Books.request(text);
    assertThat(book.permitFor(request, book.judge(request)).map(Permit::text))
        .isEqualTo(Optional.ofNullable(offer));
  }

  @Test
  void alwaysIsNotOffered_whereTheProfileWouldStillAsk() {
    Rulebook book = Books.of(List.of(), "ask", "{\"writes\": \"ask\"}");
    WebRequest request = Books.request("POST /a");
    assertThat(book.permitFor(request, book.judge(request))).isEmpty();
  }

  @Test
  void routeHoldsNoContent() {
    Verdict verdict =
        Books.of(List.of(), "careful", "{}")
            .judge(
                Books.request(
                    "POST /?_task=mail ~ _action=send&_subject=canary&do=a+canary&page=canary"));
    assertThat(verdict.route().shown())
        .containsExactly(
            new Parameter("_task", "mail"),
            new Parameter("_action", "send"),
            new Parameter("do", "[other]"));
    String json =
        "{\"task\": \"canary\", \"op\": \"canary@example.com\", \"pay\": {\"method\": \"canary-4450010517\"}}";
    assertThat(
            Books.of(List.of(), "careful", "{}")
                .judge(Books.request("POST / ~ JSON ~ " + json))
                .route()
                .shown()
                .toString())
        .doesNotContain("canary");
  }

  @ParameterizedTest
  @ValueSource(strings = {"+_action", "_action%00", ".action"})
  void nameThatOnlyPhpReadsAsTheAction_makesAnotherKindOfRequest(String name) {
    Rulebook book = Books.of(List.of(), "ask", "{}");
    assertThat(
            book.judge(Books.request("POST / ~ _action=refresh&" + name + "=send")).route().shown())
        .contains(new Parameter("_action", "send"));
  }

  @Test
  void routeThatIsTooLongToJudge_isHeld() {
    WebRequest request =
        Books.request("POST /" + "team/".repeat(6000) + "setting ~ " + "del=1&".repeat(100_000));
    assertThat(Books.of(List.of("allow * *"), "careful", "{}").judge(request).effect())
        .isEqualTo(Rule.Effect.ASK);
  }

  @Test
  void ruleThatAnEarlierOneHides_isFound() {
    Rules rules =
        Books.site(List.of("allow * /a/*", "deny POST /a/*/b", "deny POST /*"), "allow").rules();
    assertThat(rules.hidden()).containsOnly(Map.entry(rules.list().get(1), rules.list().get(0)));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      block POST /a          | allow, ask or deny
      deny PSOT /a           | such as POST
      deny /a                | three words
      deny POST /a b         | %20
      deny POST settings     | begins with /
      deny POST /a?b=c       | no query
      deny POST /a b = c     | no space around
      deny POST /a b=c&d=e   | part several with spaces
      deny POST /a b*=c      | in full
      deny POST /a b!=c      | in full
      deny POST /a b="c"     | without quotes
      deny POST /a/{id}      | write *
      deny * ftp://a/b       | not a web address
      """)
  void badRuleIsAnErrorWithItsLine(String rule, String remedy) {
    assertThatThrownBy(() -> Books.site(List.of("allow GET /", rule), "allow"))
        .hasMessageContaining(remedy)
        .hasMessageContaining("line 7");
  }

  @Test
  void limitsAndPlaces() {
    assertThat(Books.site(Collections.nCopies(500, " DENY\u00a0 post\t/a "), "Ask").rules().list())
        .hasSize(500);
    assertThatThrownBy(() -> Books.site(Collections.nCopies(501, "deny * /a"), "ask"))
        .hasMessageContaining("500");
    assertThatThrownBy(() -> Books.site(List.of(), "")).hasMessageContaining("must be one of");
    assertThatThrownBy(() -> Books.of(List.of(), "ask", "{\"other_sites\": \" \"}"))
        .hasMessageContaining("must be one of");
    assertThatThrownBy(() -> Books.of(List.of(), "ask", "{\"rules\": [\"deny * /a\"]}"))
        .hasMessageContaining("whole URL");
    assertThatThrownBy(() -> Books.of(List.of(), "ask", "{\"logins_from\": \"anonymous\"}"))
        .hasMessageContaining("no logins");
    assertThatThrownBy(() -> Books.of(List.of(), "ask", "{\"logins_from\": \"absent\"}"))
        .hasMessageContaining("unknown profile");
  }

  @Provide
  Arbitrary<String> disguised() {
    Arbitrary<String> slash =
        Arbitraries.of("/", "//", "%2f", "%252F", "%5c", "/./", ";p=1/", "/x/../", "/x/%2e%2e%2f");
    return Combinators.combine(
            slash,
            Arbitraries.of("user", "USER", "%75ser", "%2555ser"),
            slash,
            Arbitraries.of("keys", "Key%73"))
        .as((a, user, b, keys) -> "/." + a + user + b + keys + "/1");
  }

  @Provide
  Arbitrary<String> ups() {
    return Arbitraries.of("..", "%2e%2E", "..;x", ".%252e", "x/..%2f..");
  }

  @Provide
  Arbitrary<String> paths() {
    return Arbitraries.of("/", "/", "a", "a", "B", "*", "..", ";", "%2f", "%61")
        .list()
        .ofMaxSize(5)
        .map(parts -> "/" + String.join("", parts));
  }

  @Provide
  Arbitrary<List<String>> rules() {
    return Combinators.combine(
            Arbitraries.of("allow", "ask", "deny"), Arbitraries.of("*", "POST", "GET"), paths())
        .as((effect, method, path) -> effect + " " + method + " " + path)
        .list()
        .ofMaxSize(4);
  }

  private static Rule.Effect answer(List<String> rules, String writes, String path) {
    return judge(rules, writes, "{}", path).effect();
  }

  private static Verdict judge(List<String> rules, String writes, String profile, String path) {
    return Books.of(rules, writes, profile).judge(WebRequest.of("POST", HOME + path).orElseThrow());
  }
}
