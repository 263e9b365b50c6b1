package securebrowser.rules;

import java.util.List;
import java.util.Locale;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import securebrowser.config.Rule;

/** The ways in which a request asks a server to take it for another method. */
final class Overrides {
  // PHP reads a dot or a space in a name as an underscore, and CGI a dash.
  private static final Pattern NAME =
      Pattern.compile(
          "(?is)([\\s._\\[]+(http_?)?method|\\$httpmethod|x[-_.](http[-_.])?method([-_.]override)?)([\\[\\]\\x00].*)?");
  private static final List<String> IN_DOUBT = List.of("POST", "PUT", "PATCH", "DELETE");

  private Overrides() {}

  /** Every method that an override names. One that names no method might stand for any. */
  static SortedSet<String> in(Parameters parameters) {
    SortedSet<String> methods = new TreeSet<>();
    Stream.of(parameters.headers(), parameters.splitQuery.stream(), inBody(parameters))
        .flatMap(fields -> fields)
        .filter(field -> NAME.matcher(Escapes.decode(field.name())).matches())
        .map(field -> field.value().strip().toUpperCase(Locale.ROOT))
        .filter(named -> !named.isEmpty())
        .forEach(named -> methods.addAll(Rule.METHODS.contains(named) ? List.of(named) : IN_DOUBT));
    return methods;
  }

  /** Those that a body which cannot be read might name. */
  static List<String> hiddenIn(WebRequest request) {
    return request.method().equals("POST") && request.body().kind() == Body.Kind.UNREADABLE
        ? IN_DOUBT
        : List.of();
  }

  /** Of JSON, only the members at the top count, and one that is no text names no method. */
  private static Stream<Parameter> inBody(Parameters parameters) {
    Stream<Parameter> members =
        parameters
            .request
            .body()
            .json()
            .propertyStream()
            .map(
                it ->
                    new Parameter(
                        it.getKey(), it.getValue().isTextual() ? it.getValue().asText() : "?"));
    return parameters.request.method().equals("POST")
        ? Stream.concat(parameters.splitForm.stream(), members)
        : Stream.empty();
  }
}
