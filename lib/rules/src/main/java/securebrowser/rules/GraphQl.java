package securebrowser.rules;

import com.fasterxml.jackson.databind.JsonNode;
import graphql.GraphQLException;
import graphql.language.Definition;
import graphql.language.Document;
import graphql.language.FragmentDefinition;
import graphql.language.OperationDefinition;
import graphql.parser.Parser;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Recognises a GraphQL request that only reads. Any other endpoint would act on a POST whatever its
 * body looks like, so the address and everything beside the document must fit as well.
 */
record GraphQl(Parameters parameters) {
  // Many servers ignore the end of a path, so only the application's own name may come before
  // these.
  private static final Pattern ENDPOINT =
      Pattern.compile(
          "(/[\\w-]{1,40}(?=/.))?(/(\\.?api|v\\d[\\w.]{0,9}|\\d{4}-\\d\\d)){0,2}/(_?graphql(\\.json|\\.php)?|gql)/?|(/api)?/query/?");
  private static final Set<String> MEMBERS = Set.of("query", "variables", "operationName");
  private static final Set<String> LABELS = Set.of("operationName", "opname");
  private static final Pattern MAY_END_A_COMMENT =
      Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}&&[^\\t\\r\\n]]|\\r(?!\\n)");
  private static final int MAX_BATCH = 100;

  boolean onlyReads(PathReadings path) {
    WebRequest request = parameters.request;
    if (!request.method().equals("POST")
        || !request.body().whole()
        || !path.all().stream().allMatch(reading -> ENDPOINT.matcher(reading).matches())
        || !parameters.splitQuery.stream().allMatch(GraphQl::isALabel)) {
      return false;
    }
    if (request.header("content-type").matches("application/graphql(; ?charset=(utf|UTF)-8)?")) {
      return !request.headers().containsKey("content-encoding") && isQueries(request.body().text());
    }
    JsonNode json = request.body().json();
    return json.isArray()
        ? !json.isEmpty()
            && json.size() <= MAX_BATCH
            && json.valueStream().allMatch(this::isQueryCall)
        : isQueryCall(json);
  }

  // Some clients put the operation's name there, for their logs.
  private static boolean isALabel(Parameter field) {
    return LABELS.contains(field.name())
        || (field.value().isEmpty() && field.name().matches("[A-Z]\\w*"));
  }

  private boolean isQueryCall(JsonNode call) {
    return call.path("query").isTextual()
        && call.propertyStream().allMatch(it -> MEMBERS.contains(it.getKey()) || isInert(it))
        && isQueries(call.path("query").asText());
  }

  // Other extensions can name a stored operation, which a server may run in the document's place.
  private static boolean isInert(Map.Entry<String, JsonNode> member) {
    return member.getKey().equals("extensions")
        && member.getValue().isObject()
        && member.getValue().propertyStream().allMatch(it -> it.getKey().equals("clientLibrary"));
  }

  private boolean isQueries(String text) {
    return parameters
        .document(text)
        .filter(document -> !document.getDefinitionsOfType(OperationDefinition.class).isEmpty())
        .filter(document -> document.getDefinitions().stream().allMatch(GraphQl::reads))
        .isPresent();
  }

  private static boolean reads(Definition<?> definition) {
    return definition instanceof FragmentDefinition
        || (definition instanceof OperationDefinition operation
            && operation.getOperation() == OperationDefinition.Operation.QUERY);
  }

  /** Empty for a document that is invalid, or that servers may read in different ways. */
  static Optional<Document> parse(String text) {
    try {
      return MAY_END_A_COMMENT.matcher(text).find()
          ? Optional.empty()
          : Optional.of(Parser.parse(text));
    } catch (GraphQLException | StackOverflowError invalid) {
      return Optional.empty();
    }
  }
}
