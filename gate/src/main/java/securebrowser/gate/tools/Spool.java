package securebrowser.gate.tools;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.WritableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import securebrowser.common.Threads;
import securebrowser.gate.mask.FileScan;
import securebrowser.gate.policy.ToolError;

/**
 * A nameless file in which a browser's file waits, so that no byte of it reaches the exchange
 * before the last is checked.
 */
final class Spool implements Closeable {
  private final FileChannel file;
  private final FileScan scan;
  private Future<Boolean> lastIsClean = CompletableFuture.completedFuture(true);

  Spool(Path directory, FileScan scan) throws IOException {
    this.file =
        FileChannel.open(
            Files.createTempFile(directory, "spool-", ""), READ, WRITE, DELETE_ON_CLOSE);
    this.scan = scan;
  }

  /** The piece is checked and written in the background, while the caller fetches the next. */
  void add(byte[] piece) throws IOException {
    requireClean();
    lastIsClean =
        Threads.submit(
            "spool",
            () -> {
              Channels.newOutputStream(file).write(piece);
              return !scan.findsValueIn(piece);
            });
  }

  /** Waits until every piece is checked. */
  void requireClean() throws IOException {
    try {
      if (!lastIsClean.get()) {
        throw new ToolError(
            ToolError.Code.WITHHELD, "the file is withheld, because it holds a session value");
      }
    } catch (ExecutionException | InterruptedException e) {
      throw e.getCause() instanceof IOException cause
          ? cause
          : new IOException("its check did not finish");
    }
  }

  long size() throws IOException {
    return file.size();
  }

  byte[] bytes() throws IOException {
    return Channels.newInputStream(file.position(0)).readAllBytes();
  }

  /** From one file to another, the kernel copies by itself. */
  void copyTo(WritableByteChannel target) throws IOException {
    for (long done = 0; done < size(); ) {
      done += file.transferTo(done, size() - done, target);
    }
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
