package securebrowser.admin.proof;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import securebrowser.admin.proof.ProofMessages.Canary;
import securebrowser.common.Failure;
import securebrowser.common.LineFormat;
import securebrowser.common.LineReader;
import securebrowser.common.Records;
import securebrowser.common.Subprocess;
import securebrowser.common.Text;
import securebrowser.console.CodedFailure;
import securebrowser.console.ErrorOutput;
import securebrowser.console.Host;
import securebrowser.console.Programs;

/**
 * The process that serves the sites and plays the agent. It runs as a caller, and all that it can
 * ask of root is two temporary sites on loopback.
 */
final class CallerProcess {
  private static final int MAX_MESSAGE_BYTES = 1 << 20;
  private static final int END_SECONDS = 30;

  private final TemporaryParts parts;
  private final Process process;
  private final Map<String, Canary> sites = new HashMap<>();

  /** {@code job} is {@code demo} or {@code verify}. With no {@code user}, it runs as this one. */
  CallerProcess(TemporaryParts parts, String job, Optional<String> user) throws IOException {
    this.parts = parts;
    Path launcher = parts.layout.launcher("secure-browser");
    ProcessBuilder builder =
        user.isPresent()
            ? Subprocess.asUser(user.get(), launcher)
            : new ProcessBuilder(launcher.toString());
    builder
        .command()
        .addAll(
            List.of(
                "proof", job, parts.id, parts.profile().value(), Boolean.toString(Host.isRoot())));
    process = builder.redirectError(ProcessBuilder.Redirect.DISCARD).start();
    parts.atEnd(
        () -> Programs.output("rm", "-rf", "--", parts.exchange().resolve(parts.id).toString()));
    parts.atEnd(this::end);
  }

  /** Serves it until it is done, and returns its rows. Its browser is then still running. */
  List<Probe.Row> serve() throws IOException, InterruptedException {
    LineReader lines = new LineReader(process.getInputStream(), MAX_MESSAGE_BYTES);
    for (Optional<byte[]> line = lines.next(); line.isPresent(); line = lines.next()) {
      byte[] json = LineFormat.jsonOf(line.get());
      switch (LineFormat.wordOf(line.get())) {
        case ProofMessages.SITE -> register(Records.read(json, Canary.class));
        case ProofMessages.SAY ->
            System.out.print(ErrorOutput.harmless(Records.read(json, String.class)));
        case ProofMessages.DONE -> {
          return List.of(Records.read(json, Probe.Row[].class));
        }
        default -> throw failure(Records.read(json, ProofMessages.Problem.class));
      }
    }
    throw new Failure("the caller's process ended early; run: secure-browser status");
  }

  /** The site whose session script cannot read. */
  Canary site() {
    return Optional.ofNullable(sites.get(parts.id))
        .orElseThrow(() -> new Failure("no site was registered"));
  }

  private void register(Canary site) throws IOException, InterruptedException {
    String name = Canary.name(parts.id, site.script());
    if (sites.putIfAbsent(name, site) != null) {
      throw new Failure("the caller's process asked for a site twice; please report this");
    }
    parts.register(
        name,
        "http://" + name + ".localhost:" + site.port(),
        Map.of("username", Canary.USER, "password", site.password()),
        site.guarded() ? List.of(Canary.RULE) : List.of());
    process.getOutputStream().write('\n');
    process.getOutputStream().flush();
  }

  private static Failure failure(ProofMessages.Problem problem) {
    return problem.code().isPresent()
        ? new CodedFailure(Text.oneLine(problem.code().get(), 40), problem.text())
        : new Failure(problem.text());
  }

  private void end() throws IOException, InterruptedException {
    process.getOutputStream().close();
    if (!process.waitFor(END_SECONDS, SECONDS)) {
      process.destroy();
    }
  }
}
