package securebrowser.cli.proof;

import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import securebrowser.admin.proof.Probe;
import securebrowser.admin.proof.ProofMessages;
import securebrowser.common.Failure;
import securebrowser.common.ProfileName;
import securebrowser.console.CodedFailure;

/** The process that {@code demo} and {@code verify} start as the caller. */
public final class ProofCommand {
  private ProofCommand() {}

  /** {@code sitesAllowed} says that root has started it, and will register its sites. */
  @Command(hidden = true)
  static void proof(
      @Parameters String job,
      @Parameters String id,
      @Parameters ProfileName profile,
      @Parameters boolean sitesAllowed)
      throws IOException {
    try (ProofSession session = new ProofSession(id, profile)) {
      if (job.equals("demo")) {
        new Demo(session).run();
      }
      ProofSession.tell(
          ProofMessages.DONE, job.equals("demo") ? List.of() : verify(session, sitesAllowed));
      // Root's own routes need the browser to be running.
      System.in.transferTo(OutputStream.nullOutputStream());
    } catch (Failure e) {
      Optional<String> code =
          e instanceof CodedFailure coded ? Optional.of(coded.code()) : Optional.empty();
      ProofSession.tell(ProofMessages.FAILED, new ProofMessages.Problem(Failure.describe(e), code));
    }
  }

  private static List<Probe.Row> verify(ProofSession session, boolean sitesAllowed)
      throws IOException {
    Agent agent = new Agent(session.gate());
    CanarySite site = session.serve(false);
    List<Probe.Row> rows =
        new ArrayList<>(Probe.attempt(new SignedOutProbes(session, agent, site).routes(), true));
    SignedInProbes signedIn = new SignedInProbes(session, agent, site);
    if (sitesAllowed) {
      signedIn.signIn();
    }
    rows.addAll(Probe.attempt(signedIn.routes(), sitesAllowed));
    return rows;
  }
}
