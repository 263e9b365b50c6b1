package securebrowser.rules;

import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import securebrowser.config.Glob;
import securebrowser.config.Rule;

/**
 * A rule's {@code NAME=GLOB}, made ready for matching. Servers clean a name or a value before they
 * act on it: they change its case, decode it again, and drop tags and odd characters. So two texts
 * may be the same to a server if their letters and digits are, which is their skeleton here.
 */
final class CompiledCondition {
  static final String MUTATION = "mutation";
  private static final Pattern TAG = Pattern.compile("<[^<>]*+>?");
  // Servers differ on where such a tag ends, so anything may be left of the value.
  private static final Pattern INTRICATE_TAG = Pattern.compile("<(?:[!?]|[^<>\"']*+[<\"'])");
  private static final Pattern NOT_ASCII = Pattern.compile("\\P{ASCII}");

  private final String name;
  private final String nameSkeleton;
  private final Glob exact;
  private final Glob loose;

  CompiledCondition(Rule.Condition condition) {
    name = new Parameter(Escapes.decode(condition.name()), "").dottedName();
    nameSkeleton = skeleton(name);
    exact = Glob.of(condition.glob(), Rule.ANY).map(Escapes::decode);
    loose = exact.map(CompiledCondition::skeleton);
  }

  /** For allow: the parameter is plainly there, and fits wherever a server may find it. */
  boolean surelyHolds(Parameters parameters) {
    if (parameters.areInDoubt()) {
      return false;
    }
    if (name.equals(MUTATION)) {
      Mutations mutations = parameters.mutations();
      return !mutations.inDoubt()
          && !mutations.roots().isEmpty()
          && mutations.roots().stream().allMatch(exact::matches);
    }
    return parameters.plain().stream().anyMatch(field -> field.dottedName().equals(name))
        && values(parameters).allMatch(value -> surelyFits(value, parameters));
  }

  /** For ask and deny: some server may find a value that fits. */
  boolean mayHold(Parameters parameters) {
    if (parameters.areInDoubt()) {
      return true;
    }
    return name.equals(MUTATION)
        ? parameters.mutations().inDoubt()
            || parameters.mutations().roots().stream().anyMatch(root -> mayFit(root, parameters))
        : values(parameters).anyMatch(value -> mayFit(value, parameters));
  }

  private Stream<String> values(Parameters parameters) {
    return Stream.concat(parameters.all(), parameters.cookies())
        .filter(this::mayBeNamed)
        .map(Parameter::value);
  }

  // A server can also take a=1 from a[b]=1, and cut a name at a NUL.
  private boolean mayBeNamed(Parameter field) {
    String written = Escapes.decode(field.name());
    return Stream.of(
            new Parameter(written, "").dottedName(), upTo(written, '['), upTo(written, '\0'))
        .anyMatch(reading -> skeleton(reading).equals(nameSkeleton));
  }

  // A value that is a path, such as a route, could leave a folder that the glob names.
  private boolean surelyFits(String value, Parameters parameters) {
    return value.startsWith("/")
        ? parameters
            .readingsOf(value)
            .filter(path -> path.all().stream().allMatch(this::fitsAsAPath))
            .isPresent()
        : exact.matches(value) && (!value.contains("..") || exact.parts().get(0).isEmpty());
  }

  private boolean fitsAsAPath(String reading) {
    return exact.matches(reading) || exact.matches(reading + "/");
  }

  private boolean mayFit(String value, Parameters parameters) {
    Optional<PathReadings> readings = parameters.readingsOf(value);
    // A value that is too long to read may be a match with padding, so it counts as one.
    return readings.isEmpty()
        || readings.get().all().stream()
            .flatMap(reading -> Stream.of(reading, TAG.matcher(reading).replaceAll("")))
            .flatMap(reading -> Stream.of(reading, NOT_ASCII.matcher(reading).replaceAll("")))
            .anyMatch(
                reading ->
                    loose.matches(skeleton(reading)) || INTRICATE_TAG.matcher(reading).find());
  }

  private static String upTo(String text, char end) {
    return text.indexOf(end) < 0 ? text : text.substring(0, text.indexOf(end));
  }

  private static String skeleton(String text) {
    StringBuilder kept = new StringBuilder();
    PathReadings.fold(text)
        .codePoints()
        .filter(Character::isLetterOrDigit)
        .forEach(kept::appendCodePoint);
    return kept.toString();
  }
}
