package securebrowser.rules;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import securebrowser.trees.Trees;

/**
 * The parameters that choose what a request does, where its path does not.
 *
 * @param shown those that hold no content, and so may stand in the log and in a rule
 * @param values all that may say what it does
 */
public record Route(List<Field> shown, List<String> values) {
  static final Route NONE = new Route(List.of(), List.of());

  private static final int MAX_DEPTH = 2;
  static final int MAX_SHOWN = 8;
  private static final int MAX_CHARS = 2000;
  private static final Pattern WORD = Pattern.compile("[\\w./:@-]{1,100}");
  private static final Pattern NAME = Pattern.compile("[\\w.-]{1,40}");
  private static final Pattern CALL = Pattern.compile("[A-Za-z]+[./][A-Za-z./]+");
  private static final Pattern BATCHED = Pattern.compile("(?m)^(?:POST|PUT|PATCH|DELETE) (\\S+)");

  /** The same for two requests only if they are routed alike. */
  public String key() {
    return Trees.text(Trees.strings(shown).addAll(Trees.strings(values)));
  }

  static Route of(Parameters parameters) {
    Vocabulary vocabulary = Vocabulary.get();
    Set<Field> shown = new LinkedHashSet<>();
    Set<String> values = new LinkedHashSet<>();
    Mutations mutations = parameters.mutations();
    mutations.roots().forEach(root -> shown.add(new Field(CompiledCondition.MUTATION, root)));
    values.addAll(mutations.calls());
    values.addAll(batchedIn(parameters));
    for (Field field : parameters.all().toList()) {
      List<String> steps = field.steps();
      String leaf = field.leaf();
      if (steps.size() <= MAX_DEPTH && vocabulary.matches("routing", leaf)) {
        shown.add(new Field(field.dottedName(), field.value()));
        values.add(field.value());
      } else if (mayRoute(field, steps, leaf, mutations.inDoubt())) {
        values.add(field.value());
      } else if (steps.size() == 2 && vocabulary.matches("routing", steps.get(0))) {
        values.add(leaf); // A button, as in do[save].
      }
    }
    values.addAll(outsideTheFields(parameters));
    return new Route(
        shown.stream()
            .filter(it -> NAME.matcher(it.name()).matches() && WORD.matcher(it.value()).matches())
            .limit(MAX_SHOWN)
            .toList(),
        values.stream()
            .map(value -> value.substring(0, Math.min(value.length(), MAX_CHARS)))
            .filter(value -> !value.isBlank())
            .toList());
  }

  /** What routes in one application and is content in another, so that free text must not count. */
  private static boolean mayRoute(
      Field field, List<String> steps, String leaf, boolean storedQuery) {
    Vocabulary vocabulary = Vocabulary.get();
    if (!WORD.matcher(field.value()).matches() || field.value().startsWith("/")) {
      return false;
    }
    return (steps.size() <= MAX_DEPTH && vocabulary.matches("perhaps-routing", leaf))
        || (storedQuery && vocabulary.matches("stored-query", leaf))
        || (leaf.equals("methodCalls") && CALL.matcher(field.value()).matches());
  }

  private static List<String> outsideTheFields(Parameters parameters) {
    WebRequest request = parameters.request;
    List<String> values = new ArrayList<>();
    // A query's bare word, as in ?acl or ?/users/5.
    Field.in(request.query())
        .filter(field -> field.value().isEmpty() && !request.query().contains(field.name() + "="))
        .forEach(field -> values.add(field.name()));
    Stream.concat(
            request.headers().entrySet().stream().map(it -> new Field(it.getKey(), it.getValue())),
            parameters.cookies())
        .filter(field -> Vocabulary.get().matches("routing", field.name()))
        .forEach(field -> values.add(field.value()));
    return values;
  }

  /** The addresses of the writes in a batch. */
  private static List<String> batchedIn(Parameters parameters) {
    WebRequest request = parameters.request;
    if (request.header("content-type").startsWith("multipart/mixed")) {
      return BATCHED.matcher(request.body().text()).results().map(line -> line.group(1)).toList();
    }
    return request
        .body()
        .json()
        .valueStream()
        .flatMap(JsonNode::valueStream)
        .filter(call -> call.path("method").asText().matches("(?i)POST|PUT|PATCH|DELETE"))
        .flatMap(JsonNode::propertyStream)
        .filter(member -> Vocabulary.get().matches("batched", member.getKey()))
        .map(member -> member.getValue().asText())
        .toList();
  }
}
