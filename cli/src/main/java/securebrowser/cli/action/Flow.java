package securebrowser.cli.action;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import securebrowser.cli.client.CodedFailure;
import securebrowser.cli.client.GateConnection;
import securebrowser.common.Arguments;
import securebrowser.common.Failure;
import securebrowser.common.Text;
import securebrowser.common.json.Json;
import securebrowser.common.json.UserJson;

/** A list of steps, all checked before the first one runs. */
public final class Flow {
  private static final int MAX_STEPS = 1000;

  private final List<Action> actions = new ArrayList<>();
  private final List<Json> arguments = new ArrayList<>();

  public Flow(UserJson steps) {
    if (!steps.json().is(Json.Type.ARRAY)
        || steps.items().isEmpty()
        || steps.items().size() > MAX_STEPS) {
      throw steps.error(
          "a flow is a list of 1 to "
              + MAX_STEPS
              + " steps, like [{\"action\": \"goto\", \"url\": \"...\"}]");
    }
    for (UserJson step : steps.items()) {
      try {
        Action action = step.get("action").required(Actions::named);
        arguments.add(action.check(step));
        actions.add(action);
      } catch (Failure e) {
        throw new Arguments.Wrong("step " + (actions.size() + 1) + ": " + e.getMessage());
      }
    }
  }

  /** A flow that a program made. */
  public static Flow of(Json steps) {
    return new Flow(UserJson.parse("the flow", steps.toString().getBytes(UTF_8)));
  }

  /** Runs up to the first failure, and returns {@code {success, steps, error?, code?}}. */
  public Json run(
      GateConnection gate,
      Optional<Path> directory,
      CompletableFuture<Boolean> cancelled,
      Runnable afterStep) {
    Json results = Json.array();
    Json outcome = Json.object().put("success", true).put("steps", results);
    for (int i = 0; i < actions.size() && outcome.get("success").isTrue(); i++) {
      Step step = new Step(gate, arguments.get(i), directory, cancelled, new ArrayList<>());
      Json result = Json.object().put("step", i + 1L).put("action", actions.get(i).name());
      try {
        Json data = actions.get(i).run(step);
        result
            .put("success", true)
            .put(
                "result",
                actions.get(i).result().isEmpty() ? data : data.get(actions.get(i).result()));
      } catch (Failure e) {
        String code = CodedFailure.of(e, CodedFailure.FAILED).code();
        result.put("success", false).put("error", Failure.describe(e)).put("code", code);
        outcome
            .put("success", false)
            .put(
                "error", "step %d (%s): %s".formatted(i + 1, actions.get(i).name(), e.getMessage()))
            .put("code", code);
      }
      results.add(
          result.put(
              "notes",
              step.notes().isEmpty()
                  ? Json.MISSING
                  : Json.strings(new LinkedHashSet<>(step.notes()))));
      afterStep.run();
    }
    return outcome;
  }

  /** A JUnit report: a case for each expect step, and one for any other step that failed. */
  public String junit(String name, Json outcome) {
    StringBuilder cases = new StringBuilder();
    Map<String, Integer> counts =
        new TreeMap<>(Map.of("tests", 0, "failures", 0, "errors", 0, "skipped", 0));
    for (int i = 0; i < actions.size(); i++) {
      Json result = outcome.get("steps").get(i);
      boolean expectation = actions.get(i).name().equals("expect");
      if (expectation || result.has("error")) {
        String kind =
            !result.isPresent()
                ? "skipped"
                : !result.has("error") ? "" : expectation ? "failure" : "error";
        counts.merge("tests", 1, Integer::sum);
        counts.computeIfPresent(
            kind.equals("skipped") ? kind : kind + "s", (key, count) -> count + 1);
        cases.append(
            "  <testcase classname=\"%s\" name=\"%s\">%s</testcase>\n"
                .formatted(
                    xml(name),
                    xml(
                        "step "
                            + (i + 1)
                            + ": "
                            + actions.get(i).name()
                            + (expectation ? " " + arguments.get(i) : "")),
                    kind.isEmpty()
                        ? ""
                        : "<"
                            + kind
                            + " message=\""
                            + xml(result.get("error").asString("an earlier step failed"))
                            + "\"/>"));
      }
    }
    return "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuite name=\"%s\"%s>\n%s</testsuite>\n"
        .formatted(
            xml(name),
            counts.entrySet().stream()
                .map(count -> " " + count.getKey() + "=\"" + count.getValue() + "\"")
                .collect(joining()),
            cases);
  }

  private static String xml(String text) {
    return Text.oneLine(text, 2000)
        .replaceAll("[\\uFFFE\\uFFFF]", "?")
        .replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace(">", "&gt;")
        .replace("\"", "&quot;");
  }
}
