package securebrowser.cli.remote;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.util.List;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import securebrowser.cli.client.LocalExchange;
import securebrowser.cli.client.SshWords;
import securebrowser.cli.client.Sudo;
import securebrowser.common.Failure;
import securebrowser.console.ErrorOutput;
import securebrowser.console.Host;

/** {@code bin/ssh-entry}: serves the one request of an ssh connection. */
public final class SshEntry {
  private static final int MAX_ERROR_BYTES = 8192;

  private SshEntry() {}

  /** {@code commands} runs one of this machine's ordinary commands. */
  public static int run(String line, ToIntFunction<String[]> commands) {
    if (SshWords.isEncoded(line)) {
      System.out.println(SshWords.MARK);
    }
    try {
      return serve(SshRequest.parse(line), commands);
    } catch (IOException | Failure e) {
      return ErrorOutput.fail(e, false);
    }
  }

  private static int serve(SshRequest request, ToIntFunction<String[]> commands)
      throws IOException {
    LocalExchange exchange = new LocalExchange(Host.exchanges());
    return switch (request.kind()) {
      case MCP -> launch("mcp-server", with("--remote", request));
      case CODE -> launch("login", with("--code", request));
      case LOGIN, SITES, LS ->
          commands.applyAsInt(with(request.kind().word(), request).toArray(String[]::new));
      case PUT -> print(exchange.put(request.fileName(), upload(request)));
      case STAGE ->
          print(exchange.stage(request.fileName(), request.bytes().orElse(0L), upload(request)));
      case DISCARD -> {
        exchange.discard(request.arguments());
        yield 0;
      }
      case FETCH -> {
        exchange.fetch(request.arguments(), new FileOutputStream(FileDescriptor.out));
        yield 0;
      }
    };
  }

  /** The launcher gets the connection's own input and output, and so sees it end. */
  private static int launch(String launcher, List<String> arguments) throws IOException {
    Sudo sudo = Sudo.of(Host.layout());
    Process process = sudo.start(launcher, arguments, Redirect.INHERIT);
    String errors = new String(process.getErrorStream().readNBytes(MAX_ERROR_BYTES), UTF_8);
    System.err.print(errors);
    process.getErrorStream().transferTo(System.err);
    int status = process.onExit().join().exitValue();
    if (status != 0) {
      sudo.checkRefusal(errors);
    }
    return status;
  }

  private static List<String> with(String first, SshRequest request) {
    return Stream.concat(Stream.of(first), request.words().stream()).toList();
  }

  private static Upload upload(SshRequest request) {
    return new Upload(System.in, request.bytes());
  }

  private static int print(String path) {
    System.out.println(path);
    return 0;
  }
}
