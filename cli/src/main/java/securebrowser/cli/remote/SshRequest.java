package securebrowser.cli.remote;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import securebrowser.cli.client.SshWords;
import securebrowser.common.Arguments;
import securebrowser.common.Text;

/**
 * All that an admitted key may ask for. Whatever does not match a line of the table is refused.
 *
 * @param arguments what follows the request's name; a file's name may hold spaces
 */
record SshRequest(Kind kind, String arguments) {
  private static final int MAX_LENGTH = 4096;
  private static final int MAX_NAME_BYTES = 255;
  private static final String NAME = "[A-Za-z0-9][\\w.-]{0,63}";
  private static final String UPLOAD = "(?:--bytes=(\\d{1,18}) )?(.+)";

  /** The table of requests: each has its usage line and the pattern of its arguments. */
  enum Kind {
    MCP("[--profile NAME] [--task NAME]", "(--(profile|task)[ =]" + NAME + "( |$)){0,2}"),
    LOGIN(
        "SITE [--check-secrets] [--explain] [--code-wait SECONDS]",
        NAME + "( --check-secrets| --explain| --code-wait[ =]\\d{1,4}){0,3}"),
    CODE("[--site SITE] <CODE", "(--site[ =]" + NAME + ")?"),
    SITES("[--json]", "(--json)?"),
    LS("[--json]", "(--json)?"),
    PUT("[--bytes=N] NAME <FILE", UPLOAD),
    STAGE("[--bytes=N] NAME <FILE", UPLOAD),
    DISCARD("PATH", ".+"),
    FETCH("PATH >FILE", ".+");

    private final String usage;
    private final String arguments;

    Kind(String usage, String arguments) {
      this.usage = usage;
      this.arguments = arguments;
    }

    String word() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  static SshRequest parse(String line) {
    if (line.length() > MAX_LENGTH) {
      throw new Arguments.Wrong("a request is limited to " + MAX_LENGTH + " characters");
    }
    String[] parts = String.join(" ", SshWords.decode(line)).split(" ", 2);
    String arguments = parts.length == 2 ? parts[1] : "";
    if (arguments.chars().anyMatch(Character::isISOControl)) {
      throw new Arguments.Wrong("a request may hold no control character; rename the file");
    }
    for (Kind kind : Kind.values()) {
      if (kind.word().equals(parts[0])) {
        if (!arguments.matches(kind.arguments)) {
          throw new Arguments.Wrong("usage: ssh HOST " + kind.word() + " " + kind.usage);
        }
        return new SshRequest(kind, arguments);
      }
    }
    throw new Arguments.Wrong(
        "this key has no shell; it can ask only for: "
            + String.join(", ", Stream.of(Kind.values()).map(Kind::word).toList()));
  }

  List<String> words() {
    return arguments.isEmpty() ? List.of() : List.of(arguments.strip().split(" ", -1));
  }

  /** The size that an upload announces. */
  Optional<Long> bytes() {
    return Optional.ofNullable(upload().group(1)).map(Long::valueOf);
  }

  /** An upload's name, without the folders in which the sender has it. */
  String fileName() {
    String path = upload().group(2);
    String name = path.substring(path.lastIndexOf('/') + 1);
    if (name.matches("\\.{0,2}") || name.getBytes(UTF_8).length > MAX_NAME_BYTES) {
      throw new Arguments.Wrong(
          Text.quote(name) + " is no file name; give one of up to " + MAX_NAME_BYTES + " bytes");
    }
    return name;
  }

  private MatchResult upload() {
    return Pattern.compile(UPLOAD).matcher(arguments).results().findFirst().orElseThrow();
  }
}
