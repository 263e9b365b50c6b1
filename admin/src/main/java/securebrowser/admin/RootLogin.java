package securebrowser.admin;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Unmatched;
import securebrowser.common.Arguments;
import securebrowser.common.SiteName;
import securebrowser.console.Host;

/** The two kinds of {@code login} in which root has a part. */
@Command(name = "login")
final class RootLogin implements Callable<Integer> {
  private static final Set<String> OF_A_LESSON = Set.of("--teach", "--human", "--reset");

  @Parameters(paramLabel = "SITE")
  private @Nullable SiteName site;

  @Option(names = "--import", paramLabel = "FILE|-")
  private @Nullable String file;

  @Option(names = "--explain")
  private boolean explain;

  @Unmatched private List<String> flags = new ArrayList<>();

  @Override
  public Integer call() throws IOException, InterruptedException {
    if (!(file == null ? OF_A_LESSON : Set.of()).containsAll(flags)) {
      String how = file == null ? "--teach" : "--import FILE|-";
      throw new Arguments.Wrong("write it as: sudo secure-browser login SITE " + how);
    }
    SiteName name = Objects.requireNonNull(site);
    Host.requireSudo();
    List<String> options = explain ? List.of("--explain") : List.of();
    return file == null ? Teaching.run(name, options) : Importing.run(name, file, options);
  }
}
