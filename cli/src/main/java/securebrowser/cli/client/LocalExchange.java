package securebrowser.cli.client;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.UnaryOperator;
import securebrowser.common.Failure;
import securebrowser.common.Text;
import securebrowser.console.CodedFailure;
import securebrowser.console.Folder;

/** This machine's exchange. A name may be hostile, and so may whatever lies in the directory. */
public record LocalExchange(Path root) implements ExchangeAccess {
  @Override
  public String stage(String name, long bytes, InputStream content) {
    return inNewFolder(folder -> Staging.put(content, name, root, folder));
  }

  /** Stages one of the caller's files in the same way. */
  public String stage(Path file) {
    return inNewFolder(folder -> Staging.put(file, root, folder));
  }

  @Override
  public void discard(String staged) {
    try {
      Folder exchange = new Folder(root);
      Path file = within(exchange, staged);
      Path name = exchange.root().relativize(file);
      if (!name.toString().matches("upload-[0-9a-f]{12}/[^/]+")) {
        throw new CodedFailure(
            CodedFailure.FILE,
            Text.quote(staged) + " is no staged upload; remove it with: secure-browser clean NAME");
      }
      exchange.delete(file);
      Files.delete(exchange.root().resolve(name.getName(0)));
    } catch (IOException e) {
      throw cannot("remove", staged, e);
    }
  }

  @Override
  public void fetch(String file, OutputStream out) throws IOException {
    try (InputStream in = open(file)) {
      in.transferTo(out);
    }
  }

  private String inNewFolder(UnaryOperator<Path> put) {
    Path folder = Staging.newFolder(root);
    try {
      return put.apply(folder).toString();
    } catch (Failure e) {
      folder.toFile().delete();
      throw e;
    }
  }

  private InputStream open(String file) {
    try {
      Folder exchange = new Folder(root);
      return Channels.newInputStream(exchange.open(within(exchange, file)));
    } catch (IOException e) {
      throw cannot("read", file, e);
    }
  }

  // The gate names files by the configured path, above which root may have put a link.
  private Path within(Folder exchange, String written) {
    return exchange.root().resolve(root.relativize(root.resolve(written).normalize())).normalize();
  }

  private static CodedFailure cannot(String verb, String file, IOException problem) {
    return new CodedFailure(
        CodedFailure.FILE,
        "cannot %s %s in the exchange: %s; give a path from a reply, or from ls"
            .formatted(verb, Text.quote(file), Folder.reason(problem)));
  }
}
