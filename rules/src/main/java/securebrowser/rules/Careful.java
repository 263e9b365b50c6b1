package securebrowser.rules;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Judges whether a write changes who can get into an account, or where its data goes. It reads only
 * the request, since the agent chooses the page and the control. The path and each routing value
 * count alone as well as together, so that a parameter which is added hides nothing.
 */
final class Careful {
  private static final int MAX_VALUES = 200;
  private static final int MAX_PAIRED = 12;

  private Careful() {}

  /** The most telling first. */
  static List<AccessChange> changesIn(
      Parameters parameters, List<String> methods, Readings path, Route route) {
    boolean edits = methods.stream().anyMatch(method -> method.matches("PUT|PATCH|DELETE"));
    List<List<Segment>> values =
        route.values().stream()
            .limit(MAX_VALUES)
            .map(value -> Segment.allOf(value.split("\\?", 2)[0], edits))
            .toList();
    List<List<Segment>> paths = pathsIn(path, edits);
    Set<AccessChange> changes = new LinkedHashSet<>();
    for (List<Segment> segments : phrases(paths, values)) {
      changes.addAll(new TellingRoute(new Phrase(segments, methods)).changes());
    }
    boolean refreshes = refreshesTheSession(parameters, methods, path);
    changes.removeIf(change -> refreshes && change.kind().equals("key"));
    // Where the route names the change, its fields are a part of that.
    if (changes.isEmpty()) {
      for (List<Segment> segments : paths) {
        Phrase about = subjectOf(segments, values, methods);
        boolean reads =
            new Phrase(segments, methods).onlyReads()
                && values.stream().flatMap(List::stream).noneMatch(Segment::writes);
        if (!reads && !about.onlyReads()) {
          changes.addAll(new TellingFields(about).changesIn(parameters));
        }
      }
    }
    changes.removeIf(
        change -> refreshes && change.field().isPresent() && change.kind().equals("oauth"));
    if (changes.isEmpty()
        && (route.values().size() > MAX_VALUES || hidesFields(parameters.request))) {
      changes.add(unreadable(parameters.request));
    }
    List<String> kinds = Vocabulary.get().kinds();
    return changes.stream()
        .sorted(Comparator.comparingInt(it -> kinds.indexOf(it.kind())))
        .toList();
  }

  /** Whether a route has a verb that writes, which sets an action apart from a list or a search. */
  static boolean saysToWrite(String path, Route route) {
    return Stream.concat(Stream.of(path), route.values().stream().limit(MAX_VALUES))
        .flatMap(part -> Segment.allOf(part, false).stream())
        .anyMatch(Segment::writes);
  }

  /** Each reading of the path that has no escape left, and its part up to a script's name. */
  private static List<List<Segment>> pathsIn(Readings path, boolean edits) {
    Set<List<Segment>> paths = new LinkedHashSet<>();
    for (String reading : path.all()) {
      if (Escapes.decode(reading).equals(reading)) {
        List<Segment> segments = Segment.allOf(reading, edits);
        paths.add(segments);
        IntStream.range(0, segments.size())
            .filter(i -> segments.get(i).isScript())
            .findFirst()
            .ifPresent(script -> paths.add(segments.subList(0, script + 1)));
      }
    }
    return List.copyOf(paths);
  }

  private static List<List<Segment>> phrases(
      List<List<Segment>> paths, List<List<Segment>> values) {
    List<List<Segment>> phrases = new ArrayList<>(paths);
    values.stream().filter(value -> !isAScreen(value)).forEach(phrases::add);
    List<List<Segment>> known =
        values.stream()
            .filter(it -> !it.stream().allMatch(Segment::isUnknown))
            .limit(MAX_PAIRED)
            .toList();
    for (List<Segment> second : known) {
      paths.stream()
          .filter(first -> !isAScreen(second) || first.stream().anyMatch(Segment::writes))
          .forEach(first -> phrases.add(joined(first, second)));
      // As in module=users&action=delete, or task=settings&action=identity.
      known.stream()
          .filter(
              first ->
                  second.stream().allMatch(Segment::isVerb)
                      || first.stream().allMatch(it -> it.is("settings") || it.is("account")))
          .forEach(first -> phrases.add(joined(first, second)));
    }
    return phrases;
  }

  /** As in view=users, which needs a verb: unlike a POST to /users, it makes nobody. */
  private static boolean isAScreen(List<Segment> value) {
    return value.size() == 1 && value.get(0).is("person");
  }

  /** The path says what is written, unless it leaves that to its parameters. */
  private static Phrase subjectOf(
      List<Segment> path, List<List<Segment>> values, List<String> methods) {
    Phrase own = new Phrase(path, methods);
    if (own.isAboutContent() || own.isAbout("account") || own.isAbout("person")) {
      return own;
    }
    List<Segment> all = new ArrayList<>(path);
    values.stream()
        .filter(value -> !value.stream().allMatch(Segment::isUnknown))
        .forEach(all::addAll);
    return new Phrase(all, methods);
  }

  /** A token that is made for keeps has a name. One of OAuth's grants is a sign-in's own. */
  private static boolean refreshesTheSession(
      Parameters parameters, List<String> methods, Readings path) {
    Vocabulary vocabulary = Vocabulary.get();
    return methods.equals(List.of("POST"))
        && path.all().stream().allMatch(reading -> vocabulary.matches("session-token", reading))
        && (parameters.all().anyMatch(field -> field.name().equals("grant_type"))
            || parameters
                .all()
                .noneMatch(field -> vocabulary.matches("token-label", field.dottedName())));
  }

  /** A form or JSON that cannot be read. A file that is sent as it is has no fields to hide. */
  private static boolean hidesFields(WebRequest request) {
    Body body = request.body();
    boolean file = request.method().equals("PUT") && !body.whole();
    return body.kind() == Body.Kind.UNREADABLE
        && !file
        && Vocabulary.get().matches("field-types", request.header("content-type"));
  }

  // Only a rule that spells out the path's end lifts it.
  private static AccessChange unreadable(WebRequest request) {
    String path = Escapes.decode(request.path()).replaceFirst("/$", "");
    AccessChange.Sign last = new AccessChange.Sign(path.substring(path.lastIndexOf('/') + 1), "");
    return AccessChange.of("unreadable", last);
  }

  private static List<Segment> joined(List<Segment> first, List<Segment> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
