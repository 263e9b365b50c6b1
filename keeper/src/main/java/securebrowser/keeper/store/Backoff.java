package securebrowser.keeper.store;

import com.fasterxml.jackson.annotation.JsonAnyGetter;
import com.fasterxml.jackson.annotation.JsonAnySetter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import securebrowser.common.Failure;
import securebrowser.common.ProfileName;
import securebrowser.common.SiteName;
import securebrowser.common.config.Config;
import securebrowser.common.config.Layout;
import securebrowser.common.json.StoredFiles;
import securebrowser.common.os.SafeFiles;

/**
 * Keeps a caller in a loop from locking an account or spending the 1Password quota. An attempt is
 * counted before it is made, so killing the keeper does not hide it. New settings start afresh.
 */
public final class Backoff {
  /** What is counted, and how many are free before the waits begin. */
  enum Kind {
    /** Passwords handed out since the last proved sign-in. */
    PASSWORD(3, false, "failed attempts"),
    /** 1Password reads that failed in a row. */
    STORE(5, false, "failed attempts"),
    QUOTA(30, true, "1Password reads"),
    /** Values compared with the passwords' fingerprints, any of which could be a guess. */
    COMPARISON(200, true, "captures");

    private final int free;
    private final boolean endsWithAnHoursPause;
    private final String words;

    Kind(int free, boolean endsWithAnHoursPause, String words) {
      this.free = free;
      this.endsWithAnHoursPause = endsWithAnHoursPause;
      this.words = words;
    }
  }

  private record Count(long count, long at) {}

  private record Attempts(
      int version, String edition, @JsonAnySetter @JsonAnyGetter Map<String, Count> counts) {}

  private static final Duration FIRST_WAIT = Duration.ofMinutes(1);
  private static final int MAX_DOUBLINGS = 8;
  // No site's name starts like this.
  private static final String OF_PROFILE = "_";

  private final Layout layout;
  private final String name;
  private final List<Path> settings;
  private final Clock clock;

  private Backoff(Layout layout, String name, List<Path> settings, Clock clock) {
    this.layout = layout;
    this.name = name;
    this.settings = settings;
    this.clock = clock;
  }

  static Backoff ofSite(Config config, SiteName site, Clock clock) {
    return new Backoff(config.layout(), site.value(), List.of(config.fileOf(site)), clock);
  }

  /** For what belongs to no one site, such as the proxy's password. */
  static Backoff ofProfile(Config config, ProfileName profile, Clock clock) {
    return new Backoff(
        config.layout(),
        OF_PROFILE + profile,
        List.of(config.fileOf(profile), config.layout().settings()),
        clock);
  }

  /** Forgets the profiles' attempts, and those of one site or of every site. */
  public static void reset(Layout layout, Optional<SiteName> site) throws IOException {
    for (String name : Config.namesIn(directory(layout))) {
      if (name.startsWith(OF_PROFILE) || site.map(one -> one.value().equals(name)).orElse(true)) {
        Files.deleteIfExists(directory(layout).resolve(name + ".json"));
      }
    }
  }

  /** Why the next attempt has to wait; empty if it need not. */
  Optional<String> refusal(Kind kind) {
    return refusal(kind, countIn(SafeFiles.orFail("read the attempts", this::read), kind));
  }

  /** Counts an attempt, or fails while it has to wait. */
  void attempt(Kind kind) {
    edit(
        attempts -> {
          Count count = countIn(attempts, kind);
          Optional<String> refusal = refusal(kind, count);
          if (refusal.isPresent()) {
            throw new Failure(refusal.get());
          }
          attempts.counts().put(kind.name(), new Count(count.count() + 1, clock.millis()));
        });
  }

  void clear(Kind kind) {
    edit(attempts -> attempts.counts().remove(kind.name()));
  }

  private Optional<String> refusal(Kind kind, Count count) {
    long over = count.count() - kind.free;
    Duration left =
        FIRST_WAIT
            .multipliedBy(over < 0 ? 0 : 1L << Math.min(over, MAX_DOUBLINGS))
            .minusMillis(clock.millis() - count.at());
    return over < 0 || left.isNegative()
        ? Optional.empty()
        : Optional.of(
            "backing off after too many %s; try again in %d s, or run: sudo secure-browser login %s --reset"
                .formatted(
                    kind.words, left.toSeconds() + 1, name.startsWith(OF_PROFILE) ? "SITE" : name));
  }

  private Count countIn(Attempts attempts, Kind kind) {
    Count count = attempts.counts().get(kind.name());
    return count == null
            || (kind.endsWithAnHoursPause
                && Duration.ofMillis(clock.millis() - count.at()).toHours() > 0)
        ? new Count(0, 0)
        : count;
  }

  private Attempts read() throws IOException {
    StringBuilder edition = new StringBuilder();
    for (Path file : settings) {
      edition.append(Files.exists(file) ? Files.getLastModifiedTime(file) : "");
    }
    Map<String, Count> counts = new TreeMap<>();
    StoredFiles.read(file(), Attempts.class)
        .filter(old -> old.edition().contentEquals(edition))
        .ifPresent(old -> counts.putAll(old.counts()));
    return new Attempts(StoredFiles.VERSION, edition.toString(), counts);
  }

  private void edit(Consumer<Attempts> edit) {
    SafeFiles.orFail(
        "count the attempt",
        () ->
            SafeFiles.locked(
                directory(layout).resolve("lock"),
                () -> {
                  Attempts attempts = read();
                  edit.accept(attempts);
                  StoredFiles.write(file(), attempts);
                  return true;
                }));
  }

  private Path file() throws IOException {
    return directory(layout).resolve(name + ".json");
  }

  private static Path directory(Layout layout) throws IOException {
    return SafeFiles.privateDirectory(layout.agentHome().resolve("attempts"));
  }
}
