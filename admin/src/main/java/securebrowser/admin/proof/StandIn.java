package securebrowser.admin.proof;

import static java.util.concurrent.TimeUnit.SECONDS;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import securebrowser.admin.PersonKeeper;
import securebrowser.common.LineFormat;
import securebrowser.common.ProfileName;
import securebrowser.common.Records;
import securebrowser.common.SiteName;
import securebrowser.config.KeeperLine;

/** This process in a child's place, on a line to a real keeper. Only root can start one. */
final class StandIn implements AutoCloseable {
  private static final int LIFETIME_SECONDS = 120;

  private final Process keeper;
  private final KeeperLine line;

  private StandIn(String child, String boundTo) throws IOException {
    keeper =
        PersonKeeper.builder("stand-in", child, boundTo)
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    line = new KeeperLine(keeper.getInputStream(), keeper.getOutputStream());
    // A keeper that neither answers nor ends must fail its route, and not hold up the rest.
    CompletableFuture.delayedExecutor(LIFETIME_SECONDS, SECONDS).execute(keeper::destroyForcibly);
  }

  static StandIn signIn(SiteName site) throws IOException {
    return new StandIn("sign-in", site.value());
  }

  static StandIn gate(ProfileName profile) throws IOException {
    return new StandIn("gate", profile.value());
  }

  KeeperLine line() {
    return line;
  }

  /** Sends a request past the table's checks. True if the keeper answers nothing, and exits 1. */
  boolean isEndedBy(String word, JsonNode question) throws IOException, InterruptedException {
    LineFormat.send(keeper.getOutputStream(), word, Records.bytes(question));
    return keeper.getInputStream().read() < 0 && keeper.waitFor() == 1;
  }

  @Override
  public void close() throws IOException {
    keeper.getOutputStream().close();
    keeper.onExit().join();
  }
}
