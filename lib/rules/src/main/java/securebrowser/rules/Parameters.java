package securebrowser.rules;

import graphql.language.Document;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A request's parameters, in each way that a server may read them. Each reading is made once. */
final class Parameters {
  private static final Pattern XML_RPC = Pattern.compile("<methodName>([^<]{1,200})<");

  private static final Pattern ODD_TO_PHP = Pattern.compile("[ .\\x00]|\\[(?![^\\[\\]]{0,200}])");

  final WebRequest request;

  /** The pairs of the query, split at semicolons too. */
  final List<Parameter> splitQuery;

  /** The fields of a form, split at semicolons too unless it is multipart. */
  final List<Parameter> splitForm;

  private final List<Parameter> query;
  private final Map<String, Optional<Document>> documents = new HashMap<>();
  private final Map<String, Optional<PathReadings>> readings = new HashMap<>();
  private @Nullable List<Parameter> plain;
  private @Nullable List<Parameter> disguised;
  private @Nullable Mutations mutations;

  Parameters(WebRequest request) {
    this.request = request;
    Body body = request.body();
    query = Parameter.in(request.query()).toList();
    splitQuery = split(request.query(), query);
    splitForm = split(body.kind() == Body.Kind.FORM ? body.text() : "", body.parts());
  }

  /** Those of the query, and of the body as its content type says. */
  List<Parameter> plain() {
    if (plain == null) {
      plain = Stream.concat(query.stream(), request.body().fields()).toList();
    }
    return plain;
  }

  /**
   * Those that only some servers see, which change a name, split at a semicolon or ignore the
   * body's type.
   */
  List<Parameter> disguised() {
    if (disguised == null) {
      Body body = request.body();
      boolean json = body.kind() == Body.Kind.JSON;
      disguised =
          Stream.of(
                  asPhpReadsThem(json ? query.stream() : plain().stream()),
                  splitQuery.equals(query) ? Stream.<Parameter>empty() : splitQuery.stream(),
                  splitForm.equals(body.parts()) ? Stream.<Parameter>empty() : splitForm.stream(),
                  Body.parsed(json ? "" : body.text()).stream()
                      .flatMap(it -> Parameter.leaves("", it)),
                  XML_RPC
                      .matcher(body.kind() == Body.Kind.OTHER ? body.text() : "")
                      .results()
                      .map(name -> new Parameter("methodName", name.group(1))))
              .flatMap(fields -> fields)
              .toList();
    }
    return disguised;
  }

  /** The plain and the disguised ones. */
  Stream<Parameter> all() {
    return Stream.concat(plain().stream(), disguised().stream());
  }

  Stream<Parameter> headers() {
    return request.headers().entrySet().stream()
        .map(it -> new Parameter(it.getKey(), it.getValue()));
  }

  /** Some frameworks take a cookie for a parameter that the request lacks. */
  Stream<Parameter> cookies() {
    return Parameter.onAnyServer(request.header("cookie").replace("; ", ";"));
  }

  /** Whether the body may hold any parameter at all, unknown to us. */
  boolean areInDoubt() {
    Body body = request.body();
    return body.kind() == Body.Kind.UNREADABLE || (body.kind() == Body.Kind.OTHER && !body.whole());
  }

  Mutations mutations() {
    if (mutations == null) {
      mutations = Mutations.in(this);
    }
    return mutations;
  }

  /** One of the request's GraphQL documents, as {@link GraphQl#parse} reads it. */
  Optional<Document> document(String text) {
    return documents.computeIfAbsent(text, GraphQl::parse);
  }

  /** The ways to read a value as a path. They are kept, since each rule would ask again. */
  Optional<PathReadings> readingsOf(String value) {
    return readings.computeIfAbsent(value, PathReadings::of);
  }

  /** PHP cuts a name at a NUL, trims its start, and has _ for a space, a dot or a lone bracket. */
  private static Stream<Parameter> asPhpReadsThem(Stream<Parameter> fields) {
    return fields
        .filter(field -> ODD_TO_PHP.matcher(field.name()).find())
        .map(field -> new Parameter(phpName(field.name()), field.value()));
  }

  private static String phpName(String name) {
    return ODD_TO_PHP.matcher(name.split("\0", 2)[0].stripLeading()).replaceAll("_");
  }

  private static List<Parameter> split(String encoded, List<Parameter> unsplit) {
    return encoded.contains(";") ? Parameter.onAnyServer(encoded).toList() : unsplit;
  }
}
