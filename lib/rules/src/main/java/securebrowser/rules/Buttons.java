package securebrowser.rules;

import java.util.Optional;
import java.util.regex.Pattern;

/** A form can say what to do by the name of a button or a tick box, as in reset_token=1. */
final class Buttons {
  private static final Pattern NAME = Pattern.compile("_?[A-Za-z][A-Za-z_-]{2,40}");
  private static final Pattern OFF = Pattern.compile("(?i)|null|false|off|no|0");
  private static final Pattern LABEL =
      Pattern.compile("(?i:1|on|true|yes)|\\p{Lu}\\p{Ll}[\\p{L} ]*");

  private Buttons() {}

  /** The field's name, if it is a pressed button or a ticked box. */
  static Optional<Segment> pressed(Parameter field) {
    if (!NAME.matcher(field.name()).matches() || OFF.matcher(field.value()).matches()) {
      return Optional.empty();
    }
    Segment name = new Segment(field.name(), Vocabulary.terms(field.name()));
    boolean pressed =
        name.isVerb()
            ? name.has("delete") || name.has("enable")
            : name.isKnown()
                && name.writes()
                && Phrase.isVerb(name.terms().get(0))
                && LABEL.matcher(field.value()).matches();
    return Optional.of(name).filter(any -> pressed);
  }
}
