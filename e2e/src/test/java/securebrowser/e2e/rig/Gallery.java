package securebrowser.e2e.rig;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The pages of e2e/gallery, each bundled with its library from npm and served on loopback. */
public final class Gallery implements AutoCloseable {
  private static final String BUNDLE =
      """
      cd "$1" && NODE_PATH=$2 "$2"/@esbuild/*/bin/esbuild *.js *.jsx --outdir="$3" \\
        --bundle --minify --jsx=automatic --loader:.ttf=dataurl --log-level=error""";

  private final App app = new App();

  public Gallery(Path scratch) throws IOException {
    Path modules = Path.of(NpmTools.directory(), "gallery", "node_modules");
    assumeTrue(Files.isDirectory(modules), "e2e/gallery/package.json is not installed");
    Path pages = Machine.PROJECT.resolve("e2e/gallery");
    Run.of(
            List.of(
                "sh", "-c", BUNDLE, "-", pages.toString(), modules.toString(), scratch.toString()),
            "")
        .ok();
    try (Stream<Path> files = Files.list(scratch)) {
      for (Path file : files.toList()) {
        byte[] content = Files.readAllBytes(file);
        String type = file.toString().endsWith(".css") ? "text/css" : "text/javascript";
        app.on(
            "/" + file.getFileName(), visit -> visit.with("Content-Type", type).send(200, content));
      }
    }
  }

  /** The address of a library's page. */
  public String page(String library) {
    return app.page(
        "/" + library,
        "<link rel=stylesheet href=%1$s.css><body><script src=%1$s.js></script>"
            .formatted(library));
  }

  @Override
  public void close() {
    app.close();
  }
}
