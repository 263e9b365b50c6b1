package securebrowser.rules;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toList;

import graphql.language.ArrayValue;
import graphql.language.AstPrinter;
import graphql.language.Document;
import graphql.language.Field;
import graphql.language.FragmentDefinition;
import graphql.language.FragmentSpread;
import graphql.language.InlineFragment;
import graphql.language.ObjectValue;
import graphql.language.OperationDefinition;
import graphql.language.SelectionSet;
import graphql.language.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What a request's GraphQL documents would change. An alias and {@code operationName} are chosen by
 * the sender, so every mutation in a document counts, under its fields' true names.
 *
 * @param roots the root fields
 * @param calls the same, or where one only groups others, as in users { create }, a path to each
 * @param arguments what the documents themselves pass to those
 * @param inDoubt whether a server may run an operation that is not among them
 */
record Mutations(
    List<String> roots, List<String> calls, List<Parameter> arguments, boolean inDoubt) {
  private static final String KEYWORD = "mutation";
  private static final Pattern ENDPOINT = Pattern.compile("(?i)graphql|gql");
  private static final Pattern STORED =
      Pattern.compile("(?i)(doc|document|query|operation)?_?(id|hash)|extensions(\\.persisted.*)?");

  static Mutations in(Parameters parameters) {
    WebRequest request = parameters.request;
    List<Parameter> fields = withOperations(parameters);
    List<String> documents =
        fields.stream()
            .filter(field -> field.dottedName().equalsIgnoreCase("query"))
            .map(Parameter::value)
            .collect(toCollection(ArrayList::new));
    if (request.header("content-type").toLowerCase(Locale.ROOT).contains("graphql")
        && request.body().kind() == Body.Kind.OTHER) {
      documents.add(request.body().text());
    }
    boolean endpoint = ENDPOINT.matcher(Escapes.decode(request.path())).find();
    boolean inDoubt =
        (endpoint && documents.isEmpty() && !request.hasReadingMethod())
            || ((endpoint || fields.stream().anyMatch(it -> it.name().contains("variables")))
                && fields.stream().anyMatch(Mutations::namesAStoredOperation));
    List<String> roots = new ArrayList<>();
    List<String> calls = new ArrayList<>();
    List<Parameter> arguments = new ArrayList<>();
    // The keyword cannot be escaped, and the parser is costly to load.
    for (String text : documents.stream().filter(it -> it.contains(KEYWORD)).toList()) {
      Optional<Document> document = parameters.document(text);
      inDoubt |= document.isEmpty();
      for (Field root : document.map(Mutations::rootsOf).orElse(List.of())) {
        roots.add(root.getName());
        for (Field call : callsBelow(root)) {
          calls.add(call.equals(root) ? root.getName() : root.getName() + "/" + call.getName());
          call.getArguments().forEach(it -> flatten(it.getName(), it.getValue(), arguments));
        }
      }
    }
    return new Mutations(roots.stream().distinct().toList(), calls, arguments, inDoubt);
  }

  private static boolean namesAStoredOperation(Parameter field) {
    return STORED.matcher(field.dottedName()).matches() && !field.value().matches("|null|\\{}");
  }

  /** A request with files has its JSON in the field {@code operations}. */
  private static List<Parameter> withOperations(Parameters parameters) {
    Stream<Parameter> operations =
        parameters
            .all()
            .filter(field -> field.name().equals("operations"))
            .flatMap(field -> Body.parsed(field.value()).stream())
            .flatMap(json -> Parameter.leaves("", json));
    return Stream.concat(parameters.all(), operations).toList();
  }

  private static List<Field> rootsOf(Document document) {
    Deque<SelectionSet> unread = new ArrayDeque<>();
    document.getDefinitionsOfType(OperationDefinition.class).stream()
        .filter(operation -> operation.getOperation() == OperationDefinition.Operation.MUTATION)
        .forEach(operation -> unread.add(operation.getSelectionSet()));
    Map<String, List<FragmentDefinition>> fragments =
        document.getDefinitionsOfType(FragmentDefinition.class).stream()
            .collect(groupingBy(FragmentDefinition::getName, HashMap::new, toList()));
    List<Field> roots = new ArrayList<>();
    while (!unread.isEmpty()) {
      SelectionSet set = unread.remove();
      roots.addAll(set.getSelectionsOfType(Field.class));
      set.getSelectionsOfType(InlineFragment.class).forEach(it -> unread.add(it.getSelectionSet()));
      for (FragmentSpread spread : set.getSelectionsOfType(FragmentSpread.class)) {
        Optional.ofNullable(fragments.remove(spread.getName()))
            .ifPresent(named -> named.forEach(it -> unread.add(it.getSelectionSet())));
      }
    }
    roots.removeIf(root -> root.getName().equals("__typename"));
    return roots;
  }

  private static List<Field> callsBelow(Field root) {
    List<Field> inner =
        Stream.ofNullable(root.getSelectionSet())
            .flatMap(set -> set.getSelectionsOfType(Field.class).stream())
            .filter(field -> root.getArguments().isEmpty() && !field.getArguments().isEmpty())
            .toList();
    return inner.isEmpty() ? List.of(root) : inner;
  }

  private static void flatten(String name, Value<?> value, List<Parameter> fields) {
    if (value instanceof ObjectValue object) {
      object.getObjectFields().forEach(it -> flatten(it.getName(), it.getValue(), fields));
    } else if (value instanceof ArrayValue list) {
      list.getValues().forEach(item -> flatten(name, item, fields));
    } else {
      fields.add(new Parameter(name, AstPrinter.printAst(value).replace("\"", "")));
    }
  }
}
