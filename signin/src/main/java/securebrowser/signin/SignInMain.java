package securebrowser.signin;

import com.microsoft.playwright.Playwright;
import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.util.Optional;
import java.util.concurrent.Future;
import securebrowser.common.Arguments;
import securebrowser.common.Failure;
import securebrowser.common.Request;
import securebrowser.common.SiteName;
import securebrowser.common.Threads;
import securebrowser.config.KeeperLine;
import securebrowser.config.Layout;
import securebrowser.signin.page.Chromium;

/** What bin/signin runs. Standard input and output are the line to the keeper. */
public final class SignInMain {
  private SignInMain() {}

  public static void main(String[] words) throws IOException {
    if (words.length == 0) {
      signIn();
    } else {
      System.exit(passCode(new Arguments(words, "login --code [--site SITE]")));
    }
  }

  /** {@code secure-browser code}, whose arguments are the caller's own. */
  private static int passCode(Arguments arguments) {
    try {
      if (!arguments.flag("--code")) {
        throw arguments.wrong();
      }
      Optional<SiteName> site = arguments.option("--site", SiteName::new);
      arguments.end();
      System.out.println(CodeBox.supply(Layout.installed(), site, System.in));
      return 0;
    } catch (IOException | Failure e) {
      System.err.println("secure-browser: " + Failure.describe(e));
      return e instanceof Arguments.Wrong ? 2 : 1;
    }
  }

  private static void signIn() throws IOException {
    KeeperLine keeper =
        new KeeperLine(
            replies(), new BufferedOutputStream(new FileOutputStream(FileDescriptor.out)));
    // Whatever a library prints must not pass for a request.
    System.setOut(System.err);
    // Node starts while the mapper loads, and while the keeper waits for another login of the site.
    Future<Playwright> playwright = Threads.submit("node", SignInMain::startNode);
    int status = 1;
    try {
      new Attempt(keeper, keeper.ask(Request.BEGIN), playwright).run();
      status = 0;
    } catch (Failure unheard) {
      // The keeper has refused or is gone, and prints the one line itself.
    } finally {
      exit(status);
    }
  }

  /**
   * Standard input, read ahead so that its end ends us at once. A keeper that was killed cannot
   * signal, and a hand-off would go on holding the password and the X cookie.
   */
  private static InputStream replies() throws IOException {
    Pipe pipe = Pipe.open();
    Threads.start(
        "keeper",
        () -> {
          try {
            System.in.transferTo(Channels.newOutputStream(pipe.sink()));
          } catch (IOException keeperGone) {
            // The same as the end of input.
          }
          exit(1);
        });
    return Channels.newInputStream(pipe.source());
  }

  /** Playwright would take a dead Node for a slow site, and wait out every limit. */
  private static Playwright startNode() {
    Playwright playwright = Chromium.startPlaywright();
    for (ProcessHandle node : ProcessHandle.current().children().toList()) {
      Threads.start(
          "node-end",
          () -> {
            node.onExit().join();
            Runtime.getRuntime().halt(1);
          });
    }
    return playwright;
  }

  // Node is our only child. It also ends by itself when its pipe from us closes.
  private static void exit(int status) {
    ProcessHandle.current().children().forEach(ProcessHandle::destroyForcibly);
    Runtime.getRuntime().halt(status);
  }
}
