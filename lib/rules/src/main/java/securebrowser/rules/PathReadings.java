package securebrowser.rules;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/**
 * The ways in which servers, and the proxies before them, may read one path.
 *
 * @param sent the path as it is sent
 * @param all that, and whatever any sequence of the steps below makes of it
 * @param folded the same without letter case, and each with a final slash too
 */
record PathReadings(String sent, Set<String> all, Set<String> folded) {
  static final int MAX_LENGTH = 32 << 10;
  static final int MAX_COUNT = 256;

  private static final List<UnaryOperator<String>> STEPS =
      List.of(
          Escapes::decode,
          path -> path.replace('\\', '/'),
          replacing(";[^/]*", ""),
          replacing("(?s);.*", ""),
          replacing("(?s)[\\x00?#].*", ""),
          replacing("//+", "/"),
          replacing("(?s)(?<=.)/\\z", ""),
          PathReadings::withoutDotSegments);

  /** Empty for a path that is too long, or can be read in too many ways. */
  static Optional<PathReadings> of(String path) {
    Set<String> all = new LinkedHashSet<>(List.of(path));
    Deque<String> unread = new ArrayDeque<>(all);
    while (!unread.isEmpty()) {
      if (path.length() > MAX_LENGTH || all.size() > MAX_COUNT) {
        return Optional.empty();
      }
      String reading = unread.remove();
      for (UnaryOperator<String> step : STEPS) {
        String next = step.apply(reading);
        if (all.add(next)) {
          unread.add(next);
        }
      }
    }
    Set<String> folded = new HashSet<>();
    all.stream().map(PathReadings::fold).forEach(it -> folded.addAll(List.of(it, it + "/")));
    return Optional.of(new PathReadings(path, all, folded));
  }

  /** By way of upper case, so that the long s and the Kelvin sign meet their plain letters. */
  static String fold(String text) {
    StringBuilder folded = new StringBuilder();
    text.codePoints()
        .forEach(c -> folded.appendCodePoint(Character.toLowerCase(Character.toUpperCase(c))));
    return folded.toString();
  }

  private static UnaryOperator<String> replacing(String regex, String replacement) {
    Pattern pattern = Pattern.compile(regex);
    return path -> pattern.matcher(path).replaceAll(replacement);
  }

  private static String withoutDotSegments(String path) {
    if (!path.contains("/.")) {
      return path;
    }
    Deque<String> kept = new ArrayDeque<>();
    for (String segment : path.split("/", -1)) {
      if (segment.equals("..") && kept.size() > 1) {
        kept.removeLast();
      } else if (!segment.equals(".") && !segment.equals("..")) {
        kept.add(segment);
      }
    }
    return String.join("/", kept) + (path.endsWith("/.") || path.endsWith("/..") ? "/" : "");
  }
}
