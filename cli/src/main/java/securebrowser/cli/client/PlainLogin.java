package securebrowser.cli.client;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import securebrowser.common.Failure;
import securebrowser.common.SiteName;

/** The command {@code login SITE} with no option, which agents run often and needs no picocli. */
public record PlainLogin(SiteName site) {
  /** Empty for any other words, and for a name that is wrong. */
  public static Optional<PlainLogin> in(List<String> words) {
    try {
      return words.size() == 2 && words.get(0).equals("login")
          ? Optional.of(new PlainLogin(new SiteName(words.get(1))))
          : Optional.empty();
    } catch (Failure wrongName) {
      return Optional.empty();
    }
  }

  public LoginRunner.Result run(CompletableFuture<Boolean> cancelled) {
    try {
      return LoginRunner.installed().run(List.of(site.value()), cancelled);
    } catch (Failure e) {
      return LoginRunner.Result.failed(site, e);
    }
  }
}
