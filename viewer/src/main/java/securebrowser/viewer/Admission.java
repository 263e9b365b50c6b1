package securebrowser.viewer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import securebrowser.common.Text;

/**
 * Admits the one viewer whose code the person types. Knowing the link gives a code, and no more.
 */
final class Admission {
  private static final String ALPHABET = "ABCDEFGHJKMNPQRSTUVWXYZ23456789";
  private static final int CODE_LENGTH = 6;
  private static final int MAX_VISITORS = 200;

  private final Map<String, String> tokensByCode = new HashMap<>();
  private final Map<String, String> marksByToken = new HashMap<>();
  private final SecureRandom random = new SecureRandom();
  private final CompletableFuture<String> admitted = new CompletableFuture<>();

  /** A code to show, the token that it would admit, and that token's mark. */
  record Visitor(String code, String token, String mark) {}

  /** Empty once it is too late. */
  synchronized Optional<Visitor> greet() {
    if (admitted.isDone() || tokensByCode.size() >= MAX_VISITORS) {
      return Optional.empty();
    }
    String code;
    do {
      code =
          random
              .ints(CODE_LENGTH, 0, ALPHABET.length())
              .mapToObj(i -> ALPHABET.substring(i, i + 1))
              .collect(joining());
    } while (tokensByCode.containsKey(code));
    String token = Text.randomHex(32);
    tokensByCode.put(code, token);
    marksByToken.put(token, Text.randomHex(16));
    return Optional.of(
        new Visitor(code.substring(0, 3) + "-" + code.substring(3), token, markOf(token)));
  }

  synchronized boolean admit(String typed) {
    String token = tokensByCode.get(typed.toUpperCase(Locale.ROOT).replaceAll("[\\s-]", ""));
    return token != null && admitted.complete(token);
  }

  /**
   * Signs each answer, so that a page can tell this server from one that has taken over its port.
   */
  synchronized String markOf(String token) {
    return marksByToken.getOrDefault(token, "");
  }

  boolean isSettled() {
    return admitted.isDone();
  }

  boolean admits(String token) {
    return admitted.isDone()
        && MessageDigest.isEqual(admitted.join().getBytes(UTF_8), token.getBytes(UTF_8));
  }
}
