package securebrowser.rules;

import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import securebrowser.config.Resources;

/**
 * The words of {@code vocabulary.properties}, which explains each list. A term is one word or
 * several, in lower case and in the singular.
 */
final class Vocabulary {
  private static final Pattern WORD = Pattern.compile("2fa|u2f|[A-Z]+s?(?![a-z])|[A-Z]?[a-z]+");
  private static final int MAX_TERM_WORDS = 4;
  private static final int MIN_GLUED_CHARS = 2;
  private static final int MIN_PREFIXED_CHARS = 8;
  private static final int MAX_GLUED_CHARS = 40;

  private static final Properties FILE = new Properties();
  private static final Map<String, Set<String>> LISTS_OF = new HashMap<>();
  private static final Set<String> WORDS = new HashSet<>();
  private static final Map<String, Pattern> PATTERNS = new HashMap<>();

  static {
    try {
      FILE.load(new StringReader(Resources.text(Vocabulary.class, "vocabulary.properties")));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    for (String key : FILE.stringPropertyNames()) {
      if (key.startsWith("names.")) {
        PATTERNS.put(
            key.substring("names.".length()), Pattern.compile("(?ix)" + FILE.getProperty(key)));
      } else if (!key.endsWith(".says") && !key.equals("kinds")) {
        for (String entry : entries(key)) {
          List<String> term = Stream.of(entry.split(" ", -1)).map(Vocabulary::singular).toList();
          WORDS.addAll(term);
          LISTS_OF.computeIfAbsent(String.join(" ", term), any -> new HashSet<>()).add(key);
        }
      }
    }
  }

  private Vocabulary() {}

  /** The kinds of change, the most significant first. */
  static List<String> kinds() {
    return entries("kinds");
  }

  static String says(String kind) {
    return Objects.requireNonNull(FILE.getProperty(kind + ".says"), kind);
  }

  /** Whether a parameter's whole name is one of those that {@code names.LIST} describes. */
  static boolean matches(String list, String name) {
    return Objects.requireNonNull(PATTERNS.get(list), list).matcher(name).matches();
  }

  static boolean has(String list, String term) {
    return LISTS_OF.getOrDefault(term, Set.of()).contains(list);
  }

  static boolean knows(String term) {
    return LISTS_OF.containsKey(term);
  }

  /** The kind whose list {@code KIND.part} has the term. */
  static Optional<String> kindOf(String part, String term) {
    return LISTS_OF.getOrDefault(term, Set.of()).stream()
        .filter(list -> list.endsWith("." + part))
        .map(list -> list.substring(0, list.lastIndexOf('.')))
        .min(Comparator.naturalOrder());
  }

  /** A route's name, in any usual spelling, as terms. An unknown word is a term too. */
  static List<String> terms(String name) {
    return terms(name, list -> !list.endsWith("field"));
  }

  /** The same for a field's name. */
  static List<String> fieldTerms(String name) {
    return terms(name, list -> list.endsWith("field") || list.equals("content"));
  }

  /** The longest term of the {@code wanted} lists wins. */
  private static List<String> terms(String name, Predicate<String> wanted) {
    List<String> all = new ArrayList<>();
    WORD.matcher(name)
        .results()
        .forEach(word -> all.addAll(unglued(word.group().toLowerCase(Locale.ROOT))));
    List<String> terms = new ArrayList<>();
    for (int from = 0; from < all.size(); ) {
      int to = Math.min(all.size(), from + MAX_TERM_WORDS);
      while (to > from + 1
          && LISTS_OF.getOrDefault(String.join(" ", all.subList(from, to)), Set.of()).stream()
              .noneMatch(wanted)) {
        to--;
      }
      terms.add(String.join(" ", all.subList(from, to)));
      from = to;
    }
    return terms;
  }

  /** The fewest known words that a word such as changepassword is made of, or else that word. */
  private static List<String> unglued(String word) {
    if (WORDS.contains(singular(word)) || word.length() > MAX_GLUED_CHARS) {
      return List.of(singular(word));
    }
    Map<Integer, List<String>> upTo = new HashMap<>(Map.of(0, List.of()));
    for (int end = MIN_GLUED_CHARS; end <= word.length(); end++) {
      for (int start = 0; start <= end - MIN_GLUED_CHARS; start++) {
        List<String> before = upTo.get(start);
        String last = before == null ? "" : singular(word.substring(start, end));
        if (before != null && WORDS.contains(last) && last.length() >= MIN_GLUED_CHARS) {
          List<String> found = Stream.concat(before.stream(), Stream.of(last)).toList();
          upTo.merge(end, found, (one, other) -> one.size() <= other.size() ? one : other);
        }
      }
    }
    return Objects.requireNonNullElseGet(upTo.get(word.length()), () -> withoutPrefix(word));
  }

  /** A long word may follow an application's own prefix, as in wikipassword. */
  private static List<String> withoutPrefix(String word) {
    return IntStream.rangeClosed(MIN_GLUED_CHARS, word.length() - MIN_PREFIXED_CHARS)
        .filter(start -> WORDS.contains(singular(word.substring(start))))
        .mapToObj(start -> List.of(word.substring(0, start), singular(word.substring(start))))
        .findFirst()
        .orElse(List.of(singular(word)));
  }

  // It need not be right, only the same for the lists and for a request.
  private static String singular(String word) {
    if (word.length() > 4 && word.endsWith("ies")) {
      return word.substring(0, word.length() - 3) + "y";
    }
    if (word.endsWith("sses") || word.endsWith("ches") || word.endsWith("xes")) {
      return singular(word.substring(0, word.length() - 2));
    }
    return word.length() > 2 && word.endsWith("s") && !word.endsWith("ss")
        ? word.substring(0, word.length() - 1)
        : word;
  }

  private static List<String> entries(String key) {
    return Stream.of(FILE.getProperty(key).split(",", -1)).map(String::strip).toList();
  }
}
