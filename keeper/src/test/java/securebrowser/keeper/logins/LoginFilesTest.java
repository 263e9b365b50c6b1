package securebrowser.keeper.logins;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import securebrowser.common.SiteName;
import securebrowser.common.json.StoredFiles;
import securebrowser.common.state.BrowserState;
import securebrowser.common.state.SavedLogins;
import securebrowser.common.state.StateItem;
import securebrowser.keeper.Audit;

class LoginFilesTest {
  private static final SiteName SITE = new SiteName("a");
  private static final Instant NOW = Instant.parse("2026-01-01T00:00:00Z");

  @TempDir Path directory;

  @Test
  void olderCopyNeverOverwritesANewer_andASignInDiscardsBoth() {
    LoginFiles sessions = new LoginFiles(directory);
    sessions.save(SITE, cookie("sid", "first"), BrowserState.EMPTY, false, NOW);
    SavedLogins seed = sessions.load();
    sessions.rotate(seed, cookie("sid", "newer").with(cookie("planted", "x")), NOW.plusSeconds(9));
    sessions.rotate(seed, cookie("sid", "older"), NOW.plusSeconds(5));
    assertThat(values(sessions)).containsExactly("newer");
    sessions.rotate(seed, cookie("sid", "x".repeat(3 << 20)), NOW.plusSeconds(10));
    assertThat(values(sessions)).as("the overlay is capped").containsExactly("newer");
    sessions.save(SITE, cookie("sid", "fresh"), BrowserState.EMPTY, false, NOW.plusSeconds(20));
    sessions.rotate(seed, cookie("sid", "of the old sign-in"), NOW.plusSeconds(30));
    assertThat(values(sessions)).containsExactly("fresh");
  }

  @Test
  void saveThatDiesBetweenItsTwoFilesReadsAsTheOldSessions() throws IOException {
    LoginFiles sessions = new LoginFiles(directory);
    Path notes = directory.resolve("sessions.json");
    Path state = directory.resolve("storage-state.json");
    sessions.save(SITE, cookie("sid", "old"), BrowserState.EMPTY, true, NOW);
    Json oldNotes = StoredFiles.read(notes).get("current");
    byte[] oldState = Files.readAllBytes(state);
    sessions.save(SITE, cookie("sid", "new"), BrowserState.EMPTY, false, NOW.plusSeconds(1));
    StoredFiles.write(notes, StoredFiles.read(notes).put("previous", oldNotes));
    Files.write(state, oldState);
    assertThat(values(sessions)).containsExactly("old");
    assertThat(sessions.load().signIn(SITE).orElseThrow().scriptReadable()).isTrue();
  }

  @Test
  void newerFormatIsRefused_notOverwritten() throws IOException {
    Files.writeString(directory.resolve("sessions.json"), "{\"version\": 2}");
    assertThatThrownBy(() -> new LoginFiles(directory).forget(SITE)).hasMessageContaining("newer");
    assertThat(directory.resolve("sessions.json")).hasContent("{\"version\": 2}");
  }

  @Test
  void auditTrailRotates_andHoldsOneLineAnEvent() throws IOException {
    Audit audit = new Audit(directory, Clock.systemUTC(), Json.object());
    Files.writeString(directory.resolve("audit.log"), "x".repeat(8 << 20) + "\n");
    audit.record("call", Json.object().put("tool", "a\n{\"event\":\"forged\"}"));
    assertThat(Files.readAllLines(directory.resolve("audit.log"))).hasSize(1);
    assertThat(audit.tail(9))
        .map(line -> line.get("event").asString())
        .containsExactly("damaged line", "call");
  }

  private static List<String> values(LoginFiles sessions) {
    return sessions.load().state().items().stream().map(item -> item.value().asString()).toList();
  }

  private static BrowserState cookie(String name, String value) {
    return BrowserState.of(
        List.of(
            new StateItem(
                StateItem.Kind.COOKIE,
                "a.example",
                Json.object()
                    .put("name", name)
                    .put("value", value)
                    .put("domain", "a.example")
                    .put("path", "/")
                    .put("expires", -1))));
  }
}
