package securebrowser.common.state;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import securebrowser.common.SiteName;

/** A profile's sessions at one moment. */
public record SavedLogins(BrowserState state, Map<SiteName, SignIn> signIns) {
  public static final SavedLogins NOTHING = new SavedLogins(BrowserState.EMPTY, Map.of());

  public Optional<SignIn> signIn(SiteName site) {
    return Optional.ofNullable(signIns.get(site));
  }

  public BrowserState stateOf(SiteName site) {
    return signIn(site)
        .map(signIn -> state.filter(item -> signIn.keys().contains(item.key())))
        .orElse(BrowserState.EMPTY);
  }

  /** The newest sign-in that saved the item: sites on two ports of a host share cookie names. */
  Optional<SignIn> ownerOf(String key) {
    return signIns.values().stream()
        .filter(signIn -> signIn.keys().contains(key))
        .max((a, b) -> a.signedInAt().compareTo(b.signedInAt()));
  }

  SavedLogins with(SiteName site, SignIn signIn, BrowserState added) {
    Map<SiteName, SignIn> all = new HashMap<>(signIns);
    all.put(site, signIn);
    return new SavedLogins(state.with(added), all);
  }

  /** Drops a site and the items of which it wrote the current value. */
  public SavedLogins without(SiteName site) {
    Map<SiteName, SignIn> rest = new HashMap<>(signIns);
    SignIn gone = rest.remove(site);
    return gone == null
        ? this
        : new SavedLogins(state.filter(item -> !ownerOf(item.key()).equals(Optional.of(gone))), rest);
  }
}
