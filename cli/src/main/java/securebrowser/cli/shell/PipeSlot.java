package securebrowser.cli.shell;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Phaser;
import securebrowser.cli.shell.SessionMessages.Printed;
import securebrowser.common.Failure;
import securebrowser.common.LineReader;
import securebrowser.common.Threads;

/**
 * Two named pipes that serve one launcher at a time. The launcher creates the file {@code claim},
 * writes one line to {@code request}, and keeps that open until it ends. It then reads these lines,
 * in which FD is 1 or 2:
 *
 * <pre>
 * pass            the command needs a JVM of its own, and nothing has run
 * taken FD TEXT   the command runs; TEXT is for the case that no status follows
 * status STATUS   the command has ended
 * line FD         the next line is to be printed
 * bytes FD N      so are the next N bytes
 * end             the output is complete
 * </pre>
 *
 * <p>An upgrade's launcher meets older residents, so a change to this needs another name for {@link
 * PipeDirectory}.
 */
final class PipeSlot {
  private static final int MAX_REQUEST_BYTES = 64;
  // A shell reads byte by byte, so that a program is quicker for more.
  private static final int MAX_LINE_LENGTH = 1000;

  final Path claim;
  final Path request;
  final Path answer;
  private boolean free;
  private volatile boolean retired;

  PipeSlot(ResidentFiles files, int number) {
    claim = files.file(number + ".claim");
    request = files.file(number + ".request");
    answer = files.file(number + ".answer");
  }

  void serve(PipeCommands commands, Phaser life) {
    try {
      while (!retired) {
        serveOne(commands, life);
      }
    } catch (IOException removed) {
      // Launchers use the other slots, or a JVM.
    }
  }

  /**
   * Removes the pipes if a launcher has claimed them and not come. It may only be slow, so nobody
   * else gets them: it then finds no pipe or is passed, and starts a JVM.
   */
  synchronized boolean retireIfUnused() {
    if (free && Files.exists(claim, NOFOLLOW_LINKS)) {
      retired = true;
      request.toFile().delete();
      answer.toFile().delete();
    }
    return retired;
  }

  private synchronized void release() throws IOException {
    Files.deleteIfExists(claim);
    free = true;
  }

  private synchronized void occupy() {
    free = false;
  }

  private void serveOne(PipeCommands commands, Phaser life) throws IOException {
    // We hold it before a launcher comes, which therefore meets its end if we have died.
    try (FileChannel out = FileChannel.open(answer, READ, WRITE, NOFOLLOW_LINKS)) {
      discardUnread();
      release();
      try (InputStream in = new FileInputStream(request.toFile())) {
        occupy();
        String line = firstLine(in);
        CompletableFuture<Boolean> gone = new CompletableFuture<>();
        Threads.start("hang-up", () -> awaitEnd(in, out, gone));
        boolean alive = life.register() >= 0;
        try {
          respond(alive ? commands.take(line, request) : Optional.empty(), out, gone);
        } catch (IOException launcherGone) {
          // There is nobody to tell.
        } finally {
          life.arriveAndDeregister();
        }
        gone.join();
      }
    }
  }

  // A launcher that was killed may not have closed the pipe yet, which then keeps its answer.
  private void discardUnread() throws IOException {
    try (InputStream in = new FileInputStream(answer.toFile())) {
      while (in.available() > 0) {
        in.read();
      }
    }
  }

  private static String firstLine(InputStream in) throws IOException {
    try {
      return new String(new LineReader(in, MAX_REQUEST_BYTES).next().orElse(new byte[0]), UTF_8);
    } catch (Failure tooLong) {
      return "";
    }
  }

  // Closing the answer ends a write that nobody will read.
  private static void awaitEnd(InputStream in, FileChannel out, CompletableFuture<Boolean> gone) {
    try (out) {
      in.transferTo(OutputStream.nullOutputStream());
    } catch (IOException closed) {
      // That is an end too.
    } finally {
      gone.complete(true);
    }
  }

  private static void respond(
      Optional<PipeCommands.Job> taken, FileChannel out, CompletableFuture<Boolean> gone)
      throws IOException {
    if (taken.isEmpty()) {
      write(out, "pass\n");
      return;
    }
    Printed lost = taken.get().ifLost();
    write(out, "taken " + (lost.out().isEmpty() ? "2 " + lost.err() : "1 " + lost.out()));
    Printed printed = taken.get().work().apply(gone);
    write(
        out,
        "status "
            + printed.status()
            + "\n"
            + framed(2, printed.err())
            + framed(1, printed.out())
            + "end\n");
  }

  private static String framed(int descriptor, String text) {
    if (text.isEmpty()) {
      return "";
    }
    return text.length() <= MAX_LINE_LENGTH && text.indexOf('\n') == text.length() - 1
        ? "line " + descriptor + "\n" + text
        : "bytes " + descriptor + " " + text.getBytes(UTF_8).length + "\n" + text;
  }

  private static void write(FileChannel out, String text) throws IOException {
    for (ByteBuffer rest = ByteBuffer.wrap(text.getBytes(UTF_8)); rest.hasRemaining(); ) {
      out.write(rest);
    }
  }
}
