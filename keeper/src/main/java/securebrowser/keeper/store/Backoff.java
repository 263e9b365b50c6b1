package securebrowser.keeper.store;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import securebrowser.common.Failure;
import securebrowser.common.SiteName;
import securebrowser.common.config.Config;
import securebrowser.common.config.Layout;
import securebrowser.common.os.SafeFiles;
import securebrowser.common.json.StoredFiles;

/**
 * Keeps a caller in a loop from locking an account or spending the 1Password quota. An attempt is
 * counted before it is made, so killing the helper does not hide it. A new site file starts afresh.
 */
final class Backoff {
  /** What is counted, and how many are free before the waits begin. */
  enum Kind {
    /** Passwords typed since the last proved sign-in. */
    PASSWORD(3),
    /** Store reads that failed in a row. */
    STORE(5),
    /** 1Password reads since the last pause of an hour. */
    QUOTA(30);

    private final int free;

    Kind(int free) {
      this.free = free;
    }
  }

  private static final Duration FIRST_WAIT = Duration.ofMinutes(1);
  private static final int MAX_DOUBLINGS = 8;

  private final Path file;
  private final SiteName site;
  private final String edition;
  private final Clock clock;

  Backoff(Layout layout, SiteName site, Clock clock) throws IOException {
    this.file = directory(layout).resolve(site + ".json");
    this.site = site;
    this.edition = Files.getLastModifiedTime(layout.sites().resolve(site + ".json")).toString();
    this.clock = clock;
  }

  /** Forgets one site's attempts, or every site's. */
  static void reset(Layout layout, Optional<SiteName> site) throws IOException {
    for (String name :
        site.map(one -> Set.of(one.value())).orElse(Config.namesIn(directory(layout)))) {
      Files.deleteIfExists(directory(layout).resolve(name + ".json"));
    }
  }

  /** Fails while the next attempt has to wait. */
  void require(Kind kind) {
    long over = countOf(kind) - kind.free;
    Duration left =
        FIRST_WAIT
            .multipliedBy(over < 0 ? 0 : 1L << Math.min(over, MAX_DOUBLINGS))
            .minus(sinceLast(kind));
    if (over >= 0 && !left.isNegative()) {
      throw new Failure(
          "backing off after too many %s; try again in %d s, or run: sudo secure-browser login %s --reset"
              .formatted(
                  kind == Kind.QUOTA ? "1Password reads" : "failed attempts",
                  left.toSeconds() + 1,
                  site));
    }
  }

  void attempt(Kind kind) {
    require(kind);
    write(kind, Json.object().put("count", countOf(kind) + 1).put("at", clock.millis()));
  }

  void clear(Kind kind) {
    write(kind, Json.MISSING);
  }

  private long countOf(Kind kind) {
    return kind == Kind.QUOTA && sinceLast(kind).toHours() > 0
        ? 0
        : read().get(kind.name()).get("count").asLong(0);
  }

  private Duration sinceLast(Kind kind) {
    return Duration.ofMillis(clock.millis() - read().get(kind.name()).get("at").asLong(0));
  }

  private Json read() {
    Json counts = SafeFiles.orFail("read the attempts", () -> StoredFiles.read(file));
    return counts.get("edition").asString("").equals(edition)
        ? counts
        : StoredFiles.versioned().put("edition", edition);
  }

  private void write(Kind kind, Json entry) {
    SafeFiles.orFail(
        "count the attempt",
        () -> {
          StoredFiles.write(file, read().put(kind.name(), entry));
          return true;
        });
  }

  private static Path directory(Layout layout) throws IOException {
    return SafeFiles.privateDirectory(layout.agentHome().resolve("attempts"));
  }
}
