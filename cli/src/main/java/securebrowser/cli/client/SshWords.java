package securebrowser.cli.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import securebrowser.common.Arguments;

/**
 * A request as ssh carries it. If the key turns out to have a shell, that shell gets a command
 * which does not exist, and words in which no character means anything to it.
 */
public final class SshWords {
  /** The first word of an encoded request, and the first line of the forced command's answer. */
  public static final String MARK = "secure-browser-ssh-1";

  private SshWords() {}

  public static String encode(List<String> words) {
    return words.stream()
        .map(word -> URLEncoder.encode(word, UTF_8).replace("*", "%2A"))
        .collect(Collectors.joining(" ", MARK + " ", ""));
  }

  public static boolean isEncoded(String line) {
    return line.startsWith(MARK + " ");
  }

  /** The words of an encoded request, or of one that a person typed. */
  public static List<String> decode(String line) {
    Stream<String> words = Stream.of(line.split(" ", -1));
    try {
      return (isEncoded(line) ? words.skip(1).map(word -> URLDecoder.decode(word, UTF_8)) : words)
          .toList();
    } catch (IllegalArgumentException e) {
      throw new Arguments.Wrong("the request holds a % that is no escape; write it as %25");
    }
  }
}
