package securebrowser.cli.serve;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import securebrowser.cli.client.Sudo;
import securebrowser.common.Failure;
import securebrowser.common.ProfileName;
import securebrowser.common.Threads;
import securebrowser.config.Config;
import securebrowser.config.browser.Profile;
import securebrowser.config.browser.Profiles;
import securebrowser.mcp.RpcError;

/**
 * The HTTP clients' sessions, by session id or by owner and profile. Each has a gate of its own.
 */
final class Browsers {
  /** A session, and the calls that are running in it. */
  static final class Entry {
    final FlowToolHost tools;
    final Map<JsonNode, CompletableFuture<Boolean>> calls = new ConcurrentHashMap<>();
    private final Duration idle;
    private int users;
    private long usedAt;

    private Entry(FlowToolHost tools, Duration idle) {
      this.tools = tools;
      this.idle = idle;
    }
  }

  private static final int MAX_USERS = 32;

  private final Config config;
  private final Optional<ProfileName> only;
  private final int limit;
  private final Map<String, Entry> entries = new HashMap<>();

  Browsers(Config config, Optional<ProfileName> only, int limit) {
    this.config = config;
    this.only = only;
    this.limit = limit;
    Profiles.load(config, config.choose(only));
  }

  Profile profile(Optional<String> asked) {
    try {
      Optional<ProfileName> wanted = asked.map(ProfileName::new);
      if (only.isPresent() && wanted.isPresent() && !wanted.equals(only)) {
        throw new Failure("this server offers only the profile " + only.get());
      }
      return Profiles.load(config, config.choose(wanted.or(() -> only)));
    } catch (Failure e) {
      throw new HttpRefusal(400, Failure.describe(e));
    }
  }

  /**
   * The session under a key, made for {@code profile} if one is given. Pair it with {@link #leave}.
   */
  synchronized Entry enter(String key, Optional<Profile> profile) {
    Entry entry = entries.get(key);
    if (entry == null) {
      Profile rules =
          profile.orElseThrow(
              () -> new HttpRefusal(404, "this session has ended; send initialize again"));
      // The profile's max_sessions is the gate's to enforce, which can name the holders.
      if (entries.size() >= limit) {
        throw new HttpRefusal(
            429,
            RpcError.BUSY,
            "too many sessions (" + entries.size() + "); end one, or raise --max-sessions");
      }
      entry =
          new Entry(
              new FlowToolHost(config.layout(), Sudo.of(config.layout()), rules.name()),
              rules.browser().idle());
      entries.put(key, entry);
    }
    if (entry.users >= MAX_USERS) {
      throw new HttpRefusal(
          429, RpcError.BUSY, "too many calls are waiting; wait for their replies");
    }
    entry.users++;
    return entry;
  }

  synchronized void leave(Entry entry) {
    entry.users--;
    entry.usedAt = System.nanoTime();
  }

  synchronized boolean end(String key) {
    Entry entry = entries.remove(key);
    if (entry != null) {
      Threads.start("end-session", entry.tools::close);
    }
    return entry != null;
  }

  synchronized void closeIdle() {
    Map.copyOf(entries)
        .forEach(
            (key, entry) -> {
              if (entry.users == 0 && System.nanoTime() - entry.usedAt > entry.idle.toNanos()) {
                end(key);
              }
            });
  }
}
