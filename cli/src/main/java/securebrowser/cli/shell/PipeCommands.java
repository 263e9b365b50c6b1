package securebrowser.cli.shell;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import securebrowser.cli.client.LoginRunner;
import securebrowser.cli.client.PlainLogin;
import securebrowser.cli.shell.SessionMessages.Printed;
import securebrowser.common.Failure;
import securebrowser.config.Layout;

/** Decides which of a launcher's commands the resident runs. */
final class PipeCommands {
  /**
   * A command that the resident has taken.
   *
   * @param ifLost the one line that the launcher prints if the resident dies
   * @param work its argument completes when the launcher has gone
   */
  record Job(Printed ifLost, Function<CompletableFuture<Boolean>, Printed> work) {}

  private final Layout layout;
  private final ShellSessions sessions;
  private final ResidentFiles socketFiles;
  private final ProcessSetting setting;

  PipeCommands(Layout layout, ShellSessions sessions, ResidentFiles socketFiles)
      throws IOException {
    this.layout = layout;
    this.sessions = sessions;
    this.socketFiles = socketFiles;
    this.setting = ProcessSetting.own();
  }

  /** Empty if the launcher should go on. Its own JVM then also reports whatever is wrong. */
  Optional<Job> take(String request, Path pipe) {
    try {
      Sockets.checkPrivate();
      PipeDirectory.own();
      // The pipes can outlast the sockets, which a cleaner of /tmp may have removed.
      sessions.endUnreachable();
      if (!socketFiles.areInPlace()) {
        return Optional.empty();
      }
      WaitingLauncher launcher = WaitingLauncher.of(request, pipe);
      if (!launcher.setting().equals(setting)
          || !Files.isSameFile(launcher.script(), layout.launcher("secure-browser"))) {
        return Optional.empty();
      }
      return ShellClient.handles(launcher.words()) ? browse(launcher) : login(launcher.words());
    } catch (IOException | RuntimeException e) {
      return Optional.empty();
    }
  }

  private Optional<Job> browse(WaitingLauncher launcher) throws IOException {
    ShellCommand command = ShellCommand.parse(launcher.words(), launcher.session());
    if (command.readsInput() || command.closesAll() || command.recording().isPresent()) {
      return Optional.empty();
    }
    if (!sessions.has(command.session())) {
      if (!isNewest() || Verbs.isClose(command.words())) {
        return Optional.empty();
      }
      sessions.lease(command.session()).close(); // It fails if another process has the session.
    }
    return Optional.of(
        new Job(
            Printed.failure(SessionLine.lost(), command.json()),
            gone -> sessions.run(command.session(), command.in(launcher.directory()), gone)));
  }

  private Optional<Job> login(List<String> words) throws IOException {
    Optional<PlainLogin> login = PlainLogin.in(words);
    if (login.isEmpty() || !isNewest()) {
      return Optional.empty();
    }
    Failure lost = new Failure("the background process ended before it answered; try again");
    return Optional.of(
        new Job(
            printed(LoginRunner.Result.failed(login.get().site(), lost)),
            gone -> printed(login.get().run(gone))));
  }

  private static Printed printed(LoginRunner.Result result) {
    return new Printed(result.status(), result.out(), result.err());
  }

  /** After an upgrade we finish our sessions, and start nothing new. */
  private boolean isNewest() throws IOException {
    return Files.isSameFile(Resident.newestCode(layout), layout.code());
  }
}
