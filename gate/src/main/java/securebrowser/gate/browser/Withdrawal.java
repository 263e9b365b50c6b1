package securebrowser.gate.browser;

import java.util.Optional;
import java.util.Set;
import securebrowser.common.Failure;
import securebrowser.common.SignIn;
import securebrowser.common.SiteName;
import securebrowser.common.StateItem;
import securebrowser.config.Site;
import securebrowser.config.browser.Profile;
import securebrowser.gate.policy.ToolError;
import securebrowser.gate.policy.ToolPolicy;

/**
 * Tells a change that takes something away from a running browser, which must stop it at once, from
 * one that only adds and can wait for the end of a call.
 */
public final class Withdrawal {
  private Withdrawal() {}

  /** Applies the newest settings to a browser, or cuts it off. It waits for no other process. */
  public static void applySettings(RunningBrowser browser, Plans plans) {
    try {
      BrowserPlan held = browser.plan();
      BrowserPlan next = plans.withoutLogins().with(held.saved());
      between(held, next)
          .map(ToolError::withdrawn)
          .ifPresentOrElse(browser::cutOff, () -> browser.adopt(next));
    } catch (RuntimeException | OutOfMemoryError e) {
      browser.cutOff(ToolError.withdrawn(unreadable(e)));
    }
  }

  /** Cuts a browser off if it has that site's login. It waits for no other process. */
  public static void applyLogout(RunningBrowser browser, SiteName site) {
    if (browser.plan().saved().signIn(site).isPresent()) {
      browser.cutOff(ToolError.withdrawn(ended(site)));
    }
  }

  static String unreadable(Throwable problem) {
    return "its settings or logins could not be read (" + Failure.describe(problem) + ")";
  }

  /** What {@code next} takes from a browser that runs under {@code held}, as a clause. */
  static Optional<String> between(BrowserPlan held, BrowserPlan next) {
    for (Site site : held.sites()) {
      // The relay sees to a site of which the browser has no login.
      Optional<SignIn> signIn = held.saved().signIn(site.name());
      if (signIn.isEmpty()) {
        continue;
      }
      if (next.sites().stream().noneMatch(now -> allowsAsMuch(now, site))) {
        return Optional.of("the site " + site.name() + " was removed, broken or restricted");
      }
      if (next.saved().signIn(site.name()).filter(now -> follows(now, signIn.get())).isEmpty()) {
        return Optional.of(ended(site.name()));
      }
    }
    Set<StateItem.Key> kept = next.saved().state().keys();
    if (held.saved().state().keys().stream()
        .anyMatch(key -> !kept.contains(key) && held.saved().ownerOf(key).isEmpty())) {
      return Optional.of("a saved login was removed");
    }
    return allowsAsMuch(next.profile(), held.profile())
        ? Optional.empty()
        : Optional.of("the profile " + held.profile().name() + " was restricted");
  }

  private static String ended(SiteName site) {
    return "the login of " + site + " was ended or replaced";
  }

  /** With no logout between them, and not as an account that is known to be another. */
  private static boolean follows(SignIn now, SignIn before) {
    return now.series().equals(before.series())
        && now.account().flatMap(name -> before.account().map(name::equalsIgnoreCase)).orElse(true);
  }

  // What a site allows to script is watched by ScriptWatch, which knows whether any has run.
  private static boolean allowsAsMuch(Site now, Site before) {
    return now.name().equals(before.name())
        && now.origin().equals(before.origin())
        && now.origins().containsAll(before.origins())
        && (now.shareLoginOrigins() || !before.shareLoginOrigins())
        && (now.httpAuth() || !before.httpAuth());
  }

  private static boolean allowsAsMuch(Profile now, Profile before) {
    boolean origins =
        now.allowedOrigins()
                .map(list -> before.allowedOrigins().filter(list::containsAll).isPresent())
                .orElse(true)
            && before.blockedOrigins().containsAll(now.blockedOrigins());
    boolean writes =
        !now.readOnly()
            || (before.readOnly()
                && now.readOnlyExceptions().containsAll(before.readOnlyExceptions()));
    return origins
        && writes
        && now.rules().allowAsMuchAs(before.rules())
        && now.otherSites().allowAsMuchAs(before.otherSites())
        && ToolPolicy.of(now).keySet().containsAll(ToolPolicy.of(before).keySet())
        && now.display().equals(before.display())
        && now.browser().proxy().equals(before.browser().proxy());
  }
}
