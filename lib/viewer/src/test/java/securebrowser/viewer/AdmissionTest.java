package securebrowser.viewer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.security.GeneralSecurityException;
import java.time.Duration;
import java.util.Locale;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.junit.jupiter.api.Test;

class AdmissionTest {
  private Duration now = Duration.ZERO;
  private final Admission admission = new Admission(() -> now.toNanos());
  private final Admission.Visitor person = admission.greet().orElseThrow();
  private final Admission.Visitor other = admission.greet().orElseThrow();

  @Test
  void admitsOnlyTheVisitorWhoseCodeIsTyped() {
    assertThat(admission.admits(person.token())).isFalse();
    assertThat(admission.admit(" " + person.code().toLowerCase(Locale.ROOT))).isTrue();
    assertThat(admission.admit(other.code())).isFalse();
    assertThat(admission.admits(person.token())).isTrue();
    assertThat(admission.admits(other.token())).isFalse();
    assertThat(admission.greet()).isEmpty();
  }

  @Test
  void admitsAnotherOnceTheViewerHasGone_howeverLate_andOnlyByItsCode() {
    admission.admit(person.code());
    now = Duration.ofHours(1);
    assertThat(admission.needsCode()).as("the terminal is left alone").isFalse();
    Admission.Visitor again = admission.greet().orElseThrow();
    assertThat(admission.needsCode()).isTrue();
    assertThat(admission.admits(again.token())).isFalse();
    assertThat(admission.admit(again.code())).isTrue();
    assertThat(admission.admits(again.token())).isTrue();
    assertThat(admission.admits(person.token())).isFalse();
  }

  @Test
  void visitorCannotClaimTheTerminalWhileTheViewerIsThere() {
    admission.admit(person.code());
    now = Duration.ofMinutes(1);
    admission.hear(person.token());
    admission.hear(other.token());
    assertThat(admission.needsCode()).isFalse();
  }

  @Test
  void firstCodeMustComeInTime() {
    now = Admission.LINK_LIFE;
    assertThat(admission.admit(person.code())).isFalse();
  }

  @Test
  void provesItselfUnderEachVisitorsOwnMark() throws GeneralSecurityException {
    Mac mac = Mac.getInstance("HmacSHA256");
    mac.init(new SecretKeySpec(person.mark().getBytes(UTF_8), "HmacSHA256"));
    byte[] expected = mac.doFinal("nonce".getBytes(UTF_8));
    assertThat(admission.prove(person.code() + " nonce").orElseThrow()).isEqualTo(expected);
    assertThat(admission.prove(other.code() + " nonce").orElseThrow()).isNotEqualTo(expected);
    assertThat(new Admission(System::nanoTime).prove(person.code() + " nonce")).isEmpty();
  }
}
