package securebrowser.signin.carry;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import securebrowser.common.BrowserState;
import securebrowser.common.Records;
import securebrowser.common.StateItem;

/**
 * Makes cookies HttpOnly of which it is not known whether they were, except those that the site's
 * own script is found by trial to need.
 */
public final class HttpOnlyTrials {
  // Script sends these back with a write, and a trial makes none.
  private static final Pattern ANTI_FORGERY = Pattern.compile("(?i)[cx]srf");

  private final Function<BrowserState, Trial> prove;
  private final Set<StateItem.Key> unknown = new HashSet<>();
  // The newest values, with every unknown cookie readable.
  private BrowserState latest;

  private HttpOnlyTrials(BrowserState proved, Function<BrowserState, Trial> prove) {
    this.latest = proved;
    this.prove = prove;
  }

  /** The {@code proved} trial had the {@code unmarked} cookies readable. */
  public static Trial hide(
      Trial proved, Set<StateItem.Key> unmarked, Function<BrowserState, Trial> prove) {
    BrowserState candidates =
        proved
            .state()
            .filter(item -> unmarked.contains(item.key()) && !item.isHttpOnly())
            .filter(item -> !ANTI_FORGERY.matcher(item.name()).find());
    return candidates.isEmpty()
        ? proved
        : new HttpOnlyTrials(proved.state(), prove).narrow(candidates);
  }

  private Trial narrow(BrowserState candidates) {
    unknown.addAll(candidates.keys());
    List<BrowserState> parts =
        candidates.items().stream().map(item -> BrowserState.of(List.of(item))).toList();
    Trial fewest = Narrowing.find(BrowserState.EMPTY, parts, this::tryWithReadable);
    BrowserState state = marked(latest, hiddenBeside(fewest.state()), true);
    return new Trial(fewest.signedIn(), fewest.unsure(), state, fewest.calls());
  }

  private Trial tryWithReadable(BrowserState readable) {
    Set<StateItem.Key> hidden = hiddenBeside(readable);
    Trial trial = prove.apply(marked(latest, hidden, true));
    // A cookie that the site has set anew, for script to read, is no longer unknown.
    unknown.removeAll(
        trial.state().filter(item -> hidden.contains(item.key()) && !item.isHttpOnly()).keys());
    latest = latest.with(marked(trial.state(), hidden, false));
    return new Trial(trial.signedIn(), trial.unsure(), readable, trial.calls());
  }

  private Set<StateItem.Key> hiddenBeside(BrowserState readable) {
    Set<StateItem.Key> hidden = new HashSet<>(unknown);
    hidden.removeAll(readable.keys());
    return hidden;
  }

  private static BrowserState marked(
      BrowserState state, Set<StateItem.Key> keys, boolean httpOnly) {
    return BrowserState.of(
        state.items().stream()
            .map(item -> keys.contains(item.key()) ? marked(item, httpOnly) : item)
            .toList());
  }

  private static StateItem marked(StateItem cookie, boolean httpOnly) {
    ObjectNode content = ((ObjectNode) Records.tree(cookie.content())).put("httpOnly", httpOnly);
    return new StateItem(
        cookie.kind(), cookie.scope(), Records.read(content, StateItem.Content.class));
  }
}
