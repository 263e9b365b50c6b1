package securebrowser.pages;

import static org.assertj.core.api.Assertions.assertThat;
import static securebrowser.pages.Recordings.SITE;

import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import securebrowser.signin.Cases;

/** What starts a renewal, and what forbids one. */
class ExpiryTest {
  @TestFactory
  Stream<DynamicTest> signInPages() {
    return Cases.of(
        ExpiryTest.class,
        "expiries.txt",
        row -> String.valueOf(new Expiry(SITE).isSignIn(Recordings.read(row.get(0), row.get(1)))));
  }

  @ParameterizedTest
  @CsvSource({
    "/logout, true",
    "/users/sign_out, true",
    "/Account/LogOff/, true",
    "/admin/logout.php?token=1, true",
    "/j_spring_security_logout, true",
    "/wp-login.php?action=logout&_wpnonce=1, true",
    "/index.php?logout=1, true",
    "/, false",
    "/login?next=/logout, false",
    "/ann/logout-tool, false",
    "/ann/logout/issues/3, false",
    "/t/12-cannot-log-out, false",
    "/search?q=logout+fails, false"
  })
  void aTitleInAnAddressIsNoSignOut(String address, boolean signsOut) {
    assertThat(Expiry.signsOut(SITE.origin() + address)).isEqualTo(signsOut);
  }
}
