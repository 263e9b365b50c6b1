package securebrowser.keeper;

import com.fasterxml.jackson.annotation.JsonAnyGetter;
import com.fasterxml.jackson.annotation.JsonAnySetter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import securebrowser.common.Failure;
import securebrowser.common.ProfileName;
import securebrowser.common.SafeFiles;
import securebrowser.common.SecretRef;
import securebrowser.common.SiteName;
import securebrowser.common.StoredFiles;
import securebrowser.common.TrustedFiles;

/**
 * Keeps a caller in a loop from locking an account or spending the 1Password quota. An attempt is
 * counted before it is made, so killing the keeper does not hide it.
 *
 * @param settings the files whose change starts the count afresh
 * @param subject the one reference whose reads are counted; or empty
 */
record Backoff(Install install, String name, List<Path> settings, String subject) {
  /** What is counted. */
  enum Kind {
    /** Passwords handed out since the last proved sign-in. */
    PASSWORD,
    /** Reads that failed in a row: of 1Password, or of the one reference in {@code subject}. */
    STORE,
    /** 1Password reads since the last pause of an hour. */
    QUOTA,
    /** Values compared with the passwords' fingerprints since such a pause: each may be a guess. */
    CAPTURE
  }

  private record Count(long count, long at) {}

  private record Attempts(
      int version, String edition, @JsonAnySetter @JsonAnyGetter Map<String, Count> counts) {}

  // How many are free before the waits begin.
  private static final Map<Kind, Integer> FREE =
      Map.of(Kind.PASSWORD, 3, Kind.STORE, 5, Kind.QUOTA, 30, Kind.CAPTURE, 200);
  // The counts that an hour's pause clears, with their words.
  private static final Map<Kind, String> HOURLY =
      Map.of(Kind.QUOTA, "1Password reads", Kind.CAPTURE, "captures");
  private static final long MINUTE = 60_000;
  private static final int MAX_DOUBLINGS = 8;
  private static final String OF_PROFILE = "_"; // No site's name starts like this.

  static Backoff of(Install install, SiteName site) {
    return new Backoff(install, site.value(), List.of(install.fileOf(site)), "");
  }

  /** For what belongs to no one site, such as the proxy's password. */
  static Backoff of(Install install, ProfileName profile) {
    List<Path> settings = List.of(install.fileOf(profile), install.settings());
    return new Backoff(install, OF_PROFILE + profile, settings, "");
  }

  /** For a store in config.json, where one wrong reference must not hold up the others. */
  Backoff about(SecretRef ref) {
    return new Backoff(install, name, settings, " " + ref);
  }

  /** Forgets the profiles' attempts, and those of one site or of every site. */
  static void reset(Install install, Optional<SiteName> site) throws IOException {
    for (String name : TrustedFiles.jsonNamesIn(install.directory("attempts"))) {
      if (name.startsWith(OF_PROFILE) || site.map(SiteName::value).orElse(name).equals(name)) {
        Files.deleteIfExists(new Backoff(install, name, List.of(), "").file());
      }
    }
  }

  /** Why the next attempt has to wait; empty if it need not. */
  Optional<String> refusal(Kind kind) {
    return refusal(kind, countIn(SafeFiles.orFail("read the attempts", this::read), kind));
  }

  private Optional<String> refusal(Kind kind, Count count) {
    long over = count.count() - FREE.getOrDefault(kind, 0);
    long wait = MINUTE << Math.min(over, MAX_DOUBLINGS);
    long left = wait + count.at() - System.currentTimeMillis();
    String what = HOURLY.getOrDefault(kind, "failed attempts");
    String site = name.startsWith(OF_PROFILE) ? "SITE" : name;
    String words =
        "backing off after too many %s; try again in %d s, or run: sudo secure-browser login %s --reset";
    return Optional.of(words.formatted(what, left / 1000 + 1, site))
        .filter(any -> over >= 0 && left >= 0 && left <= 2 * wait); // More: the clock was set back.
  }

  /** Counts an attempt of each kind, or counts none and fails while one has to wait. */
  void attempt(Kind... kinds) {
    edit(
        attempts -> {
          for (Kind kind : kinds) {
            Count count = countIn(attempts, kind);
            Optional<String> refusal = refusal(kind, count);
            if (refusal.isPresent()) {
              throw new Failure(refusal.get());
            }
            Count next = new Count(count.count() + 1, System.currentTimeMillis());
            attempts.counts().put(kind + subject, next);
          }
        });
  }

  void clear(Kind kind) {
    edit(attempts -> attempts.counts().remove(kind + subject));
  }

  private Count countIn(Attempts attempts, Kind kind) {
    Count count = attempts.counts().getOrDefault(kind + subject, new Count(0, 0));
    boolean paused = Math.abs(System.currentTimeMillis() - count.at()) >= 60 * MINUTE;
    return paused && HOURLY.containsKey(kind) ? new Count(0, 0) : count;
  }

  private Attempts read() throws IOException {
    StringBuilder edition = new StringBuilder();
    for (Path file : settings) {
      edition.append(Files.exists(file) ? Files.getLastModifiedTime(file) : "");
    }
    Attempts attempts = new Attempts(StoredFiles.VERSION, edition.toString(), new TreeMap<>());
    StoredFiles.read(file(), Attempts.class)
        .filter(old -> old.edition().equals(attempts.edition()))
        .ifPresent(old -> attempts.counts().putAll(old.counts()));
    return attempts;
  }

  private void edit(Consumer<Attempts> edit) {
    SafeFiles.locked(
        "count the attempt",
        install.home().resolve("attempts/lock"),
        () -> {
          Attempts attempts = read();
          edit.accept(attempts);
          return StoredFiles.write(file(), attempts);
        });
  }

  private Path file() {
    return install.home().resolve("attempts/" + name + ".json");
  }
}
