package securebrowser.signin;

import com.microsoft.playwright.Playwright;
import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import securebrowser.common.Failure;
import securebrowser.common.os.Threads;
import securebrowser.common.request.KeeperLine;
import securebrowser.common.request.Request;
import securebrowser.signin.page.Chromium;

/** What bin/signin runs. Standard input and output are the line to the keeper. */
public final class SignInMain {
  private SignInMain() {}

  public static void main(String[] arguments) {
    KeeperLine keeper =
        new KeeperLine(
            System.in, new BufferedOutputStream(new FileOutputStream(FileDescriptor.out)));
    // Whatever a library prints must not pass for a request.
    System.setOut(System.err);
    // Node starts while the mapper loads, and while the keeper waits for another login of the site.
    CompletableFuture<Playwright> playwright =
        CompletableFuture.supplyAsync(
            Chromium::startPlaywright, work -> Threads.start("node", work));
    int status = 1;
    try {
      new Attempt(keeper, keeper.ask(Request.BEGIN), () -> await(playwright)).run();
      status = 0;
    } catch (Failure unheard) {
      // The keeper has refused or is gone, and prints the one line itself.
    } finally {
      // Node is our only child. It also ends by itself when its pipe from us closes.
      ProcessHandle.current().children().forEach(ProcessHandle::destroyForcibly);
      Runtime.getRuntime().halt(status);
    }
  }

  private static Playwright await(CompletableFuture<Playwright> playwright) {
    try {
      return playwright.join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }
}
