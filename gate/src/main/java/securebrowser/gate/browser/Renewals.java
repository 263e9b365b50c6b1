package securebrowser.gate.browser;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import securebrowser.common.Failure;
import securebrowser.common.SafeFiles;
import securebrowser.common.SignIn;
import securebrowser.common.SiteName;
import securebrowser.common.StoredFiles;
import securebrowser.common.Text;
import securebrowser.config.Layout;
import securebrowser.gate.keeper.Keeper;
import securebrowser.gate.keeper.LoginHelper;
import securebrowser.gate.mask.PageText;
import securebrowser.gate.policy.ToolError;

/**
 * Gets a session a login that it may hold, by a new sign-in if need be. Sessions take turns for a
 * site, so that one sign-in serves all who waited for it, and so does one failure.
 */
record Renewals(Layout layout, Keeper keeper, Plans plans, LoginStates states) {
  private static final int MAX_SIGN_INS = 3;
  private static final long POLL_MILLIS = 50;
  // The kernel's lock keeps other gates out, but belongs to all the sessions of this one.
  private static final Set<Path> LOCKED = ConcurrentHashMap.newKeySet();

  /**
   * The last renewal of a site that failed.
   *
   * @param login the saved login's id and time of proof then
   */
  private record Failed(String id, String login, PageText line) {}

  /** Returns the helper's line if it failed. {@code expired} is a login that will not do. */
  Optional<PageText> obtain(
      SiteName site, Optional<SignIn> expired, CompletableFuture<Boolean> cancelled) {
    return SafeFiles.orFail(
        "note a sign-in in " + directory(),
        () -> {
          Path lockFile = SafeFiles.privateDirectory(directory()).resolve(site + ".lock");
          Optional<String> known = lastFailure(site).map(Failed::id);
          while (!LOCKED.add(lockFile)) {
            pause(cancelled);
          }
          try (FileChannel lock = SafeFiles.openPrivate(lockFile)) {
            while (lock.tryLock() == null) {
              pause(cancelled);
            }
            return inTurn(site, expired, known, cancelled);
          } finally {
            LOCKED.remove(lockFile);
          }
        });
  }

  private static void pause(CompletableFuture<Boolean> cancelled) {
    if (cancelled.isDone()) {
      throw ToolError.cancelled();
    }
    LockSupport.parkNanos(MILLISECONDS.toNanos(POLL_MILLIS));
  }

  private Optional<PageText> inTurn(
      SiteName site,
      Optional<SignIn> expired,
      Optional<String> knownFailure,
      CompletableFuture<Boolean> cancelled)
      throws IOException {
    for (int signIns = 0; ; signIns++) {
      Optional<SignIn> saved = plans.current().saved().signIn(site);
      if (saved.isEmpty()) {
        return Optional.of(PageText.of("it has been logged out"));
      }
      SignIn login = saved.get();
      boolean dead = expired.map(Renewals::stateOf).equals(Optional.of(stateOf(login)));
      if (!dead && states.borrow(site, login)) {
        return Optional.empty();
      }
      if (signIns == MAX_SIGN_INS) {
        return Optional.of(PageText.of("others took each new login first; try again"));
      }
      // Each try for a step that is a person's could send that person another message.
      Optional<PageText> earlier =
          lastFailure(site)
              .filter(failed -> failed.login().equals(stateOf(login)))
              .filter(
                  failed ->
                      LoginHelper.needsPerson(failed.line())
                          || !knownFailure.equals(Optional.of(failed.id())))
              .map(Failed::line);
      PageText line =
          earlier.orElseGet(
              () -> new LoginHelper(keeper).run(site, /* renewal= */ true, cancelled));
      if (LoginHelper.needsPerson(line) && !dead) {
        states.share(login);
      } else if (!LoginHelper.isOk(line)) {
        if (earlier.isEmpty()) {
          StoredFiles.write(fileOf(site), new Failed(Text.randomHex(8), stateOf(login), line));
        }
        return Optional.of(line);
      }
    }
  }

  private Optional<Failed> lastFailure(SiteName site) {
    try {
      return StoredFiles.read(fileOf(site), Failed.class);
    } catch (IOException | Failure damaged) {
      return Optional.empty();
    }
  }

  private Path fileOf(SiteName site) {
    return directory().resolve(site + ".json");
  }

  private Path directory() {
    return layout.gateHome().resolve("renewals");
  }

  private static String stateOf(SignIn login) {
    return login.id() + " " + login.checkedAt();
  }
}
