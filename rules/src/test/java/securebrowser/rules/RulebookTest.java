package securebrowser.rules;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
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
import securebrowser.browser.Profiles;
import securebrowser.common.ProfileName;
import securebrowser.common.SiteName;
import securebrowser.settings.Config;
import securebrowser.settings.Layout;
import securebrowser.settings.Resources;
import securebrowser.settings.Rule;
import securebrowser.settings.Rules;
import securebrowser.settings.Site;
import securebrowser.trees.Trees;

@PropertyDefaults(tries = 250)
class RulebookTest {
  private static final String HOME = "https://app.example";
  private static final Config NO_SETTINGS =
      new Config(Layout.parse(Path.of("/nonexistent"), new byte[0]));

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
        book(Stream.of(keys[0].split(", ")).filter(it -> !it.isEmpty()).toList(), keys[1], "{}");
    assertThat(book.judge(request(row[1])).effect().word()).isEqualTo(row[2]);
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
                        .ground()
                        .orElseThrow()
                        .rule()
                        .equals(rule))
            .findFirst();
    Verdict.Ground ground = judge(rules, "ask", "{}", path).ground().orElseThrow();
    assertThat(ground.rule()).isIn(first.orElse("writes: ask"), "unreadable path");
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
    WebRequest request = request("POST /graphql ~ JSON ~ " + Trees.object().put("query", body));
    assertThat(book(List.of(), "ask", "{}").judge(request).effect()).isNotEqualTo(Rule.Effect.DENY);
    assertThat(answer(List.of(), "deny", "/" + path)).isEqualTo(Rule.Effect.DENY);
  }

  @Test
  void pathThatCannotBeJudged_isDenied() {
    for (String path :
        List.of(
            "/" + "a".repeat(Readings.MAX_LENGTH), "/%" + "25".repeat(Readings.MAX_COUNT + 1))) {
      assertThat(answer(List.of("deny * /other"), "allow", path)).isEqualTo(Rule.Effect.DENY);
    }
  }

  @Test
  void readOnlyGoesByTheMethodAlone_andNothingElseHoldsARead() {
    Rulebook book =
        book(
            List.of(),
            "allow",
            "{\"read_only\": true, \"read_only_exceptions\": [\"PUT " + HOME + "/d/*\"]}");
    assertThat(
            Stream.of(
                "GET /a?_method=PUT",
                "PUT /d/1",
                "PUT /e",
                "POST /graphql ~ JSON ~ {\"query\": \"{a}\"}"))
        .map(text -> book.judge(request(text)).effect().word())
        .containsExactly("allow", "allow", "deny", "deny");
    assertThat(book.reach()).isEqualTo(Rulebook.Reach.WRITES);
    assertThat(book(List.of(), "allow", "{}").reach()).isEqualTo(Rulebook.Reach.NONE);
  }

  @Test
  void ruleThatAnEarlierOneHides_isFound() {
    Rules rules =
        site(List.of("allow * /a/*", "deny POST /a/*/b", "deny POST /*"), "allow").rules();
    assertThat(Rulebook.hiddenIn(rules))
        .containsOnly(Map.entry(rules.list().get(1), rules.list().get(0)));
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
      deny POST /a/{id}      | write *
      deny * ftp://a/b       | not a web address
      """)
  void badRuleIsAnErrorWithItsLine(String rule, String remedy) {
    assertThatThrownBy(() -> site(List.of("allow GET /", rule), "allow"))
        .hasMessageContaining(remedy)
        .hasMessageContaining("line 7");
  }

  @Test
  void limitsAndPlaces() {
    assertThat(site(Collections.nCopies(500, " DENY\u00a0 post\t/a "), "Ask").rules().list())
        .hasSize(500);
    assertThatThrownBy(() -> site(Collections.nCopies(501, "deny * /a"), "ask"))
        .hasMessageContaining("500");
    assertThatThrownBy(() -> book(List.of(), "ask", "{\"rules\": [\"deny * /a\"]}"))
        .hasMessageContaining("whole URL");
    assertThatThrownBy(() -> book(List.of(), "ask", "{\"logins_from\": \"anonymous\"}"))
        .hasMessageContaining("no logins");
    assertThatThrownBy(() -> book(List.of(), "ask", "{\"logins_from\": \"absent\"}"))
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
    return book(rules, writes, profile).judge(WebRequest.of("POST", HOME + path).orElseThrow());
  }

  private static Rulebook book(List<String> rules, String writes, String profile) {
    return new Rulebook(
        Profiles.parse(NO_SETTINGS, ProfileName.DEFAULT, "profile", profile.getBytes(UTF_8)),
        List.of(site(rules, writes)),
        (site, origin) -> origin.host().equals("www.app.example"));
  }

  private static Site site(List<String> rules, String writes) {
    ObjectNode file =
        Trees.object().put("origin", HOME).put("secrets", "human").put("writes", writes);
    return Site.parse(
        new SiteName("app"),
        "app.json",
        Trees.pretty(file.set("rules", Trees.strings(rules))).getBytes(UTF_8));
  }

  private static WebRequest request(String text) {
    String[] parts =
        text.replace("~ JSON", "~ Content-Type: application/json")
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
    return WebRequest.of(line[0], line[1].startsWith("/") ? HOME + line[1] : line[1], headers, body)
        .orElseThrow();
  }
}
