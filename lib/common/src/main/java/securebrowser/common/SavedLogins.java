package securebrowser.common;

import static java.util.stream.Collectors.toSet;

import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;

/** A profile's logins at one moment. */
public record SavedLogins(BrowserState state, Map<SiteName, SignIn> signIns) {
  public static final SavedLogins NOTHING = new SavedLogins(BrowserState.EMPTY, Map.of());

  public Optional<SignIn> signIn(SiteName site) {
    return Optional.ofNullable(signIns.get(site));
  }

  /** The ids of the sign-ins. */
  public Set<String> ids() {
    return signIns.values().stream().map(SignIn::id).collect(toSet());
  }

  /** The items that a site's sign-in saved, with their current values. */
  public BrowserState stateOf(SiteName site) {
    Set<StateItem.Key> keys = signIn(site).map(SignIn::keys).orElse(Set.of());
    return state.filter(item -> keys.contains(item.key()));
  }

  /** The newest sign-in that saved the item: sites on two ports of a host share cookie names. */
  public Optional<SignIn> ownerOf(StateItem.Key key) {
    return signIns.values().stream()
        .filter(signIn -> signIn.keys().contains(key))
        .max(Comparator.comparing(SignIn::signedInAt));
  }

  public SavedLogins with(SiteName site, SignIn signIn, BrowserState added) {
    Map<SiteName, SignIn> all = new HashMap<>(signIns);
    all.put(site, signIn);
    return new SavedLogins(state.with(added), all);
  }

  public SavedLogins withEach(UnaryOperator<SignIn> edit) {
    Map<SiteName, SignIn> all = new HashMap<>(signIns);
    all.replaceAll((site, signIn) -> edit.apply(signIn));
    return new SavedLogins(state, all);
  }

  /** Without its site file, a login would have no rule for script and no registered origin. */
  public SavedLogins only(Collection<SiteName> sites) {
    SavedLogins kept = this;
    for (SiteName site : signIns.keySet()) {
      kept = sites.contains(site) ? kept : kept.without(site);
    }
    return kept;
  }

  /** The names, hosts and lifetimes, with no value. */
  public SavedLogins blank() {
    List<StateItem> items = state.items().stream().map(StateItem::blank).toList();
    return new SavedLogins(BrowserState.of(items), signIns).withEach(SignIn::withoutHelperState);
  }

  /** Drops a site and the items of which it wrote the current value. */
  public SavedLogins without(SiteName site) {
    Map<SiteName, SignIn> rest = new HashMap<>(signIns);
    Optional<SignIn> gone = Optional.ofNullable(rest.remove(site));
    BrowserState kept = state.filter(it -> gone.isEmpty() || !ownerOf(it.key()).equals(gone));
    return new SavedLogins(kept, rest);
  }
}
