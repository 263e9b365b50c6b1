package securebrowser.signin.carry;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import securebrowser.common.BrowserState;
import securebrowser.common.Failure;

/**
 * Finds by trial which parts of other hosts' state a site needs. The site's own state is tried
 * alone first, and most often that one trial is all. Otherwise every part is added, and then those
 * are taken away again without which the site works as well.
 */
public final class Narrowing {
  private final Function<BrowserState, Trial> prove;
  private BrowserState latest;
  private List<BrowserState> leftOut = List.of();
  private DataCalls widest = DataCalls.NONE;
  private boolean lastSignedIn;

  private Narrowing(BrowserState all, Function<BrowserState, Trial> prove) {
    this.latest = all;
    this.prove = prove;
  }

  /** The trial of the narrowest state that works, or a failed one if none does. */
  public static Trial find(
      BrowserState own, List<BrowserState> parts, Function<BrowserState, Trial> prove) {
    return new Narrowing(parts.stream().reduce(own, BrowserState::with), prove).narrow(parts);
  }

  private Trial narrow(List<BrowserState> parts) {
    Trial narrow = tryWithout(parts);
    if (parts.isEmpty() || (narrow.signedIn() && !mayMiss(narrow, parts))) {
      return narrow;
    }
    Trial wide = tryWithout(List.of());
    if (!wide.signedIn()) {
      return narrow.signedIn() ? tryWithout(parts) : wide;
    }
    widest = wide.calls();
    // One failure proves no need: it may have been a passing one, or the site may since have given
    // itself a login.
    if (works(narrow) || works(tryWithout(parts))) {
      leftOut = parts;
    } else {
      dropHalves(parts);
    }
    // A failed trial may have ended the session, so after one the result is tried again.
    return lastSignedIn ? new Trial(true, false, without(leftOut), widest) : tryWithout(leftOut);
  }

  /** For parts that cannot all go. Halving takes few trials, however many hosts there are. */
  private void dropHalves(List<BrowserState> parts) {
    if (parts.size() == 1) {
      return;
    }
    int middle = parts.size() / 2;
    List<BrowserState> second = parts.subList(middle, parts.size());
    if (drop(parts.subList(0, middle))) {
      dropHalves(second);
      return;
    }
    dropHalves(parts.subList(0, middle));
    if (!drop(second)) {
      dropHalves(second);
    }
  }

  private boolean drop(List<BrowserState> parts) {
    List<BrowserState> more = new ArrayList<>(leftOut);
    more.addAll(parts);
    boolean works = works(tryWithout(more));
    if (works) {
      leftOut = more;
    }
    return works;
  }

  /** A refusal counts only if the same call is served with every part there. */
  private boolean works(Trial trial) {
    return trial.signedIn() && trial.calls().failed().noneMatch(widest.served()::contains);
  }

  /** Whether a call failed that would have had an item of these parts. */
  private static boolean mayMiss(Trial trial, List<BrowserState> parts) {
    return trial
        .calls()
        .failed()
        .anyMatch(
            call ->
                parts.stream()
                    .flatMap(part -> part.items().stream())
                    .anyMatch(item -> item.belongsTo(call.origin())));
  }

  // Each trial starts from the values that the one before left: a token may be good only once.
  private Trial tryWithout(List<BrowserState> parts) {
    Trial trial;
    try {
      trial = prove.apply(without(parts));
    } catch (Failure cannotLoad) {
      if (parts.isEmpty()) {
        throw cannotLoad;
      }
      // Half a login can send a site round in redirects.
      trial = new Trial(false, false, without(parts), DataCalls.NONE);
    }
    latest = latest.with(trial.state());
    lastSignedIn = trial.signedIn();
    return trial;
  }

  private BrowserState without(List<BrowserState> parts) {
    return latest.filter(
        item -> parts.stream().noneMatch(part -> part.keys().contains(item.key())));
  }
}
