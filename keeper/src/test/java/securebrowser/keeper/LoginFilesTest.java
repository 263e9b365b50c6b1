package securebrowser.keeper;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import securebrowser.common.Messages;
import securebrowser.common.ProfileName;
import securebrowser.common.Records;
import securebrowser.common.SafeFiles;
import securebrowser.common.SavedLogins;
import securebrowser.common.SignIn;
import securebrowser.common.StoredFiles;

class LoginFilesTest {
  private static final Settings.Site SITE = Fixture.site("a", "");
  private static final Instant NOW = Instant.parse("2026-01-01T00:00:00Z");

  @TempDir Path home;
  private LoginFiles files;

  @BeforeEach
  void open() {
    files = LoginFiles.of(Fixture.install(home), ProfileName.DEFAULT);
  }

  @Test
  void rotationKeepsOnlySavedNames_andASignInDiscardsIt() {
    save("first", NOW);
    Set<String> ids = files.load().ids();
    String stamp = files.stamp();
    files.rotate(ids, Fixture.cookies("a.example sid newer", "a.example planted x"));
    assertThat(values()).containsExactly("newer");
    assertThat(files.stamp()).isNotEqualTo(stamp);
    files.rotate(ids, Fixture.cookies("a.example sid " + "x".repeat(3 << 20)));
    assertThat(values()).as("the overlay is capped").containsExactly("newer");
    save("fresh", NOW.plusSeconds(20));
    files.rotate(ids, Fixture.cookies("a.example sid stale"));
    assertThat(values()).containsExactly("fresh");
  }

  @Test
  void onlyOneBorrowerGetsALogin_untilItIsGivenBack() {
    save("first", NOW);
    String id = signIn().id();
    files.rotate(Set.of(id), Fixture.cookies("a.example sid newer"));
    assertThat(files.flag(id, SignIn.Flag.LENT, true)).isTrue();
    assertThat(files.flag(id, SignIn.Flag.LENT, true)).isFalse();
    assertThat(files.flag("an ended one", SignIn.Flag.LENT, false)).isFalse();
    assertThat(files.flag(id, SignIn.Flag.LENT, false)).isTrue();
    assertThat(files.flag(id, SignIn.Flag.LENT, true)).isTrue();
    assertThat(values()).containsExactly("newer");
  }

  @Test
  void strayEntryIsNoProfile() throws IOException {
    Files.createDirectories(home.resolve(".browser-profiles/work"));
    Files.createDirectories(home.resolve(".browser-profiles/work~"));

    assertThat(LoginFiles.profiles(Fixture.install(home))).containsExactly(new ProfileName("work"));
  }

  @Test
  void seriesOutlastsASignIn_butNotALogout() {
    save("first", NOW);
    String series = signIn().series();
    save("second", NOW);
    save("third", NOW);
    assertThat(signIn().series()).isEqualTo(series).isNotEqualTo(signIn().id());
    files.forget(SITE.name());
    save("fourth", NOW);
    assertThat(signIn().series()).isNotEqualTo(series);
  }

  @Test
  void saveThatDiesBetweenItsTwoFilesReadsAsTheOldLogins() throws IOException {
    Path notes = home.resolve(".browser-profile/sessions.json");
    Path state = home.resolve(".browser-profile/storage-state.json");
    save("old", NOW);
    Set<String> oldIds = files.load().ids();
    JsonNode oldNotes = Records.readSettings(Files.readString(notes)).get("current");
    byte[] oldState = Files.readAllBytes(state);
    save("new", NOW.plusSeconds(1));
    StoredFiles.write(
        notes,
        ((ObjectNode) Records.readSettings(Files.readString(notes))).set("previous", oldNotes));
    assertThat(files.load().ids()).as("with the new state in place").isNotEqualTo(oldIds);
    Files.write(state, oldState);
    assertThat(values()).containsExactly("old");
    assertThat(files.load().ids()).isEqualTo(oldIds);
  }

  @Test
  void stateThatNoSignInOwnsIsNeverUsed_andTheNextChangeErasesIt() throws IOException {
    Path state = home.resolve(".browser-profile/storage-state.json");
    save("canary", NOW);
    assertThat(values()).containsExactly("canary");
    Files.delete(home.resolve(".browser-profile/sessions.json"));
    assertThat(values()).isEmpty();
    assertThat(state).content().contains("canary");
    files.eraseWithdrawn();
    assertThat(state).content().doesNotContain("canary");
  }

  @Test
  void logoutOfDamagedFilesHolds_onceTheyAreRestored() throws IOException {
    Path notes = home.resolve(".browser-profile/sessions.json");
    save("canary", NOW);
    byte[] whole = Files.readAllBytes(notes);
    Files.writeString(notes, "{");
    assertThat(new Logout(Fixture.install(home), SITE.name()).run())
        .contains("not yet erased", "damaged");
    Files.write(notes, whole);
    assertThat(values()).isEmpty();
    save("fresh", NOW);
    assertThat(values()).containsExactly("fresh");
  }

  @Test
  void saveThatIsUnderWayCannotUndoALogout() {
    save("first", NOW);
    Consumer<SavedLogins> logoutComesNow =
        saved ->
            SafeFiles.orFail(
                "log out",
                () -> {
                  files.withdraw(SITE.name());
                  return saved;
                });
    files
        .onlyIf(logoutComesNow)
        .save(SITE, List.of(SITE), Optional.empty(), Fixture.login("a.example sid late"), NOW);
    assertThat(values()).isEmpty();
  }

  @Test
  void newerFormatIsRefused_notOverwritten() throws IOException {
    Path notes = Files.createDirectory(home.resolve(".browser-profile")).resolve("sessions.json");
    Files.writeString(notes, "{\"version\": 2}");
    assertThatThrownBy(() -> files.edit(SITE.name(), SignIn::readableByScript))
        .hasMessageContaining("newer");
    assertThat(notes).hasContent("{\"version\": 2}");
  }

  @Test
  void signInCannotReplaceAnotherSitesOwnCookie() {
    Settings.Site other = Fixture.site("b", "");
    save("mine", NOW);
    files.save(
        other,
        List.of(SITE, other),
        Optional.empty(),
        Fixture.login("a.example sid planted", "b.example sid theirs"),
        NOW.plusSeconds(1));
    assertThat(values()).containsExactly("mine", "theirs");
    Settings.Site sharing = Fixture.site("c", "'login_origins': ['https://a.example']");
    files.save(
        sharing,
        List.of(SITE, sharing),
        Optional.empty(),
        Fixture.login("a.example sid shared"),
        NOW.plusSeconds(2));
    assertThat(values()).containsExactly("shared", "theirs");
  }

  @Test
  void laterSignInOwnsASharedName_thoughTheClockWasSetBack() {
    Settings.Site sharing = Fixture.site("c", "'login_origins': ['https://a.example']");
    save("mine", NOW);
    files.save(
        sharing,
        List.of(SITE, sharing),
        Optional.empty(),
        Fixture.login("a.example sid later"),
        NOW.minusSeconds(3600));
    assertThat(signIn().signedInAt()).isBefore(NOW.minusSeconds(3600));
    files.forget(sharing.name());
    assertThat(values()).isEmpty();
  }

  @Test
  void blankLoginsHoldNoValue() {
    files.save(
        SITE,
        List.of(),
        Optional.empty(),
        new Messages.ProvedLogin(
            Fixture.cookies("a.example sid canary"),
            Fixture.cookies("sso.example id canary"),
            false,
            Set.of(),
            false,
            Optional.empty()),
        NOW);
    assertThat(new String(Records.bytes(files.load()), UTF_8)).contains("canary");
    assertThat(new String(Records.bytes(files.load().blank()), UTF_8))
        .contains("a.example")
        .doesNotContain("canary");
  }

  private void save(String value, Instant when) {
    files.save(
        SITE, List.of(SITE), Optional.empty(), Fixture.login("a.example sid " + value), when);
  }

  private SignIn signIn() {
    return files.load().signIn(SITE.name()).orElseThrow();
  }

  private List<String> values() {
    return files.load().state().items().stream().map(item -> item.value().asText()).toList();
  }
}
