package securebrowser.keeper;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import securebrowser.common.Messages;
import securebrowser.common.ProfileName;
import securebrowser.common.Secret;
import securebrowser.common.SiteName;

/** What the keeper gives a sign-in and takes from it, by account. */
class AccountsTest {
  private static final String SAVE =
      "save {'state': {'cookies': [{'domain': 'a.example', 'name': '%s', 'value': '%s'}]}, 'helperState': {}}";

  private Install install;

  @BeforeEach
  void store(@TempDir Path home) throws IOException {
    install = Fixture.install(home);
    for (String name : List.of("ann", "bob", "password", "pin")) {
      new SecretFiles(install).set("local:" + name, new Secret(name + "-canary"));
    }
  }

  @Test
  void passkeyIsEnrolledOnlyByAPerson_andLentOnlyForItsAccount_withACounterThatGrows()
      throws Exception {
    assertThat(talk("ann", false, "begin {}", "enrol {'key': 'planted'}"))
        .last()
        .asString()
        .contains("out of turn");
    talk("ann", true, "begin {}", "username {}", "enrol {'key': 'private'}");
    String first = talk("ann", false, "begin {}", "passkeys {}").get(1);
    assertThat(first).contains("private", "\"count\":100").doesNotContain("planted");
    assertThat(talk("ann", false, "begin {}", "passkeys {}", "passkeys {}").subList(1, 3))
        .satisfiesExactly(
            again -> assertThat(again).contains("\"count\":200"),
            twice -> assertThat(twice).contains("out of turn"));
    assertThat(talk("bob", false, "begin {}", "passkeys {}").get(1)).isEqualTo("ok []");
  }

  @Test
  void gateIsNeverGivenAPasskey() throws Exception {
    talk(
        "ann",
        true,
        "begin {}",
        "username {}",
        "enrol {'key': 'private'}",
        SAVE.formatted("sid", "session"));
    Conversation gate =
        new GateService(install, ProfileName.DEFAULT, new Audit(install.home(), Map.of()))
            .conversation();
    assertThat(String.join("\n", Fixture.talk(gate, "load {}", "passkeys {}")))
        .contains("asking passkeys out of turn")
        .doesNotContain("private");
    assertThat(talk("ann", false, "begin {}", "passkeys {}").get(1)).contains("private");
  }

  @Test
  void stepsSecretIsOnlyThatOfTheSitesOwnStep_andCountsAsAnAttempt() throws Exception {
    for (int run = 0; run < 3; run++) {
      assertThat(
              talk("ann", false, "begin {}", "step-secret 0", "step-secret 1", "step-secret -1")
                  .subList(1, 4))
          .map(reply -> reply.contains("pin-canary"))
          .containsExactly(false, true, false);
    }
    assertThat(talk("ann", false, "begin {}", "step-secret 1").get(1)).contains("backing off");
  }

  @Test
  void onlyAnUnprovedPasswordIsCounted() throws Exception {
    String stop = "stop {'needsHuman': true, 'detail': 'terms', 'passwordProved': %s}";
    for (boolean proved : List.of(true, true, true, true, false, false, false)) {
      assertThat(talk("ann", false, "begin {}", "password {}", stop.formatted(proved)).get(1))
          .contains("password-canary");
    }
    talk("ann", false, "begin {}", stop.formatted(true));
    assertThat(talk("ann", false, "begin {}", "password {}").get(1)).contains("backing off");
  }

  @Test
  void loginMadeByHandHasNoAccountName() throws Exception {
    LoginFiles files = LoginFiles.of(install, ProfileName.DEFAULT);
    talk("ann", true, "begin {}", "username {}", SAVE.formatted("sid", "one"));
    assertThat(files.load().signIn(new SiteName("a")).orElseThrow().account())
        .contains("ann-canary");
    talk(
        "ann",
        true,
        "begin {}",
        "username {}",
        SAVE.formatted("sid", "two").replace("'helperState'", "'byHand': true, 'helperState'"));
    assertThat(files.load().signIn(new SiteName("a")).orElseThrow().account()).isEmpty();
  }

  @Test
  void codeWithNoPasswordBeforeItIsCounted() throws Exception {
    Settings.Site site = Fixture.site("a", "'secrets': 'human'");
    List<String> replies = new ArrayList<>();
    for (int run = 0; run < 4; run++) {
      Conversation talk =
          new SignInService(install, site, Messages.Mode.unattended(60, false))
              .conversation(new Audit(install.home(), Map.of()));
      replies.add(Fixture.talk(talk, "begin {}", "code {}").get(1));
    }
    assertThat(replies)
        .map(reply -> reply.contains("backing off"))
        .containsExactly(false, false, false, true);
  }

  @Test
  void loginIsNotSavedUnderASiteFileThatHasChangedSince() throws Exception {
    Conversation talk =
        new SignInService(install, Fixture.site("a", ""), Messages.Mode.unattended(0, false))
            .conversation(new Audit(install.home(), Map.of()));
    Path file = install.fileOf(new SiteName("a"));
    Files.createDirectories(file.getParent());
    Files.writeString(file, "{}");
    assertThat(Fixture.talk(talk, "begin {}", SAVE.formatted("sid", "late")).get(1))
        .contains("the site file changed");
    assertThat(LoginFiles.of(install, ProfileName.DEFAULT).load().state().isEmpty()).isTrue();
  }

  @Test
  void passkeyEnrolledByHandIsNotPutUnderTheStoredName() throws Exception {
    talk("ann", true, "begin {}", "username {}", "enrol {'key': 'private', 'byHand': true}");
    assertThat(talk("ann", false, "begin {}", "passkeys {}").get(1))
        .contains("private")
        .doesNotContain("ann");
  }

  private List<String> talk(String user, boolean attended, String... lines)
      throws IOException, InterruptedException {
    Settings.Site site =
        Fixture.site(
            "a",
            "'secrets': {'username': 'local:"
                + user
                + "', 'password': 'local:password'}, 'steps': [{'click': 'a'}, {'fill': 'b', 'secret': 'local:pin'}]");
    Messages.Mode mode =
        new Messages.Mode(
            0,
            false,
            Messages.Errand.SIGN_IN,
            false,
            Optional.of(new Messages.Display(":0", "")).filter(any -> attended),
            Optional.empty());
    return Fixture.talk(
        new SignInService(install, site, mode).conversation(new Audit(install.home(), Map.of())),
        lines);
  }
}
