package securebrowser.viewer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.security.GeneralSecurityException;
import java.util.Locale;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.junit.jupiter.api.Test;

class AdmissionTest {
  private final Admission admission = new Admission();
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
  void provesItselfUnderEachVisitorsOwnMark() throws GeneralSecurityException {
    Mac mac = Mac.getInstance("HmacSHA256");
    mac.init(new SecretKeySpec(person.mark().getBytes(UTF_8), "HmacSHA256"));
    byte[] expected = mac.doFinal("nonce".getBytes(UTF_8));
    assertThat(admission.prove(person.code() + " nonce").orElseThrow()).isEqualTo(expected);
    assertThat(admission.prove(other.code() + " nonce").orElseThrow()).isNotEqualTo(expected);
    assertThat(new Admission().prove(person.code() + " nonce")).isEmpty();
  }
}
