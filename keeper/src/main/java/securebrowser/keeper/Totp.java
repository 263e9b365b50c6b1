package securebrowser.keeper;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.time.Instant;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import securebrowser.common.Failure;
import securebrowser.common.Secret;

/** Time-based one-time codes (RFC 6238) from a Base32 seed or an {@code otpauth://} URI. */
final class Totp {
  private static final String BASE32 = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567";
  private static final long MARGIN_MILLIS = 4000;
  private static final int MAX_STEPS_AHEAD = 2;

  private final SecretKeySpec key;
  private final int digits;
  private final long periodMillis;

  Totp(Secret seed) {
    String text = seed.reveal().strip();
    Map<String, String> settings = new HashMap<>();
    try {
      if (text.toLowerCase(Locale.ROOT).startsWith("otpauth://totp")) {
        for (String pair : text.substring(text.indexOf('?') + 1).split("&", -1)) {
          String[] sides = (pair + "=").split("=", -1);
          settings.put(
              sides[0].toLowerCase(Locale.ROOT), sides[1].replaceAll("%20|%3[dD]|\\+", ""));
        }
      }
      String algorithm = settings.getOrDefault("algorithm", "SHA1").toUpperCase(Locale.ROOT);
      key = new SecretKeySpec(base32(settings.getOrDefault("secret", text)), "Hmac" + algorithm);
      digits = Integer.parseInt(settings.getOrDefault("digits", "6"));
      periodMillis = 1000L * Integer.parseInt(settings.getOrDefault("period", "30"));
      if (!algorithm.matches("SHA(1|256|512)") || digits < 6 || digits > 9 || periodMillis < 1000) {
        throw unusable();
      }
    } catch (IllegalArgumentException e) {
      throw unusable();
    }
  }

  /** The first moment from now on whose code will last, and is not that of {@code last}. */
  Instant next(Instant now, Optional<Instant> last) {
    long step = (now.toEpochMilli() + Math.min(MARGIN_MILLIS, periodMillis / 2)) / periodMillis;
    long fresh = last.map(time -> time.toEpochMilli() / periodMillis + 1).orElse(step);
    // Neither a queue of logins nor a clock that was set back makes the wait long.
    long start = Math.min(Math.max(step, fresh), step + MAX_STEPS_AHEAD) * periodMillis;
    return Instant.ofEpochMilli(Math.max(start, now.toEpochMilli()));
  }

  /** A name for the seed, which several sites may share. */
  String id() {
    return UUID.nameUUIDFromBytes(key.getEncoded()).toString();
  }

  Secret codeAt(Instant now) {
    try {
      Mac mac = Mac.getInstance(key.getAlgorithm());
      mac.init(key);
      byte[] hash =
          mac.doFinal(ByteBuffer.allocate(8).putLong(now.toEpochMilli() / periodMillis).array());
      int number = ByteBuffer.wrap(hash).getInt(hash[hash.length - 1] & 0xf) & Integer.MAX_VALUE;
      String padded = "0".repeat(digits) + number;
      return new Secret(padded.substring(padded.length() - digits));
    } catch (GeneralSecurityException e) {
      throw unusable();
    }
  }

  private static byte[] base32(String text) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    int buffer = 0;
    int bits = 0;
    for (int c : text.toUpperCase(Locale.ROOT).replaceAll("[\\s=-]", "").chars().toArray()) {
      if (BASE32.indexOf(c) < 0) {
        throw unusable();
      }
      buffer = buffer << 5 | BASE32.indexOf(c);
      bits += 5;
      if (bits >= 8) {
        bits -= 8;
        bytes.write(buffer >> bits);
      }
    }
    return bytes.toByteArray();
  }

  private static Failure unusable() {
    return new Failure(
        "secrets.totp holds no usable seed; store a Base32 seed or an otpauth://totp URI");
  }
}
