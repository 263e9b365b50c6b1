package securebrowser.keeper;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import securebrowser.common.Failure;
import securebrowser.common.Records;
import securebrowser.common.SafeFiles;
import securebrowser.common.SiteName;
import securebrowser.common.Text;

/** What a failed login leaves for the one who looks into it. */
record EvidenceFiles(Install install, SiteName site) {
  private static final int MAX_TRACE = 200;

  /** Saves a picture unread, and returns the words that say where. */
  String picture(String base64, boolean mayShowASecret) throws InterruptedException {
    try {
      byte[] png = Base64.getDecoder().decode(base64);
      // A person with sudo may be no caller, and then has no directory in the exchange.
      Path grant = install.root().resolve("callers.d/" + install.caller());
      if (mayShowASecret || !(Files.exists(grant) || install.caller().equals("root"))) {
        SafeFiles.replace(privatePicture(), png, SafeFiles.PRIVATE);
        return " (screenshot, for root: " + privatePicture() + ")";
      }
      String delivered =
          Child.askGate(install, png, "deliver", install.caller(), "login-" + site + ".png");
      return " (screenshot: " + delivered + ")";
    } catch (IOException | IllegalArgumentException | Failure e) {
      return "";
    }
  }

  /** Keeps a failure's line until a login succeeds. A wait would only hide its cause. */
  void note(Outcome outcome) throws IOException {
    Path file = install.stored("failures", site);
    if (outcome.status() == 0 || !Files.exists(install.fileOf(site))) {
      Files.deleteIfExists(file);
    } else if (!outcome.detail().startsWith("backing off")) {
      String line = Instant.now() + " " + outcome.word() + ": " + outcome.detail();
      SafeFiles.replace(file, Records.bytes(line), SafeFiles.PRIVATE);
    }
  }

  Path privatePicture() {
    return install.home().resolve("login-" + site + ".png");
  }

  /** Keeps our latest fault by its types and code positions: a message could quote a secret. */
  void log(List<String> trace) throws IOException {
    String lines =
        trace.stream().limit(MAX_TRACE).map(line -> Text.oneLine(line, 300)).collect(joining("\n"));
    if (!lines.isEmpty()) {
      byte[] entry = (Instant.now() + " " + site + "\n" + lines + "\n").getBytes(UTF_8);
      SafeFiles.replace(install.home().resolve("login-errors.log"), entry, SafeFiles.PRIVATE);
    }
  }
}
