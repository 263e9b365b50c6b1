package securebrowser.common.request;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.annotation.JsonNaming;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import securebrowser.common.SiteName;
import securebrowser.common.state.BrowserState;

/** The questions and answers of {@link Request}. */
public final class Messages {
  public static final None NONE = new None();

  private Messages() {}

  /** Nothing to say: {@code {}}. */
  public record None() {}

  /**
   * What a sign-in starts from.
   *
   * @param siteFile the text that the keeper itself read, so that both go by one edition
   * @param saved the site's saved login
   * @param helperState the identity provider's session, from the last sign-in
   * @param human whether a person finishes in the hand-off page
   * @param backOff why no password will be given just now
   */
  public record Briefing(
      SiteName site,
      String siteFile,
      BrowserState saved,
      BrowserState helperState,
      boolean human,
      Optional<Display> display,
      Optional<String> backOff) {}

  /** A person's X display, with their X authority file in Base64, which may be empty. */
  public record Display(String name, String authority) {
    @Override
    public String toString() {
      return name;
    }
  }

  /** A one-time code; or none, because there is no source or {@code timedOut}. */
  public record Code(Optional<String> value, boolean timedOut) {
    @Override
    public String toString() {
      return "[code]";
    }
  }

  /** The next line, if there is one by now, and whether no more will come. */
  public record Typed(Optional<String> line, boolean ended) {}

  /** A login that a fresh context accepted, and what stays with the keeper for the next sign-in. */
  public record ProvedLogin(BrowserState state, BrowserState helperState, boolean scriptReadable) {}

  /**
   * Why a sign-in gave up.
   *
   * @param picture a PNG of the page in Base64
   * @param trace for a fault of ours, the exception's types and code positions
   */
  public record Stopped(
      boolean needsHuman, String detail, Optional<String> picture, List<String> trace) {}

  /** Values that changed in a browser which was given the sign-ins with these ids. */
  public record Rotation(Set<String> signIns, BrowserState changed, Instant seenAt) {}

  /** A line for the audit trail, to which the keeper adds who and when. */
  public record GateEvent(
      String event, Optional<String> tool, Optional<String> origin, Optional<String> reason) {}

  /** The newest lines of the audit trail, each a set of named texts. */
  public record Trail(List<Map<String, String>> lines) {}

  /** Sites as {@code sites --json} lists them. */
  public record Sites(List<SiteRow> rows) {}

  /**
   * A site's state. A broken one has only its name, state and problem.
   *
   * @param lastSignIn a time, or JSON's null
   * @param carried the other hosts of which the login holds state
   */
  @JsonNaming(PropertyNamingStrategies.SnakeCaseStrategy.class)
  public record SiteRow(
      String name,
      Optional<String> origin,
      Optional<String> profile,
      String state,
      @JsonInclude(JsonInclude.Include.ALWAYS) Optional<Instant> lastSignIn,
      Optional<String> evaluate,
      @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> carried,
      Optional<String> problem) {}
}
