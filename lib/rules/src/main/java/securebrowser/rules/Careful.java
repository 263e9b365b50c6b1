package securebrowser.rules;

import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Judges whether a write changes who can get into an account, or where its data goes. It reads only
 * the request, since the agent chooses the page and the control.
 */
final class Careful {
  private Careful() {}

  /** The most significant first. */
  static List<AccessChange> changesIn(
      Parameters parameters, RoutePhrases phrases, boolean refreshes) {
    Set<AccessChange> changes = new LinkedHashSet<>();
    phrases.all().forEach(phrase -> changes.addAll(new AccessRoutes(phrase).changes()));
    changes.removeIf(change -> refreshes && change.kind().equals("key"));
    // Where the route names the change, its fields are a part of that.
    if (changes.isEmpty()) {
      AccessFields fields = new AccessFields(parameters);
      phrases.subjects().forEach(about -> changes.addAll(fields.changesTo(about)));
      changes.removeIf(change -> refreshes && change.kind().equals("oauth"));
    }
    if (!phrases.areWhole() || (changes.isEmpty() && hidesFields(parameters.request))) {
      changes.add(unreadable(parameters.request, phrases));
    }
    List<String> kinds = Vocabulary.kinds();
    return changes.stream()
        .sorted(Comparator.comparingInt(it -> kinds.indexOf(it.kind())))
        .toList();
  }

  /**
   * Whether a request for a token only renews the session: it is an OAuth grant, or gives the token
   * no name, as a lasting one would have.
   */
  static boolean refreshesTheSession(
      Parameters parameters, List<String> methods, PathReadings path, Route route) {
    return methods.equals(List.of("POST"))
        && route.values().isEmpty()
        && path.all().stream().allMatch(reading -> Vocabulary.matches("session-token", reading))
        && (parameters.all().anyMatch(field -> field.name().equals("grant_type"))
            || parameters
                .all()
                .noneMatch(field -> Vocabulary.matches("token-label", field.dottedName())));
  }

  /** A form or JSON that cannot be read. A file that a page puts as it is has no fields to hide. */
  private static boolean hidesFields(WebRequest request) {
    Body body = request.body();
    boolean file = request.method().equals("PUT") && !body.whole() && !request.deliberate();
    return body.kind() == Body.Kind.UNREADABLE
        && !file
        && Vocabulary.matches("field-types", request.header("content-type"));
  }

  /** A rule that names the path's last segment allows it, unless that path serves many actions. */
  private static AccessChange unreadable(WebRequest request, RoutePhrases phrases) {
    String path = Escapes.decode(request.path()).replaceFirst("/$", "");
    String end = path.substring(path.lastIndexOf('/') + 1);
    boolean liftable = phrases.areWhole() && !phrases.haveADispatcher();
    return AccessChange.of(
        "unreadable", liftable ? new AccessChange.Sign(end, "") : AccessChange.Sign.UNMATCHABLE);
  }
}
