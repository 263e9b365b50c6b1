package securebrowser.keeper;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import securebrowser.common.Messages;
import securebrowser.common.ProfileName;
import securebrowser.common.Request;
import securebrowser.common.Secret;

/** The real table and stores, against lines that no sound child would send. */
class ConversationTest {
  private static final Settings.Site SITE =
      Fixture.site("a", "'secrets': {'password': 'local:own', 'totp': 'local:seed'}");
  private static final String SEED = "GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ";

  private Install install;
  private Audit audit;

  @BeforeEach
  void store(@TempDir Path home) throws IOException {
    install = Fixture.install(home);
    audit = new Audit(home, Map.of());
    new SecretFiles(install).set("local:own", new Secret("canary"));
    new SecretFiles(install).set("local:seed", new Secret(SEED));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
      password {}                                 | asking password out of turn
      begin {}; begin {}                          | asking begin out of turn
      begin {}; load {}                           | asking load out of turn
      begin {}; hand-off-line {}                  | asking hand-off-line out of turn
      begin {}; seed {}                           | an unlisted request
      begin {}; ; password {}                     | an unlisted request
      begin {}; password {'site': 'b'}            | a malformed request to password
      begin {}; password                          | a malformed request to password
      begin {}; password {} {}                    | a malformed request to password
      begin {}; save {'state': {'cookies': [{}]}} | a malformed request to save
      begin {}; password {PADDING}                | an oversized request
      """)
  void signInIsEndedFor(String lines, String reason) throws Exception {
    List<String> replies =
        signIn((lines + "; password {}").replace("PADDING", " ".repeat(5000)).split("; ", -1));
    assertThat(replies).last().asString().contains("ended its child for " + reason);
    assertThat(replies).noneMatch(reply -> reply.contains("canary") || reply.contains(SEED));
    assertThat(Fixture.recorded(audit, 1, "reason")).containsExactly(reason);
  }

  @Test
  void passwordIsGivenOnceARun_andNotPastTheBackOff() throws Exception {
    for (int run = 0; run < 3; run++) {
      assertThat(signIn("begin {}", "password {}", "password {}").subList(1, 3))
          .containsExactly(
              "ok \"canary\"",
              "the keeper ended its child for asking password out of turn; please report this");
    }
    assertThat(signIn("begin {}", "password {}", "password {}"))
        .hasSize(3)
        .allMatch(reply -> reply.contains("backing off") && !reply.contains("canary"));
    assertThat(signIn("begin {}", "confirm {'state': {}, 'helperState': {}}", "password {}").get(2))
        .as("a claim with no session clears nothing")
        .contains("backing off");
    assertThat(signIn("begin {}", "save {'state': {}, 'helperState': {}}").get(1)).startsWith("ok");
    assertThat(signIn("begin {}", "password {}").get(1))
        .as("nor does a claim of a new one")
        .contains("backing off");
  }

  @Test
  void signInThatUsedThePasswordClearsTheCount() throws Exception {
    for (int run = 0; run < 4; run++) {
      assertThat(signIn("begin {}", "password {}", "save {'state': {}, 'helperState': {}}").get(1))
          .isEqualTo("ok \"canary\"");
    }
  }

  @Test
  void refusedAttemptCountsAsNoOtherKind() {
    Backoff backoff = Backoff.of(install, SITE.name());
    for (int i = 0; i < 3; i++) {
      backoff.attempt(Backoff.Kind.PASSWORD);
    }
    for (int i = 0; i < 5; i++) {
      assertThatThrownBy(() -> backoff.attempt(Backoff.Kind.STORE, Backoff.Kind.PASSWORD))
          .hasMessageContaining("backing off");
    }
    assertThat(backoff.refusal(Backoff.Kind.STORE)).isEmpty();
  }

  @Test
  void passwordShortEnoughToGuessGetsNoFingerprint() throws IOException {
    Fingerprints fingerprints = new Fingerprints(install);
    fingerprints.keep(SITE.name(), new Secret("12345678901"));
    assertThat(install.stored("fingerprints", SITE.name())).doesNotExist();
    fingerprints.keep(SITE.name(), new Secret("123456789012"));
    assertThat(install.stored("fingerprints", SITE.name()))
        .content()
        .doesNotContain("123456789012");
  }

  @Test
  void logoutFindsALoginInAProfileThatTheSiteFileNoLongerNames() throws IOException {
    LoginFiles files = LoginFiles.of(install, new ProfileName("work"));
    files.save(
        SITE, List.of(), Optional.empty(), Fixture.login("a.example sid mine"), Instant.EPOCH);
    assertThat(new Logout(install, SITE.name()).run()).isEqualTo("session forgotten");
    assertThat(files.load().state().items()).isEmpty();
    assertThat(new Logout(install, SITE.name()).run()).isEqualTo("there was no session");
  }

  @Test
  void signInGetsNoValueThatAnotherSiteSavedUnderAClaimedName() throws Exception {
    LoginFiles files = LoginFiles.of(install, ProfileName.DEFAULT);
    files.save(
        SITE,
        List.of(),
        Optional.empty(),
        Fixture.login("a.example sid mine", "b.example sid claimed"),
        Instant.EPOCH);
    assertThat(signIn("begin {}").get(0)).contains("mine", "claimed");
    files.save(
        Fixture.site("b", ""),
        List.of(),
        Optional.empty(),
        Fixture.login("b.example sid theirs"),
        Instant.now());
    assertThat(signIn("begin {}").get(0)).contains("mine").doesNotContain("theirs");
  }

  @Test
  void gateCannotForgeTheKeepersEvents_orAskForASecret() throws Exception {
    List<String> replies =
        Fixture.talk(
            new GateService(install, ProfileName.DEFAULT, audit).conversation(),
            "record {'session': 1, 'event': 'login result'}",
            "record {'session': 1, 'event': 'login'}",
            "record {'session': 1, 'event': 'call', 'facts': {'caller': 'root'}}",
            "record {'session': 1, 'event': 'call', 'facts': {'tool': 'x'}}",
            "gate-proxy {}",
            "login {'number': 1, 'site': 'absent', 'renewal': false}",
            "password {}");
    assertThat(replies)
        .map(reply -> reply.split(" ", -1)[0])
        .containsExactly("failed", "failed", "failed", "ok", "failed", "failed", "the");
    assertThat(Fixture.recorded(audit, 9, "event")).containsExactly("call", "child ended");
  }

  @Test
  void gatesTaggedRequestDoesNotWaitForAnEarlierOne() throws Exception {
    CountDownLatch second = new CountDownLatch(1);
    Conversation talk = new Conversation(Request.Turn.GATE, audit);
    talk.on(Request.GATE_PROXY, none -> second.await(30, SECONDS) ? "after" : "held it up");
    talk.on(Request.STAMP, none -> "first");
    Pipe pipe = Pipe.open();
    byte[] requests = "gate-proxy#1 {}\nstamp#2 {}\n".getBytes(UTF_8);
    talk.serve(new ByteArrayInputStream(requests), Channels.newOutputStream(pipe.sink()));
    BufferedReader lines = new BufferedReader(Channels.newReader(pipe.source(), UTF_8));
    assertThat(lines.readLine()).isEqualTo("ok#2 \"first\"");
    second.countDown();
    assertThat(lines.readLine()).isEqualTo("ok#1 \"after\"");
  }

  @Test
  void comparisonsWithThePasswordsAreRationed() throws IOException {
    Backoff backoff = Backoff.of(install, ProfileName.DEFAULT);
    Files.writeString(
        install.directory("attempts").resolve("_default.json"),
        "{\"version\": 1, \"edition\": \"\", \"CAPTURE\": {\"count\": 199, \"at\": "
            + System.currentTimeMillis()
            + "}}");
    assertThat(backoff.refusal(Backoff.Kind.CAPTURE)).isEmpty();
    assertThat(new Fingerprints(install).match(ProfileName.DEFAULT, new Secret("guess"))).isFalse();
    assertThatThrownBy(
            () -> new Fingerprints(install).match(ProfileName.DEFAULT, new Secret("guess")))
        .hasMessageContaining("too many captures");
  }

  private List<String> signIn(String... lines) throws IOException, InterruptedException {
    return Fixture.talk(
        new SignInService(install, SITE, Messages.Mode.unattended(0, false)).conversation(audit),
        lines);
  }
}
