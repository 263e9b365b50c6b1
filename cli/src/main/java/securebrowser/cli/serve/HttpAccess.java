package securebrowser.cli.serve;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import securebrowser.common.Failure;
import securebrowser.common.Origin;
import securebrowser.common.SafeFiles;
import securebrowser.common.Text;
import securebrowser.common.TrustedFiles;
import securebrowser.common.UserText;
import securebrowser.config.Urls;

/**
 * Checks Host, Origin and the bearer token. A loopback port is open to every local user and web
 * page.
 */
final class HttpAccess {
  private static final int MIN_TOKEN_LENGTH = 16;

  private final byte[] token;
  private final Set<String> hosts = new HashSet<>(Set.of("localhost", "127.0.0.1", "[::1]"));

  HttpAccess(Path tokenFile, List<String> names) throws IOException {
    if (!Files.exists(tokenFile)) {
      SafeFiles.replace(tokenFile, (Text.randomHex(32) + "\n").getBytes(UTF_8), SafeFiles.PRIVATE);
    }
    if (((int) Files.getAttribute(tokenFile, "unix:mode") & 077) != 0) {
      throw new Failure(
          "others can read %s; delete it to get a new token, or run: chmod 600 %1$s"
              .formatted(tokenFile));
    }
    token = UserText.decode(TrustedFiles.readCapped(tokenFile, 4096)).strip().getBytes(UTF_8);
    if (token.length < MIN_TOKEN_LENGTH) {
      throw new Failure(
          "%s holds fewer than %s characters; delete it to get a new token"
              .formatted(tokenFile, MIN_TOKEN_LENGTH));
    }
    names.stream()
        .filter(name -> !name.equals("0.0.0.0"))
        .forEach(
            name -> Urls.originOf("http://" + name).ifPresent(origin -> hosts.add(origin.host())));
  }

  void check(Headers headers) {
    Optional<Origin> host =
        Urls.originOf("http://" + headers.getFirst("Host"))
            .filter(origin -> hosts.contains(origin.host()));
    if (host.isEmpty()) {
      throw new HttpRefusal(
          403, "this Host is not allowed; start the server with --allow-host NAME");
    }
    String origin = headers.getFirst("Origin");
    if (origin != null
        && Urls.originOf(origin)
            .filter(page -> hosts.contains(page.host()) && page.port() == host.get().port())
            .isEmpty()) {
      throw new HttpRefusal(403, "requests from a web page on another origin are refused");
    }
    String[] given =
        Objects.requireNonNullElse(headers.getFirst("Authorization"), "").split(" +", 2);
    if (given.length != 2
        || !given[0].equalsIgnoreCase("Bearer")
        || !MessageDigest.isEqual(token, given[1].getBytes(UTF_8))) {
      throw new HttpRefusal(
          401,
          "send the header Authorization: Bearer TOKEN, with the token from the server's token file");
    }
  }
}
