package securebrowser.rules;

import java.util.ArrayList;
import java.util.List;
import java.util.StringTokenizer;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A segment of a path, or a routing value, as terms. An id, or a name that a user chose, has none.
 */
record Segment(String text, List<String> terms) {
  private static final Pattern ID = Pattern.compile("\\d++(\\.\\w+)?|[A-Z]++-\\d+|(\\D*+\\d){3}.*");
  private static final Pattern SCRIPT =
      Pattern.compile("(?i).*\\.(php|cgi|aspx?|jspa?|pl|action|do)");

  /** The segments of a path, or the one of a value. What users named is taken out. */
  static List<Segment> allOf(String path, boolean edits) {
    List<Segment> segments = new ArrayList<>();
    for (StringTokenizer parts = new StringTokenizer(path, "/"); parts.hasMoreTokens(); ) {
      segments.add(of(parts.nextToken()));
    }
    new ChosenNames(segments, edits).takeOut();
    return segments;
  }

  /** A server ignores what follows a script's name, unless the script looks at it. */
  boolean isScript() {
    return SCRIPT.matcher(text).matches();
  }

  boolean isName() {
    return terms.isEmpty();
  }

  Segment asName() {
    return new Segment(text, List.of());
  }

  boolean has(String list) {
    return terms.stream().anyMatch(term -> Vocabulary.has(list, term));
  }

  /** Whether it is that list's term, and nothing else. */
  boolean is(String list) {
    return terms.size() == 1 && has(list);
  }

  boolean writes() {
    return Stream.of("create", "change", "enable", "delete").anyMatch(this::has);
  }

  boolean isUnknown() {
    return terms.stream().noneMatch(Vocabulary::knows);
  }

  boolean isKnown() {
    return terms.stream().allMatch(Vocabulary::knows);
  }

  boolean isPlural() {
    return text.matches(".*s(\\.\\w+)?");
  }

  /** Whether it only says what to do with the thing before it. */
  boolean isVerb() {
    return !isName() && terms.stream().allMatch(Segment::isVerbOrFiller);
  }

  private static boolean isVerbOrFiller(String term) {
    return Phrase.isVerb(term) || Vocabulary.has("filler", term) || Vocabulary.has("close", term);
  }

  private static Segment of(String text) {
    return new Segment(text, ID.matcher(text).matches() ? List.of() : Vocabulary.terms(text));
  }
}
