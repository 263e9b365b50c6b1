package securebrowser.cli.serve;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import securebrowser.cli.client.LocalExchange;
import securebrowser.cli.client.SessionTable;
import securebrowser.cli.client.Sudo;
import securebrowser.common.Failure;
import securebrowser.common.ProfileName;
import securebrowser.config.Config;
import securebrowser.config.browser.Profile;
import securebrowser.config.browser.Profiles;
import securebrowser.console.Host;
import securebrowser.mcp.RpcError;

/** Admits the HTTP clients' sessions, which go by session id or by owner and profile. */
final class Browsers {
  /** A session, and the calls that are running in it. */
  record Entry(FlowToolHost tools, Duration idle, Map<JsonNode, CompletableFuture<Boolean>> calls)
      implements SessionTable.Member {
    @Override
    public void close() {
      tools.close();
    }
  }

  private static final int MAX_USERS = 32;

  private final Config config;
  private final Optional<ProfileName> only;
  private final int limit;
  private final SessionTable<Entry> table = new SessionTable<>();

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

  /** The session under a key, made for {@code profile} if one is given. */
  SessionTable<Entry>.Lease lease(String key, Optional<Profile> profile) {
    SessionTable<Entry>.Lease lease = table.lease(key, () -> admit(profile));
    if (lease.count() > MAX_USERS) {
      lease.close();
      throw new HttpRefusal(
          429, RpcError.BUSY, "too many calls are waiting; wait for their replies");
    }
    return lease;
  }

  boolean end(String key) {
    return table.end(key).isPresent();
  }

  private Entry admit(Optional<Profile> profile) {
    Profile rules =
        profile.orElseThrow(
            () -> new HttpRefusal(404, "this session has ended; send initialize again"));
    // The profile's max_sessions is the gate's to enforce, which can name the holders.
    if (table.sessions().size() >= limit) {
      throw new HttpRefusal(
          429,
          RpcError.BUSY,
          "too many sessions (" + limit + "); end one, or raise --max-sessions");
    }
    return new Entry(
        new FlowToolHost(
            config.layout(),
            Sudo.of(config.layout()),
            rules.name(),
            new LocalExchange(Host.exchange())),
        rules.browser().idle(),
        new ConcurrentHashMap<>());
  }
}
