package securebrowser.gate.browser;

import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import securebrowser.gate.browser.FakeProfile.Session;

/** The world of a test of logins: one profile, its two sites, and two sessions. */
abstract class TwoSessions {
  FakeProfile profile;
  FakeKeeper keeper;
  FakeSite app;
  FakeSite spa;
  Session a;
  Session b;

  @BeforeEach
  void begin(@TempDir Path home) {
    profile = new FakeProfile(home);
    keeper = profile.keeper;
    app = profile.app;
    spa = profile.spa;
    a = profile.session();
    b = profile.session();
  }

  @AfterEach
  void end() {
    profile.close();
  }

  FakeSite site(String name) {
    return name.equals("app") ? app : spa;
  }
}
