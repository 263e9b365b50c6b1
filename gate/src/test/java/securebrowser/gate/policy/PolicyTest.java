package securebrowser.gate.policy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import securebrowser.common.BrowserState;
import securebrowser.common.Failure;
import securebrowser.common.Origin;
import securebrowser.common.Records;
import securebrowser.common.SavedLogins;
import securebrowser.common.SignIn;
import securebrowser.config.Resources;
import securebrowser.config.Site;
import securebrowser.config.json.Trees;
import securebrowser.gate.Fixtures;
import securebrowser.mcp.table.ArgumentKind;
import securebrowser.mcp.table.Tool;

class PolicyTest {
  private static final JsonNode ACT = Tool.SECURE_ACT.ownSchema();

  record Tools(
      String profile,
      JsonNode keys,
      List<String> has,
      List<String> lacks,
      Optional<String> error) {}

  record Shape(ObjectNode given, Optional<ObjectNode> rebuilt, Optional<String> error) {}

  record Kinds(
      String tool,
      ObjectNode given,
      Optional<ObjectNode> values,
      Optional<String> output,
      Optional<String> error) {}

  record Guard(
      JsonNode site,
      boolean closed,
      JsonNode cookies,
      boolean signedIn,
      boolean setLater,
      List<String> origins,
      List<String> domains) {}

  /** Marks what passes through each check. */
  private static final class Marking implements CheckedArguments.Browser {
    @Override
    public void requireReachable(WebUrl url, Origin origin) {
      if (origin.host().startsWith("blocked")) {
        throw new Failure(origin + " is refused");
      }
    }

    @Override
    public List<String> upload(List<String> paths) {
      return paths.stream().map(path -> "id of " + path).toList();
    }

    @Override
    public String guard(String script) {
      return "guarded " + script;
    }
  }

  @TestFactory
  Stream<DynamicTest> profiles() {
    return Fixtures.cases(
        getClass(),
        "profiles.json",
        Tools.class,
        row ->
            expect(
                row.error(),
                () ->
                    assertThat(ToolPolicy.of(Fixtures.profile(row.profile(), row.keys())).keySet())
                        .containsAll(row.has())
                        .doesNotContainAnyElementsOf(row.lacks())));
  }

  @TestFactory
  Stream<DynamicTest> schemas() {
    return Fixtures.cases(
        getClass(),
        "schemas.json",
        Shape.class,
        row ->
            expect(
                row.error(),
                () ->
                    assertThat(Schema.rebuild(ACT, row.given(), "tool"))
                        .isEqualTo(row.rebuilt().orElse(row.given()))));
  }

  @TestFactory
  Stream<DynamicTest> argumentKinds() {
    return Fixtures.cases(
        getClass(),
        "arguments.json",
        Kinds.class,
        row ->
            expect(
                row.error(),
                () ->
                    assertThat(
                            CheckedArguments.of(
                                Tool.named(row.tool()).orElseThrow(), row.given(), new Marking()))
                        .isEqualTo(
                            new CheckedArguments(row.values().orElseThrow(), row.output()))));
  }

  @Test
  void noArgumentThatSoundsLikeAUrlAFileOrScriptIsLeftPlain() {
    assertThat(Stream.of(Tool.values()).flatMap(tool -> tool.arguments.entrySet().stream()))
        .filteredOn(
            argument -> argument.getKey().matches("(?i).*(url|file|paths|function|script|code).*"))
        .isNotEmpty()
        .noneMatch(argument -> argument.getValue() == ArgumentKind.PLAIN);
  }

  @TestFactory
  Stream<DynamicTest> guards() {
    return Fixtures.cases(
        getClass(),
        "guards.json",
        Guard.class,
        row -> {
          Site site = Fixtures.site("app", row.site());
          BrowserState state =
              Records.read(
                  Trees.object().<JsonNode>set("cookies", row.cookies()), BrowserState.class);
          SignIn signIn =
              new SignIn(
                  "1",
                  Optional.empty(),
                  Instant.EPOCH,
                  Instant.EPOCH,
                  false,
                  Set.of(),
                  state.keys(),
                  BrowserState.EMPTY,
                  Optional.empty(),
                  Optional.empty());
          SavedLogins saved =
              new SavedLogins(state, row.signedIn() ? Map.of(site.name(), signIn) : Map.of());
          JsonNode rules =
              argumentsOf(
                      new ScriptGuard(
                          List.of(site),
                          any -> row.closed(),
                          row.setLater() ? SavedLogins.NOTHING : saved,
                          state),
                      "1")
                  .path(0);
          assertThat(rules.path("origins")).isEqualTo(Trees.strings(row.origins()));
          assertThat(rules.path("domains")).isEqualTo(Trees.strings(row.domains()));
        });
  }

  @Property(seed = "9", tries = 200)
  void theAgentsScriptStaysOneString(@ForAll("breakouts") String script) {
    ScriptGuard guard =
        new ScriptGuard(List.of(), any -> false, SavedLogins.NOTHING, BrowserState.EMPTY);
    assertThat(argumentsOf(guard, script).valueStream().skip(1))
        .containsExactly(TextNode.valueOf(script.strip()));
  }

  @Provide
  Arbitrary<String> breakouts() {
    return Arbitraries.strings().withChars("\"'\\`(),\n%s$").ofMaxLength(12);
  }

  /** What guarded.js is called with. */
  private static JsonNode argumentsOf(ScriptGuard guard, String script) {
    String call =
        guard.wrap(script, List.of()).replace(Resources.text(ScriptGuard.class, "guarded.js"), "");
    return Trees.parse(call.replaceFirst("(?s)^\\(\\n\\)\\((.*)\\)$", "[$1]"));
  }

  private static void expect(Optional<String> error, Runnable check) {
    error.ifPresentOrElse(
        words ->
            assertThatThrownBy(check::run).isInstanceOf(Failure.class).hasMessageContaining(words),
        check);
  }
}
