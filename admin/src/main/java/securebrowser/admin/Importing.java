package securebrowser.admin;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import securebrowser.common.Failure;
import securebrowser.common.SiteName;
import securebrowser.common.Text;
import securebrowser.console.Host;
import securebrowser.console.Programs;

/** {@code login SITE --import}. The export goes straight to a keeper, and never passes root. */
final class Importing {
  private Importing() {}

  static int run(SiteName site, String file, List<String> options)
      throws IOException, InterruptedException {
    // Before the prompt: a paste that nobody reads would be left for the shell to run.
    if (Host.config().site(site).httpAuth()) {
      throw new Failure(site + " uses http_auth, and so has no session to import");
    }
    ProcessBuilder keeper = PersonKeeper.login(site, options, "--import");
    int status = file.equals("-") ? fromInput(keeper) : fromFile(Path.of(file), keeper);
    String copy = file.equals("-") ? "the clipboard's copy, and any file of it" : Text.quote(file);
    System.err.println(
        "Now delete %s. Your browser's profile holds the session too, and an agent whose user can read that profile can take it. Delete the site's cookies there, but do not sign out, which would end the session here as well."
            .formatted(copy));
    return status;
  }

  private static int fromInput(ProcessBuilder keeper) throws IOException, InterruptedException {
    // In its usual mode, a terminal cuts each line at 4,096 bytes.
    if (SecretPrompt.hide(keeper, "-echo -icanon")) {
      System.err.println("Paste the session, which stays hidden, and then press Ctrl-D.");
    }
    return keeper.start().waitFor();
  }

  /** It is read as the person, since an agent of that user could swap it for a link to anything. */
  private static int fromFile(Path file, ProcessBuilder keeper)
      throws IOException, InterruptedException {
    String person = Host.sudoer().orElse("root");
    if (!Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)
        || Programs.outputAs(person, "test", "-r", "" + file.toAbsolutePath()).isEmpty()) {
      throw new Failure(
          "that is no regular file which "
              + person
              + " can read; check the path, or use --import -");
    }
    ProcessBuilder reader =
        new ProcessBuilder("/sbin/runuser", "-u", person, "--", "dd", "if=" + file);
    reader.command().addAll(List.of("iflag=nofollow,nonblock", "bs=64K", "status=none"));
    List<ProcessBuilder> pipe = List.of(reader, keeper.redirectInput(Redirect.PIPE));
    return ProcessBuilder.startPipeline(pipe).get(1).waitFor();
  }
}
