package securebrowser.e2e.rig;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.time.Instant;
import java.util.stream.Stream;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import securebrowser.common.Text;

/** The site's own side of RFC 6238, with a seed of its own. */
public final class Codes {
  /** A site file's keys for {@link Machine#site}; {@link #storeFor} puts the seed there. */
  public static final String KEYS =
      "'secrets': {'username': 'local:NAME.user', 'password': 'local:NAME.password', 'totp': 'local:NAME.seed'}";

  public static final String FIELD = "<input name=code autocomplete=one-time-code>";

  private final byte[] key = Text.randomHex(10).getBytes(UTF_8);

  public String storeFor(Machine machine, String site) {
    String digits = new BigInteger(1, key).toString(32);
    String seed =
        ("0".repeat(32 - digits.length()) + digits)
            .chars()
            .mapToObj(
                digit -> "" + "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567".charAt(Character.digit(digit, 32)))
            .collect(joining());
    machine.secret(site + ".seed", "otpauth://totp/x?secret=" + seed);
    return site;
  }

  public boolean accepts(String code) {
    return Stream.of(0, 30).anyMatch(ago -> at(Instant.now().minusSeconds(ago)).equals(code));
  }

  private String at(Instant time) {
    try {
      Mac mac = Mac.getInstance("HmacSHA1");
      mac.init(new SecretKeySpec(key, "HmacSHA1"));
      byte[] hash = mac.doFinal(ByteBuffer.allocate(8).putLong(time.getEpochSecond() / 30).array());
      return "%06d"
          .formatted((ByteBuffer.wrap(hash).getInt(hash[19] & 15) & Integer.MAX_VALUE) % 1_000_000);
    } catch (GeneralSecurityException e) {
      throw new AssertionError(e);
    }
  }
}
