package securebrowser.cli.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import securebrowser.common.SafeFiles;
import securebrowser.console.CodedFailure;

/** Another host's exchange. */
record RemoteExchange(Ssh ssh) implements ExchangeAccess {
  @Override
  public String put(Path file) throws IOException {
    try (InputStream in = ExchangeAccess.openOwnFile(file)) {
      return answer(List.of("put", "--bytes=" + Files.size(file), "./" + file.getFileName()), in);
    }
  }

  @Override
  public String stage(String name, long bytes, InputStream content) {
    return answer(List.of("stage", "--bytes=" + bytes, "./" + name), content);
  }

  @Override
  public void discard(String staged) {
    answer(List.of("discard", staged), InputStream.nullInputStream());
  }

  @Override
  public void fetch(String file, OutputStream out) throws IOException {
    require(ssh.run(List.of("fetch", file), InputStream.nullInputStream(), out, MAX_FILE_BYTES));
  }

  private String answer(List<String> request, InputStream input) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    require(
        SafeFiles.orFail(
            "read ssh's answer", () -> ssh.run(request, input, out, Ssh.MAX_TEXT_BYTES)));
    return out.toString(UTF_8).replaceFirst("\n$", "");
  }

  private void require(Ssh.Exit exit) {
    if (exit.status() != 0) {
      String said =
          Transport.lastLine(exit.errors()).replaceAll("^secure-browser: | \\[\\w+]$", "");
      throw new CodedFailure(
          CodedFailure.FILE,
          "on %s: %s"
              .formatted(ssh.host(), said.isEmpty() ? "the transfer was ended; try again" : said));
    }
  }
}
