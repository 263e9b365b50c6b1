package securebrowser.gate.browser;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import securebrowser.common.BrowserState;
import securebrowser.common.Records;
import securebrowser.common.SignIn;
import securebrowser.common.SiteName;
import securebrowser.common.StateItem;
import securebrowser.config.Site;
import securebrowser.config.json.Trees;
import securebrowser.gate.Fixtures;

/** A site whose login is one token. If it rotates, each token is good for one page. */
final class FakeSite {
  final SiteName name;
  final String origin;
  final List<String> issued = new ArrayList<>();
  final Set<String> spent = new HashSet<>();
  Site file;
  boolean rotates;

  /** How often a spent token has come again. */
  int replays;

  int signIns;
  private final FakeKeeper keeper;
  private final StateItem.Kind place;
  private final Set<String> valid = new HashSet<>();

  /** A token in a cookie is HttpOnly, and script can read one in any other {@code place}. */
  FakeSite(FakeKeeper keeper, String name, StateItem.Kind place) {
    this.keeper = keeper;
    this.name = new SiteName(name);
    this.origin = "https://" + name + ".example";
    this.place = place;
    this.file = Fixtures.site(name, Trees.object());
  }

  /** Replaces the site's file by one with these further keys. */
  void set(String keys) {
    file = Fixtures.site(name.value(), Trees.parse(keys.replace('\'', '"')));
    keeper.touch();
  }

  /** What {@code login} does. It tries the saved login, unless that is lent. */
  String login() {
    Optional<String> saved = savedToken();
    if (saved.filter(valid::contains).isPresent() && !flags().contains(SignIn.Flag.LENT)) {
      keeper.confirm(name);
      return "OK reused";
    }
    signIn("ann");
    return "OK session saved";
  }

  void signIn(String account) {
    signIns++;
    keeper.save(name, account, stateOf(issue()), rotates ? Set.of(SignIn.Flag.ROTATES) : Set.of());
  }

  void expire() {
    valid.clear();
  }

  /** The token that the browser has afterwards; empty if the site does not let it in. */
  Optional<String> visit(BrowserState browser) {
    Optional<String> token = tokenIn(browser);
    replays += token.filter(spent::contains).isPresent() ? 1 : 0;
    return token.filter(valid::contains).map(good -> rotates ? exchange(good) : good);
  }

  Optional<String> tokenIn(BrowserState state) {
    return state.get(itemOf("").key()).map(item -> item.value().asText());
  }

  Optional<String> savedToken() {
    return tokenIn(keeper.saved().state());
  }

  String newestToken() {
    return issued.get(issued.size() - 1);
  }

  Set<SignIn.Flag> flags() {
    return keeper.saved().signIn(name).map(SignIn::flags).orElse(Set.of());
  }

  BrowserState stateOf(String token) {
    return BrowserState.of(List.of(itemOf(token)));
  }

  private StateItem itemOf(String token) {
    String host = name + ".example";
    ObjectNode content = Trees.object().put("name", "token").put("value", token);
    boolean cookie = place == StateItem.Kind.COOKIE;
    if (cookie) {
      content.put("domain", host).put("httpOnly", true);
    }
    return new StateItem(
        place, cookie ? host : origin, Records.read(content, StateItem.Content.class));
  }

  private String exchange(String token) {
    valid.remove(token);
    spent.add(token);
    return issue();
  }

  private String issue() {
    issued.add("canary-%s-%04d-Zk3vQ9xT".formatted(name, issued.size()));
    valid.add(newestToken());
    return newestToken();
  }
}
