package securebrowser.config;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import securebrowser.common.Failure;
import securebrowser.common.SecretRef;
import securebrowser.common.Subprocess;

/**
 * Checks the {@code STORE:NAME} references of a site file, a profile or config.json. The name of a
 * pass entry may hold a colon too, so an unknown store is a mistake only where no such entry can
 * be.
 */
public record StoreReferences(Set<String> stores, Predicate<SecretRef> mayBeInPass) {
  /** For a user who cannot look into the pass store. */
  public static StoreReferences of(Config config) {
    return new StoreReferences(config.stores().keySet(), ref -> isPassInstalled());
  }

  /** Fails at a mistake, and returns a line for each reference that is taken for a pass entry. */
  public List<String> check(UserJson file) {
    List<String> warnings = new ArrayList<>();
    for (UserJson place : placesIn(file)) {
      place.optional(SecretRef::new).flatMap(ref -> check(place, ref)).ifPresent(warnings::add);
    }
    return warnings;
  }

  private Optional<String> check(UserJson place, SecretRef ref) {
    if (stores.contains(ref.store())) {
      place.optional(text -> ref.path()); // It fails at a name that a command may not be given.
      return Optional.empty();
    }
    if (ref.store().matches("op|local|pass")) {
      return Optional.empty();
    }
    // The reference is not quoted: it may be a misplaced password.
    String problem =
        "names a store that config.json does not have" + UserJson.hint(ref.store(), stores);
    if (!mayBeInPass.test(ref)) {
      throw place.error(problem + "; correct it, or add the store under \"stores\"");
    }
    return Optional.of(
        Failure.describe(place.error(problem + "; it works only if pass has such an entry")));
  }

  private static List<UserJson> placesIn(UserJson file) {
    UserJson fill = file.get("fill");
    return Stream.of(
            Stream.of("username", "password", "totp").map(file.get("secrets")::get),
            file.get("steps").items().stream().map(step -> step.get("secret")),
            fill.names(FillSecrets.MAX_SECRETS).stream().map(fill::get),
            Stream.of(file.get("proxy").get("password")))
        .flatMap(places -> places)
        .toList();
  }

  private static boolean isPassInstalled() {
    try {
      return Subprocess.find("pass").isPresent();
    } catch (IOException | Failure unusable) {
      return true;
    }
  }
}
