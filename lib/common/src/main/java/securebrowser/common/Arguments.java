package securebrowser.common;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** The command line of a privileged entry point. Whatever is not asked for is a wrong call. */
public final class Arguments {
  /** A call that is wrong in itself. It exits 2. */
  public static final class Wrong extends Failure {
    private static final long serialVersionUID = 1;

    public Wrong(String message) {
      super(message);
    }
  }

  private final List<String> rest;
  private final String usage;

  public Arguments(String[] arguments, String usage) {
    this.rest = new ArrayList<>(List.of(arguments));
    this.usage = usage;
  }

  public boolean flag(String name) {
    return rest.remove(name);
  }

  /** Takes {@code --name VALUE} or {@code --name=VALUE}. */
  public <T> Optional<T> option(String name, Function<String, T> parser) {
    for (int i = 0; i < rest.size(); i++) {
      if (rest.get(i).startsWith(name + "=")) {
        return Optional.of(parse(rest.remove(i).substring(name.length() + 1), parser));
      }
      if (rest.get(i).equals(name) && i + 1 < rest.size()) {
        rest.remove(i);
        return Optional.of(parse(rest.remove(i), parser));
      }
    }
    return Optional.empty();
  }

  public Optional<Integer> number(String name, int max) {
    Optional<String> given = option(name, word -> word);
    String text = given.orElse("1");
    if (!text.matches("[1-9]\\d{0,8}") || Integer.parseInt(text) > max) {
      throw new Wrong(name + " takes a number from 1 to " + max + "; usage: " + usage);
    }
    return given.map(Integer::parseInt);
  }

  /** Takes the next word. Ask for flags and options first. */
  public <T> T word(Function<String, T> parser) {
    if (rest.isEmpty()) {
      throw wrong();
    }
    return parse(rest.remove(0), parser);
  }

  public void end() {
    if (!rest.isEmpty()) {
      throw wrong();
    }
  }

  public Wrong wrong() {
    return new Wrong("usage: " + usage);
  }

  private <T> T parse(String text, Function<String, T> parser) {
    try {
      return parser.apply(text);
    } catch (Failure e) {
      throw new Wrong(e.getMessage() + "; usage: " + usage);
    }
  }
}
