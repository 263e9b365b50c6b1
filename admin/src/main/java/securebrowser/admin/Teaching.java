package securebrowser.admin;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import securebrowser.common.Failure;
import securebrowser.common.SiteName;
import securebrowser.common.Text;
import securebrowser.config.Lesson;
import securebrowser.config.Site;
import securebrowser.console.ErrorOutput;
import securebrowser.console.Host;

/**
 * {@code login SITE --teach}: a lesson in the viewer, the change that it leads to, and its proof.
 */
final class Teaching {
  private static final int MAX_NOTE = 1000;

  private Teaching() {}

  static int run(SiteName name, List<String> options) throws IOException, InterruptedException {
    Site before = Host.config().site(name);
    if (!before.canBeTaught()) {
      throw new Failure(
          before.httpAuth()
              ? name + " uses http_auth, and so has no form to teach"
              : "%s has no stored password for the helper to use; add one with: sudo secure-browser site add %1$s --url URL --local"
                  .formatted(name));
    }
    ProcessBuilder lesson = PersonKeeper.login(name, options, "--human", "--teach", "--reset");
    Process person = lesson.redirectOutput(ProcessBuilder.Redirect.PIPE).start();
    // The lesson's line and then the login's, or that alone.
    List<String> printed = person.inputReader(UTF_8).lines().toList();
    int status = person.waitFor();
    if (status != 0 || printed.size() != 2) {
      printed.stream()
          .filter(line -> !line.startsWith("{"))
          .forEach(line -> System.out.println(ErrorOutput.harmless(line)));
      return status == 3 ? status : 1;
    }
    byte[] old = install(name, LessonEdit.parse(printed.get(0).getBytes(UTF_8)));
    byte[] taught = SettingsFile.of(name).read();
    // A hook, so that Ctrl+C leaves no unproved lesson either.
    Thread undo = new Thread(() -> restore(name, taught, old));
    Runtime.getRuntime().addShutdownHook(undo);
    System.err.println("Signing in without you, to prove it.");
    int proof = PersonKeeper.login(name, options).start().waitFor();
    if (proof == 0 || Prompts.confirm("The lesson is not proved. Keep it all the same?")) {
      Runtime.getRuntime().removeShutdownHook(undo);
    }
    return proof;
  }

  private static void restore(SiteName name, byte[] taught, byte[] old) {
    // Or it would undo a rule that was tightened meanwhile, or bring back a removed site.
    if (!Arrays.equals(SettingsFile.of(name).read(), taught)) {
      System.err.println("The site file has been changed since, so the lesson stays in it.");
      return;
    }
    try {
      SettingsFile.of(name).write(old);
      System.err.println("The site file is as it was before the lesson.");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Returns what the site file held before. */
  private static byte[] install(SiteName name, Lesson lesson)
      throws IOException, InterruptedException {
    Path file = Host.config().fileOf(name);
    byte[] old = Host.read(file.toString());
    LessonEdit edit = LessonEdit.of(name, file, old, lesson);
    // The sign-in's own words come first, so that they cannot push ours off the screen.
    lesson.notes().forEach(note -> System.out.println("Note: " + Text.oneLine(note, MAX_NOTE)));
    System.out.println(
        edit.changes().isEmpty()
            ? "\nThe site file already says all that the lesson showed."
            : "\nThe lesson changes " + file + ":");
    edit.changes().forEach(System.out::println);

    SiteReview review = SiteReview.of(edit.site());
    System.out.println(review.text(Exposure.ofSecrets(edit.site())));
    edit.newOrigins()
        .forEach(
            origin ->
                System.out.println(
                    "  Warning: "
                        + origin
                        + " is new. Answer no unless you trust it with the password."));
    System.out.println("The proof forgets any session of " + name + ", and signs in anew.");
    if (!Prompts.confirm("Install it?")) {
      throw new Failure("nothing was changed");
    }
    review.install(edit.text().getBytes(UTF_8), false);
    return old;
  }
}
