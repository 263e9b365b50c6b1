package securebrowser.rules;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import securebrowser.config.json.Trees;

/**
 * The parameters that choose what a request does, where its path does not.
 *
 * @param shown those that hold no content, and so may stand in the log and in a rule
 * @param values all that may say what it does
 * @param inDoubt whether one of them is too long, or may hold tags that a server strips
 */
public record Route(List<Parameter> shown, List<String> values, boolean inDoubt) {
  static final Route NONE = new Route(List.of(), List.of(), false);

  /** Stands for a value that may be content, or for the parameters beyond the limit. */
  static final String UNSHOWN = "[other]";

  private static final int MAX_DEPTH = 2;
  static final int MAX_SHOWN = 8;
  private static final int MAX_CHARS = 2000;
  private static final Pattern WORD = Pattern.compile("[\\w./:@-]{1,100}");
  private static final Pattern PLAIN =
      Pattern.compile("/[\\w./:-]{0,99}|(?!.*\\d{5})[\\w./:-]{0,100}");
  private static final Pattern NAME = Pattern.compile("[\\w.-]{1,40}");
  private static final Pattern CALL = Pattern.compile("[A-Za-z]+[./][A-Za-z./]+");
  private static final Pattern BATCHED = Pattern.compile("(?m)^(?:POST|PUT|PATCH|DELETE) (\\S+)");

  /** The same for two requests only if they are routed alike. */
  public String key() {
    return Trees.text(Trees.strings(shown).addAll(Trees.strings(values)));
  }

  static Route of(Parameters parameters) {
    Set<Parameter> shown = new LinkedHashSet<>();
    Set<String> values = new LinkedHashSet<>();
    Mutations mutations = parameters.mutations();
    mutations.roots().forEach(root -> shown.add(new Parameter(CompiledCondition.MUTATION, root)));
    values.addAll(mutations.calls());
    values.addAll(batchedIn(parameters));
    for (Parameter field : parameters.all().toList()) {
      List<String> steps = field.steps();
      String leaf = field.leaf();
      if (steps.size() <= MAX_DEPTH && routes(leaf, field.value())) {
        shown.add(new Parameter(field.dottedName(), field.value()));
        values.add(field.value());
      } else if (mayRoute(field, steps, leaf, mutations.inDoubt())) {
        values.add(field.value());
      } else if (steps.size() == 2 && Vocabulary.matches("routing", steps.get(0))) {
        values.add(leaf); // A button, as in do[save].
      }
    }
    values.addAll(outsideTheFields(parameters));
    return new Route(
        withoutContent(shown),
        values.stream()
            .map(value -> value.substring(0, Math.min(value.length(), MAX_CHARS)))
            .filter(value -> !value.isBlank())
            .toList(),
        values.stream().anyMatch(value -> value.length() > MAX_CHARS || value.contains("<")));
  }

  /** Whether a rule can spell all of it. */
  boolean isAllShown() {
    return shown.stream().noneMatch(field -> field.value().equals(UNSHOWN));
  }

  private static boolean routes(String name, String value) {
    return Vocabulary.matches("routing", name)
        || (Vocabulary.matches("routing-by-verb", name)
            && WORD.matcher(value).matches()
            && Vocabulary.terms(value).stream().anyMatch(Phrase::isVerb));
  }

  private static List<Parameter> withoutContent(Set<Parameter> routing) {
    List<Parameter> shown =
        routing.stream()
            .filter(it -> !it.value().isEmpty())
            .map(it -> NAME.matcher(it.name()).matches() ? it : new Parameter(it.leaf(), UNSHOWN))
            .map(it -> PLAIN.matcher(it.value()).matches() ? it : new Parameter(it.name(), UNSHOWN))
            .distinct()
            .toList();
    return shown.size() <= MAX_SHOWN
        ? shown
        : Stream.concat(
                shown.stream().limit(MAX_SHOWN - 1), Stream.of(new Parameter("more", UNSHOWN)))
            .toList();
  }

  /** A name that routes in one application and holds content in another. Only a word counts. */
  private static boolean mayRoute(
      Parameter field, List<String> steps, String leaf, boolean storedQuery) {
    if (!WORD.matcher(field.value()).matches() || field.value().startsWith("/")) {
      return false;
    }
    return (steps.size() <= MAX_DEPTH && Vocabulary.matches("perhaps-routing", leaf))
        || (storedQuery && Vocabulary.matches("stored-query", leaf))
        || (leaf.equals("methodCalls") && CALL.matcher(field.value()).matches());
  }

  private static List<String> outsideTheFields(Parameters parameters) {
    WebRequest request = parameters.request;
    List<String> values = new ArrayList<>();
    // A query's bare word, as in ?acl or ?/users/5.
    Stream.of(request.query().split("&", -1))
        .filter(pair -> !pair.contains("="))
        .forEach(word -> values.add(Escapes.decode(word)));
    Stream.concat(parameters.headers(), parameters.cookies())
        .filter(field -> Vocabulary.matches("routing", field.name()))
        .forEach(field -> values.add(field.value()));
    return values;
  }

  /** The addresses of the writes in a batch. */
  private static List<String> batchedIn(Parameters parameters) {
    WebRequest request = parameters.request;
    if (request.header("content-type").startsWith("multipart/mixed")) {
      return BATCHED.matcher(request.body().text()).results().map(line -> line.group(1)).toList();
    }
    JsonNode json = request.body().json();
    // In a list of requests, a POST is the usual method.
    Stream<JsonNode> unnamed =
        json.path("requests").valueStream().filter(call -> !call.has("method"));
    return Stream.concat(
            unnamed,
            json.valueStream()
                .flatMap(JsonNode::valueStream)
                .filter(call -> call.path("method").asText().matches("(?i)POST|PUT|PATCH|DELETE")))
        .flatMap(JsonNode::propertyStream)
        .filter(member -> Vocabulary.matches("batched", member.getKey()))
        .map(member -> member.getValue().asText())
        .toList();
  }
}
