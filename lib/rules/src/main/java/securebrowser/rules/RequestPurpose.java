package securebrowser.rules;

import java.util.List;
import java.util.Optional;
import java.util.SortedSet;
import java.util.stream.Stream;
import securebrowser.config.Rule;

/** What a request is for, before any rule is applied: whether it writes, and what it changes. */
final class RequestPurpose {
  private RequestPurpose() {}

  /** {@code signedIn} is false where no account of ours is at stake. */
  static Verdict of(Parameters parameters, Optional<PathReadings> path, boolean signedIn) {
    WebRequest request = parameters.request;
    SortedSet<String> overrides = Overrides.in(parameters);
    List<String> methods =
        Stream.concat(Stream.of(request.method()), overrides.stream()).distinct().toList();
    boolean gets = overrides.isEmpty() && request.hasReadingMethod();
    boolean queries =
        overrides.isEmpty() && path.filter(new GraphQl(parameters)::onlyReads).isPresent();
    if (queries || (gets && !(signedIn && mayAct(parameters)))) {
      return Verdict.plain(request.method());
    }
    Route route = Route.of(parameters);
    Optional<RoutePhrases> phrases =
        path.filter(any -> signedIn && !request.method().equals(Rule.WEBSOCKET))
            .map(readings -> new RoutePhrases(readings, route, methods));
    boolean refreshes =
        phrases.isPresent()
            && Careful.refreshesTheSession(parameters, methods, path.orElseThrow(), route);
    List<AccessChange> changes =
        phrases.map(all -> Careful.changesIn(parameters, all, refreshes)).orElse(List.of());
    boolean write =
        !gets
            || (!changes.isEmpty() && phrases.filter(RoutePhrases::sayToWrite).isPresent())
            || !parameters.mutations().roots().isEmpty()
            || (hasToken(parameters, "anti-forgery")
                && (request.deliberate()
                    || changes.stream().anyMatch(it -> it.field().isPresent())));
    return write
        ? new Verdict(Rule.Effect.ALLOW, Optional.empty(), methods, true, route, changes)
        : Verdict.plain(request.method());
  }

  private static boolean mayAct(Parameters parameters) {
    return !parameters.request.query().isEmpty()
        && (hasToken(parameters, "anti-forgery")
            || hasToken(parameters, "perhaps-anti-forgery")
            || !parameters.mutations().roots().isEmpty());
  }

  // The nonce of a single sign-on guards no change.
  private static boolean hasToken(Parameters parameters, String list) {
    boolean signOn = parameters.all().anyMatch(field -> field.name().equals("response_type"));
    return parameters
        .all()
        .filter(field -> !field.value().isEmpty() && !(signOn && field.name().equals("nonce")))
        .anyMatch(field -> Vocabulary.matches(list, Escapes.decode(field.name())));
  }
}
