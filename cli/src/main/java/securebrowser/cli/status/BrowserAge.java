package securebrowser.cli.status;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import securebrowser.common.SafeFiles;
import securebrowser.config.json.Trees;
import securebrowser.console.Programs;

/** How old a browser's build is. Chromium does not say, and a copy of a file has a new time. */
final class BrowserAge {
  static final int MAX_DAYS = 60;

  /** The oldest supported milestone is at most this far behind the newest. */
  private static final int SUPPORTED_MILESTONES = 4;

  /** Milestones have never come faster. */
  private static final long MILESTONE_DAYS = 14;

  /** A file that is older than Chromium has had its time wiped, as Nix does. */
  private static final LocalDate FIRST_RELEASE = LocalDate.of(2008, 9, 2);

  /**
   * A day by which the browser had been built.
   *
   * @param close whether the build was made about then, and not at any time before
   */
  record Evidence(LocalDate day, boolean close) {
    boolean isOld(LocalDate today) {
      return ChronoUnit.DAYS.between(day, today) > MAX_DAYS;
    }
  }

  private BrowserAge() {}

  /** The earliest evidence; empty if none shows whether the build is old. */
  static Optional<Evidence> of(Path browser, String version, Path install, LocalDate today) {
    return SafeFiles.orFail("find the browser's age", () -> gather(browser, version, install))
        .stream()
        .filter(evidence -> evidence.day().isAfter(FIRST_RELEASE))
        .filter(evidence -> evidence.close() || evidence.isOld(today))
        .min(Comparator.comparing(Evidence::day));
  }

  private static List<Evidence> gather(Path browser, String version, Path install)
      throws IOException {
    Path program = browser.toRealPath();
    LocalDate written =
        LocalDate.ofInstant(Files.getLastModifiedTime(program).toInstant(), ZoneOffset.UTC);
    Optional<String> owner =
        Programs.output("dpkg-query", "-S", program.toString())
            .flatMap(out -> out.lines().reduce((diversion, last) -> last))
            .map(line -> line.split(":", 2)[0]);
    if (owner.isPresent()) {
      // Slim images have no changelogs, but dpkg gives a file the time that it has in the package.
      return List.of(new Evidence(released(owner.get()).orElse(written), true));
    }
    List<Evidence> found = new ArrayList<>();
    byVersion(version, install).ifPresent(found::add);
    // An old script may start a new browser.
    if (!isScript(program)) {
      found.add(new Evidence(written, false));
    }
    return found;
  }

  /** The date under the first entry of a package's changelog. */
  private static Optional<LocalDate> released(String name) {
    Path debian = Path.of("/usr/share/doc", name, "changelog.Debian.gz");
    Path file = Files.exists(debian) ? debian : debian.resolveSibling("changelog.gz");
    try (InputStream in = Files.newInputStream(file);
        BufferedReader log =
            new BufferedReader(new InputStreamReader(new GZIPInputStream(in), UTF_8))) {
      return log.lines()
          .filter(line -> line.startsWith(" -- "))
          .findFirst()
          .map(line -> line.substring(line.indexOf('>') + 1).strip())
          .map(date -> LocalDate.parse(date, DateTimeFormatter.RFC_1123_DATE_TIME));
    } catch (IOException | DateTimeException unusable) {
      return Optional.empty();
    }
  }

  /** Playwright names the build that was the newest when Playwright itself was built. */
  private static Optional<Evidence> byVersion(String version, Path install) throws IOException {
    try (ZipFile jar = new ZipFile(install.resolve("lib/driver.jar").toFile())) {
      ZipEntry list = jar.getEntry("driver/package/browsers.json");
      String pinned =
          Trees.parse(new String(jar.getInputStream(list).readAllBytes(), UTF_8))
              .path("browsers")
              .valueStream()
              .filter(browser -> browser.path("name").asText().equals("chromium"))
              .findFirst()
              .orElseThrow()
              .path("browserVersion")
              .asText();
      LocalDate released = list.getTimeLocal().toLocalDate();
      if (version.equals(pinned)) {
        return Optional.of(new Evidence(released, true));
      }
      int retiredSince = milestone(pinned) - SUPPORTED_MILESTONES - 1 - milestone(version);
      return retiredSince < 0
          ? Optional.empty()
          : Optional.of(new Evidence(released.minusDays(retiredSince * MILESTONE_DAYS), false));
    }
  }

  private static int milestone(String version) {
    return Integer.parseInt(version.substring(0, version.indexOf('.')));
  }

  private static boolean isScript(Path program) throws IOException {
    try (InputStream in = Files.newInputStream(program)) {
      return new String(in.readNBytes(2), ISO_8859_1).equals("#!");
    }
  }
}
