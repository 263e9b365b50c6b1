package securebrowser.cli.client;

import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import securebrowser.common.Text;
import securebrowser.config.Layout;
import securebrowser.console.CodedFailure;
import securebrowser.console.Sandbox;

/**
 * Starts the passwordless entry points.
 *
 * @param caller the user on whose behalf root makes the call; empty for this process's own user
 */
public record Sudo(Layout layout, Optional<String> caller) implements Transport {
  private static final List<String> NO_RULE =
      List.of(
          "password is required",
          "authentication is required",
          "afraid I can't do that",
          "not allowed to execute",
          "may not run sudo",
          "not in the sudoers");

  public static Sudo of(Layout layout) {
    return new Sudo(layout, Optional.empty());
  }

  /** Starts {@code bin/<launcher>} as the secrets user, with pipes for its three streams. */
  @Override
  public Process start(String launcher, List<String> arguments) {
    return start(launcher, arguments, Redirect.PIPE);
  }

  /** The same, with {@code streams} for its standard input and output. */
  public Process start(String launcher, List<String> arguments, Redirect streams) {
    List<String> command = new ArrayList<>();
    caller.ifPresent(user -> command.addAll(List.of("sudo", "-n", "-u", user, "--")));
    command.addAll(
        List.of("sudo", "-n", "-u", layout.agentUser(), layout.launcher(launcher).toString()));
    command.addAll(arguments);
    // Our own directory may have been deleted, and sudo's refusals are recognised in English.
    ProcessBuilder builder = new ProcessBuilder(command).directory(new File("/"));
    builder.environment().put("LC_ALL", "C");
    try {
      return builder.redirectInput(streams).redirectOutput(streams).start();
    } catch (IOException e) {
      throw new CodedFailure(
          CodedFailure.SUDO_REFUSED, "cannot start sudo; install it, or put it on PATH");
    }
  }

  @Override
  public void checkRefusal(String errors) {
    if (errors.contains("\"no new privileges\"")) {
      throw Sandbox.noSudo();
    }
    if (NO_RULE.stream().anyMatch(errors::contains)) {
      String user = caller.orElse(System.getProperty("user.name"));
      throw refusal(
          "sudo does not let %s use the secure browser; ask a person to run: sudo secure-browser grant %s"
              .formatted(user, user));
    }
    Optional<String> own =
        errors
            .lines()
            .filter(line -> line.startsWith("sudo: ") || line.startsWith("sudo-rs: "))
            .filter(line -> !line.contains("unable to resolve host")) // Only a warning.
            .findFirst();
    if (own.isPresent() && own.get().contains("uid") && Sandbox.forbidsPrivileges()) {
      throw Sandbox.noSudo(); // Older versions only find that they do not run as root.
    }
    if (own.isPresent()) {
      throw refusal(Text.oneLine(own.get(), 300) + "; run: secure-browser status");
    }
  }

  private static CodedFailure refusal(String message) {
    return new CodedFailure(CodedFailure.SUDO_REFUSED, message);
  }
}
