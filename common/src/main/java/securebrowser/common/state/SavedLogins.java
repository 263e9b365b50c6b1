package securebrowser.common.state;

import static java.util.stream.Collectors.toSet;

import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import securebrowser.common.SiteName;
import securebrowser.common.config.Site;

/** A profile's logins at one moment. */
public record SavedLogins(BrowserState state, Map<SiteName, SignIn> signIns) {
  public static final SavedLogins NOTHING = new SavedLogins(BrowserState.EMPTY, Map.of());

  public Optional<SignIn> signIn(SiteName site) {
    return Optional.ofNullable(signIns.get(site));
  }

  public Set<String> ids() {
    return signIns.values().stream().map(SignIn::id).collect(toSet());
  }

  public BrowserState stateOf(SiteName site) {
    return signIn(site)
        .map(signIn -> state.filter(item -> signIn.keys().contains(item.key())))
        .orElse(BrowserState.EMPTY);
  }

  /**
   * The same for the site's own sign-in, which gets no value that another's has put there since.
   */
  public BrowserState loginOf(Site site) {
    return stateOf(site.name())
        .filter(
            item ->
                item.belongsToAny(site.origins())
                    || ownerOf(item.key()).equals(signIn(site.name())));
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

  /** Drops a site and the items of which it wrote the current value. */
  public SavedLogins without(SiteName site) {
    Map<SiteName, SignIn> rest = new HashMap<>(signIns);
    SignIn gone = rest.remove(site);
    return gone == null
        ? this
        : new SavedLogins(
            state.filter(item -> !ownerOf(item.key()).equals(Optional.of(gone))), rest);
  }
}
