package securebrowser.cli.connect;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import securebrowser.config.Layout;

/**
 * How a client starts our server.
 *
 * @param asCaller whether that is {@code secure-browser mcp}, and not the gate through sudo
 */
record ServerCommand(boolean asCaller, List<String> options) {
  static final ServerCommand PLAIN = new ServerCommand(false, List.of());

  /** What a registered command asks for, if it starts one of our two servers. */
  static Optional<ServerCommand> in(List<String> command) {
    for (int i = 0; i < command.size(); i++) {
      List<String> rest = command.subList(i + 1, command.size());
      if (command.get(0).matches("(.*/)?sudo") && command.get(i).endsWith("/bin/mcp-server")) {
        return Optional.of(new ServerCommand(false, rest));
      }
      if (i == 1
          && command.get(0).matches("(.*/)?secure-browser")
          && command.get(1).equals("mcp")) {
        return Optional.of(new ServerCommand(true, rest));
      }
    }
    return Optional.empty();
  }

  /** Codex's shell cannot reach the exchange, so there the server has to carry the files. */
  List<String> command(Client client, Layout layout) {
    Stream<String> program =
        asCaller || client.name().equals("codex")
            ? Stream.of(layout.launcher("secure-browser").toString(), "mcp")
            : Stream.of(
                "sudo", "-n", "-u", layout.agentUser(), layout.launcher("mcp-server").toString());
    return Stream.concat(program, options.stream()).toList();
  }

  boolean usesSsh() {
    return options.stream().anyMatch(option -> option.matches("--host(=.*)?"));
  }
}
