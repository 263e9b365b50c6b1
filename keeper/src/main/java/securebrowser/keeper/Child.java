package securebrowser.keeper;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.IOException;
import java.io.OutputStream;
import java.io.Reader;
import securebrowser.common.Failure;
import securebrowser.common.config.Layout;
import securebrowser.common.json.StoredFiles;
import securebrowser.common.os.Subprocess;
import securebrowser.common.os.Threads;

/** A launcher that runs as another user, with pipes to the keeper and nothing else of ours. */
final class Child implements AutoCloseable {
  private static final int END_SECONDS = 6;

  final Process process;

  private Child(ProcessBuilder builder) throws IOException {
    process = builder.start();
    Runtime.getRuntime().addShutdownHook(new Thread(this::close));
    Threads.start("child-err", this::relayErrors);
  }

  /** With {@code attended}, a person reads what it says on standard error. */
  static Child signIn(Layout layout, boolean attended) throws IOException {
    return new Child(
        Subprocess.asUser(layout.loginUser(), layout.launcher("signin"))
            .redirectError(
                attended ? ProcessBuilder.Redirect.PIPE : ProcessBuilder.Redirect.DISCARD));
  }

  static Child gate(Layout layout, String... arguments) throws IOException {
    return new Child(Subprocess.asUser(layout.gateUser(), layout.launcher("gate"), arguments));
  }

  /** Gives a job to the gate user, and returns what it printed. */
  static String askGate(Layout layout, byte[] input, String... arguments)
      throws IOException, InterruptedException {
    try (Child child = gate(layout, arguments)) {
      try (OutputStream in = child.process.getOutputStream()) {
        in.write(input);
      }
      byte[] printed = child.process.getInputStream().readNBytes(StoredFiles.MAX_BYTES);
      if (!child.process.waitFor(END_SECONDS, SECONDS) || child.process.exitValue() != 0) {
        throw new Failure("the gate user gave no answer; run: secure-browser status");
      }
      return new String(printed, UTF_8).strip();
    }
  }

  void serve(Conversation conversation) throws IOException, InterruptedException {
    conversation.serve(process.getInputStream(), process.getOutputStream());
  }

  /** Lets a child that has said its last word leave by itself. */
  void awaitEnd() throws InterruptedException {
    process.waitFor(END_SECONDS, SECONDS);
  }

  /** The launcher follows this signal with SIGKILL, which only the child's own user may send. */
  @Override
  public void close() {
    process.toHandle().destroy();
    process.onExit().completeOnTimeout(process, END_SECONDS, SECONDS).join();
  }

  // The child never holds the person's terminal, and cannot steer it through us.
  private void relayErrors() {
    try (Reader said = process.errorReader(UTF_8)) {
      for (int c = said.read(); c >= 0; c = said.read()) {
        System.err.print(Character.isISOControl(c) && c != '\n' ? '?' : (char) c);
      }
    } catch (IOException childGone) {
      // There is nothing more to show.
    }
  }
}
