package securebrowser.keeper;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import securebrowser.common.Failure;
import securebrowser.common.Secret;

class TotpTest {
  private static final String TWENTY = "GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ";

  /** RFC 6238, appendix B. */
  @ParameterizedTest
  @CsvSource({
    "59, 94287082, 46119246, 90693936",
    "1111111109, 07081804, 68084774, 25091201",
    "1111111111, 14050471, 67062674, 99943326",
    "1234567890, 89005924, 91819424, 93441116",
    "2000000000, 69279037, 90698825, 38618901",
    "20000000000, 65353130, 77737706, 47863826"
  })
  void vectors(long time, String sha1, String sha256, String sha512) {
    assertThat(code("otpauth://totp/a?digits=8&secret=" + TWENTY, time)).isEqualTo(sha1);
    assertThat(
            code(
                "otpauth://totp/a?digits=8&algorithm=SHA256&secret="
                    + TWENTY
                    + "GEZDGNBVGY3TQOJQGEZA%3D",
                time))
        .isEqualTo(sha256);
    assertThat(
            code(
                "otpauth://totp/a?digits=8&algorithm=sha512&secret=" + TWENTY.repeat(3) + "GEZDGNA",
                time))
        .isEqualTo(sha512);
    assertThat(code("gezd gnbv gy3t qojq gezd gnbv gy3t qojq\n", time))
        .isEqualTo(sha1.substring(2));
  }

  @Test
  void waitsOutAPeriodsLastSeconds_andNeverGivesACodeTwice() {
    Totp totp = new Totp(new Secret(TWENTY));
    Instant early = Instant.ofEpochSecond(35);
    assertThat(totp.next(early, Optional.empty())).isEqualTo(early);
    assertThat(totp.next(Instant.ofEpochSecond(58), Optional.empty()))
        .isEqualTo(Instant.ofEpochSecond(60));
    assertThat(totp.next(early.plusSeconds(1), Optional.of(early)))
        .isEqualTo(Instant.ofEpochSecond(60));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "not-base32-189",
        "otpauth://hotp/a?secret=" + TWENTY,
        "otpauth://totp/a?period=x&secret=" + TWENTY
      })
  void unusableSeedIsNotQuoted(String seed) {
    assertThatThrownBy(() -> code(seed, 0))
        .isInstanceOf(Failure.class)
        .hasMessageNotContaining(seed);
  }

  private static String code(String seed, long time) {
    return new Totp(new Secret(seed)).codeAt(Instant.ofEpochSecond(time)).reveal();
  }
}
