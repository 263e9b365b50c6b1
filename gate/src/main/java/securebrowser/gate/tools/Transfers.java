package securebrowser.gate.tools;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import securebrowser.common.Failure;
import securebrowser.gate.browser.Driver;
import securebrowser.gate.browser.DriverFile;
import securebrowser.gate.browser.PageReport;
import securebrowser.gate.mask.PageText;
import securebrowser.gate.policy.ToolError;
import securebrowser.gate.reply.Reply;
import securebrowser.mcp.table.CodedMessage;

/**
 * Carries files between the exchange and the browser user, which shares no directory with anyone.
 * Only one piece is on its way at a time, so another session's message waits for no more than that.
 */
final class Transfers {
  private static final long MAX_BYTES = 2L << 30;
  private static final int MAX_FILES = 200;
  private static final int MAX_FAILED_DOWNLOADS = 10;
  private static final int PIECE = 1 << 20;

  private interface Pieces {
    void accept(byte[] piece) throws IOException;
  }

  private record Create(String name) {}

  private record Append(String id) {}

  private record Read(String id, long offset) {}

  private record Remove(String id) {}

  private Transfers() {}

  /** Returns the ids under which the driver knows its copies. */
  static List<String> upload(Call call, List<String> paths) {
    if (paths.size() > MAX_FILES) {
      throw new ToolError(
          ToolError.Code.FILE,
          "one call takes at most " + MAX_FILES + " files; send them in parts");
    }
    return paths.stream().map(path -> uploadOne(call, path)).toList();
  }

  /**
   * Moves one of the driver's files to the exchange unchanged, or withholds it whole. Returns its
   * bytes too, if there are at most {@code inlineLimit}.
   */
  static Optional<byte[]> deliver(Call call, DriverFile file, Reply reply, int inlineLimit) {
    try (Spool spool =
        new Spool(call.context.config().layout().gateHome(), reply.masker().scanFile())) {
      fetch(call, file, MAX_BYTES, spool::add);
      spool.requireClean();
      reply.file(file.name(), spool::copyTo);
      return spool.size() > inlineLimit ? Optional.empty() : Optional.of(spool.bytes());
    } catch (IOException e) {
      throw cannotCarry(e);
    }
  }

  /** Delivers what the page has downloaded, with a note for each that fails. */
  static void deliverDownloads(Call call, PageReport page, Reply reply) {
    List<PageText> failures = new ArrayList<>();
    for (DriverFile download : page.downloads().finished()) {
      try {
        deliver(call, download, reply, 0);
      } catch (ToolError e) {
        failures.add(PageText.format("Download %s: %s", download.name(), e.text()));
      }
    }
    failures.stream()
        .limit(MAX_FAILED_DOWNLOADS)
        .map(reply.masker()::text)
        .map(CodedMessage.Code.DOWNLOAD_FAILED::with)
        .forEach(reply::note);
    if (failures.size() > MAX_FAILED_DOWNLOADS) {
      reply.note("In all, " + failures.size() + " downloads were not delivered.");
    }
  }

  /** One of the driver's files as text. */
  static PageText text(Call call, DriverFile file, int limit) {
    return PageText.of(new String(bytes(call, file, limit), UTF_8));
  }

  /** The first piece of one of the driver's files, which stays there. It is not checked. */
  static byte[] start(Call call, DriverFile file) {
    return call.browser().call("file.read", new Read(file.id().orElseThrow(), 0)).bytes();
  }

  /** One of the driver's files, which is not checked. */
  static byte[] bytes(Call call, DriverFile file, int limit) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try {
      fetch(call, file, limit, bytes::write);
    } catch (IOException e) {
      throw cannotCarry(e);
    }
    return bytes.toByteArray();
  }

  // Not cancellable: the driver offers a download only once.
  private static void fetch(Call call, DriverFile file, long limit, Pieces pieces)
      throws IOException {
    String id =
        file.id()
            .orElseThrow(
                () ->
                    new ToolError(
                        ToolError.Code.FILE,
                        "it failed or was cancelled; try again, or check the free disk space in /tmp"));
    try {
      byte[] piece;
      long offset = 0;
      do {
        piece = call.browser().call("file.read", new Read(id, offset)).bytes();
        offset += piece.length;
        requireWithin(offset, limit);
        pieces.accept(piece);
      } while (piece.length > 0);
    } finally {
      call.browser().call("file.remove", new Remove(id));
    }
  }

  private static String uploadOne(Call call, String path) {
    try (FileChannel file = openStaged(call, path)) {
      requireWithin(file.size(), MAX_BYTES);
      String name = Path.of(path).normalize().getFileName().toString();
      String id = call.ask("file.create", new Create(name)).as(String.class);
      try {
        copy(call, file, id);
      } catch (IOException | ToolError e) {
        // What arrived may be what has filled the disk.
        call.browser().call("file.remove", new Remove(id));
        throw e;
      }
      return id;
    } catch (IOException e) {
      throw cannotCarry(e);
    }
  }

  private static void copy(Call call, FileChannel file, String id) throws IOException {
    InputStream in = Channels.newInputStream(file);
    byte[] piece;
    do {
      piece = in.readNBytes(PIECE);
      requireWithin(file.position(), MAX_BYTES);
      try {
        call.ask("file.append", new Driver.WithBytes(new Append(id), piece));
      } catch (ToolError e) {
        throw e.code() != ToolError.Code.FAILED
            ? e
            : new ToolError(
                ToolError.Code.FILE,
                "the browser cannot take the file, so nothing was uploaded; check the free disk space in /tmp");
      }
    } while (piece.length == PIECE);
  }

  private static FileChannel openStaged(Call call, String path) {
    try {
      return call.context.exchange().open(path);
    } catch (Failure e) {
      throw new ToolError(ToolError.Code.REFUSED, Failure.describe(e));
    }
  }

  private static void requireWithin(long size, long limit) {
    if (size > limit) {
      throw new ToolError(
          ToolError.Code.FILE, "the file is larger than the limit of " + (limit >> 20) + " MiB");
    }
  }

  private static ToolError cannotCarry(IOException problem) {
    return new ToolError(
        ToolError.Code.FILE,
        "cannot carry the file ("
            + Failure.describe(problem)
            + "); check the free disk space, in the gate user's home too");
  }
}
