package securebrowser.rules;

import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The ways in which a server may read a request's route. The path and each routing value count
 * alone as well as together, so that a parameter which is added hides nothing.
 */
final class RoutePhrases {
  private static final int MAX_VALUES = 100;
  private static final int MAX_SEGMENTS = 100;
  private static final Pattern ODD = Pattern.compile("[^\\w./-]");
  private static final Pattern OWNED = Pattern.compile("/([^/]+)/[^/]+(/settings(/.*)?)");

  private final List<String> methods;
  private final Set<List<Segment>> paths = new LinkedHashSet<>();
  private final Set<List<Segment>> values = new LinkedHashSet<>();
  // The values that are paths themselves, and take the place of the request's own.
  private final Set<List<Segment>> routes = new LinkedHashSet<>();
  private boolean whole;

  RoutePhrases(PathReadings path, Route route, List<String> methods) {
    this.methods = methods;
    whole = route.values().size() <= MAX_VALUES && !route.inDoubt();
    path.all().stream()
        .filter(reading -> Escapes.decode(reading).equals(reading))
        .forEach(this::addPath);
    route.values().stream().limit(MAX_VALUES).forEach(value -> addValue(value.split("\\?", 2)[0]));
  }

  /** False if a part of the route was too long or too odd to read. */
  boolean areWhole() {
    return whole;
  }

  /** Whether there is a verb that writes, which sets an action apart from a list or a search. */
  boolean sayToWrite() {
    return writes(paths) || writes(values);
  }

  boolean haveADispatcher() {
    return paths.stream().anyMatch(RoutePhrases::isADispatcher);
  }

  /** The phrases that may name a change by themselves. */
  Stream<Phrase> all() {
    Set<List<Segment>> all = new LinkedHashSet<>(paths);
    for (List<Segment> second : values) {
      if (!isAScreen(second)) {
        all.add(second);
      }
      if (isKnown(second)) {
        paths.stream()
            .filter(first -> !isAScreen(second) || writes(List.of(first)))
            .forEach(first -> all.add(joined(first, second)));
        values.stream()
            .filter(first -> goesBefore(first, second))
            .forEach(first -> all.add(joined(first, second)));
      }
    }
    return all.stream().map(this::phrase);
  }

  /** The phrases that may say what the fields are written to. */
  Stream<Phrase> subjects() {
    Set<List<Segment>> subjects = new LinkedHashSet<>(routes);

    List<List<Segment>> nouns =
        values.stream().filter(it -> phrase(it).subject().isPresent()).toList();
    List<Segment> verb =
        values.stream()
            .filter(it -> writes(List.of(it)) && !nouns.contains(it))
            .findFirst()
            .orElse(List.of());
    for (List<Segment> path : paths) {
      Phrase own = phrase(path);
      if (own.isAboutContent() || (own.onlyReads() && !writes(values))) {
        subjects.add(path);
        continue;
      }
      nouns.forEach(noun -> subjects.add(joined(path, noun)));
      if (nouns.isEmpty() || !isADispatcher(path)) {
        subjects.add(joined(path, verb));
      }
    }
    return subjects.stream().map(this::phrase).filter(it -> !it.onlyReads());
  }

  /** Some servers ignore a route's case, and any ignores what follows a script's name. */
  private void addPath(String reading) {
    for (String spelling : List.of(reading, reading.toLowerCase(Locale.ROOT))) {
      List<Segment> segments = segmentsOf(spelling);
      paths.add(segments);
      IntStream.range(0, segments.size())
          .filter(i -> segments.get(i).isScript())
          .findFirst()
          .ifPresent(script -> paths.add(segments.subList(0, script + 1)));
    }
    // As in /owner/repository/settings, where the owner's name may be any word.
    Matcher owned = OWNED.matcher(reading);
    if (owned.matches() && !segmentsOf(owned.group(1)).get(0).has("filler")) {
      paths.add(segmentsOf("/0/0" + owned.group(2)));
    }
  }

  /** Some servers drop a value's odd characters. */
  private void addValue(String value) {
    for (String spelling :
        List.of(value, ODD.matcher(value).replaceAll("").toLowerCase(Locale.ROOT))) {
      List<Segment> segments = segmentsOf(spelling);
      values.add(segments);
      if (spelling.startsWith("/")) {
        routes.add(segments);
      }
    }
  }

  private List<Segment> segmentsOf(String text) {
    List<Segment> segments = Segment.allOf(text, Phrase.edit(methods));
    whole &= segments.size() <= MAX_SEGMENTS;
    return segments.subList(0, Math.min(segments.size(), MAX_SEGMENTS));
  }

  private Phrase phrase(List<Segment> segments) {
    return new Phrase(segments, methods);
  }

  /** As in module=users&action=delete, or task=settings&action=identity. */
  private static boolean goesBefore(List<Segment> first, List<Segment> second) {
    return isKnown(first)
        && (second.stream().allMatch(Segment::isVerb)
            || first.stream().allMatch(it -> it.is("settings") || it.is("account")));
  }

  /**
   * As in view=users, which counts only with a verb: unlike a POST to /users, it creates no user.
   */
  private static boolean isAScreen(List<Segment> value) {
    return value.size() == 1 && value.get(0).is("person");
  }

  private static boolean isADispatcher(List<Segment> path) {
    return path.isEmpty() || path.get(path.size() - 1).has("dispatcher");
  }

  private static boolean isKnown(List<Segment> value) {
    return !value.stream().allMatch(Segment::isUnknown);
  }

  private static boolean writes(Collection<List<Segment>> some) {
    return some.stream().flatMap(List::stream).anyMatch(Segment::writes);
  }

  private static List<Segment> joined(List<Segment> first, List<Segment> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
