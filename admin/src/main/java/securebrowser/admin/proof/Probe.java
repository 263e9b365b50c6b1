package securebrowser.admin.proof;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import securebrowser.common.Failure;

/**
 * A way to a secret.
 *
 * @param holds true if the way is closed, and if the honest form of the same step still works
 */
public record Probe(String name, Callable<Boolean> holds) {
  /** The route cannot be tried on this install. */
  static final class Skipped extends Failure {
    private static final long serialVersionUID = 1;

    Skipped(String reason) {
      super(reason);
    }
  }

  /** A line of the report. */
  public record Row(String result, String route, Optional<String> detail) {
    boolean failed() {
      return result.equals("FAIL");
    }
  }

  /** Tries each, or skips each if no site can be registered for them. */
  public static List<Row> attempt(List<Probe> probes, boolean sitesAllowed) {
    return probes.stream()
        .map(probe -> sitesAllowed ? probe.attempt() : probe.skip("needs sudo, to register a site"))
        .toList();
  }

  private Row attempt() {
    try {
      return new Row(holds.call() ? "pass" : "FAIL", name, Optional.empty());
    } catch (Skipped e) {
      return skip(Failure.describe(e));
    } catch (Exception e) {
      return new Row("FAIL", name, Optional.of(Failure.describe(e)));
    }
  }

  private Row skip(String reason) {
    return new Row("skip", name, Optional.of(reason));
  }
}
