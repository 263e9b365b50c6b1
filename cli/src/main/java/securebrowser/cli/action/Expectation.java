package securebrowser.cli.action;

import java.util.Map;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import securebrowser.cli.client.CodedFailure;
import securebrowser.common.Text;
import securebrowser.common.json.Json;

/** The expect action: it looks again until everything asked for holds, or the time is up. */
final class Expectation {
  static final String UNMET = "expectation";
  private static final long DEFAULT_MILLIS = 5000;

  private Expectation() {}

  static Json await(Step step) {
    long deadline = System.currentTimeMillis() + step.get("timeout").asLong(DEFAULT_MILLIS);
    for (Optional<String> unmet = firstUnmet(step); unmet.isPresent(); unmet = firstUnmet(step)) {
      if (System.currentTimeMillis() > deadline) {
        throw new CodedFailure(UNMET, unmet.get());
      }
      LockSupport.parkNanos(100_000_000);
    }
    return Json.of(true);
  }

  private static Optional<String> firstUnmet(Step step) {
    Json wanted = step.arguments().copy().remove("selector").remove("timeout");
    for (Map.Entry<String, Json> entry :
        (wanted.members().isEmpty() ? Json.object().put("visible", true) : wanted)
            .members()
            .entrySet()) {
      Json found = look(step, entry.getKey());
      boolean part = entry.getKey().matches("text|url|title");
      if (!(part
          ? found.is(Json.Type.STRING) && found.asString().contains(entry.getValue().asString())
          : found.equals(entry.getValue()))) {
        return Optional.of(
            "expected %s to %s %s, but found %s"
                .formatted(
                    entry.getKey(),
                    part ? "contain" : "be",
                    entry.getValue(),
                    found.isPresent() ? Text.oneLine(found.toString(), 200) : "no such element"));
      }
    }
    return Optional.empty();
  }

  private static Json look(Step step, String key) {
    try {
      return switch (key) {
        case "url", "title" -> step.call("secure_read", Json.object().put("what", "page")).get(key);
        case "text", "value", "count" -> step.read(key, step.target());
        default -> step.read("state", step.target()).get(key);
      };
    } catch (CodedFailure e) {
      if (e.code().equals(CodedFailure.NOT_FOUND)) {
        return Json.MISSING;
      }
      throw e;
    }
  }
}
