package securebrowser.cli.client;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import securebrowser.common.Failure;
import securebrowser.common.Text;

/** A destination for ssh that cannot be taken for an option, nor for more than a word. */
public record SshHost(String value) {
  // With a second colon, it is an IPv6 address.
  private static final Pattern WITH_PORT = Pattern.compile("([^:]+):(\\d+)");

  public SshHost {
    if (!value.matches("[A-Za-z0-9_][A-Za-z0-9_.@:-]{0,254}")) {
      throw new Failure(
          Text.quote(value) + " is not a host; give a Host of ~/.ssh/config, or USER@NAME[:PORT]");
    }
  }

  /** As ssh takes it. */
  List<String> arguments() {
    Matcher parts = WITH_PORT.matcher(value);
    return parts.matches() ? List.of("-p", parts.group(2), parts.group(1)) : List.of(value);
  }

  @Override
  public String toString() {
    return value;
  }
}
