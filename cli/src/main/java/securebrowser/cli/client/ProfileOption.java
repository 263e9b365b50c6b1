package securebrowser.cli.client;

import java.util.Optional;
import picocli.CommandLine.Option;
import securebrowser.common.ProfileName;

/** The {@code --profile} option of the commands that start one session. */
public final class ProfileOption {
  @Option(names = "--profile", paramLabel = "NAME", description = "The profile.")
  private Optional<ProfileName> name = Optional.empty();

  public Optional<ProfileName> name() {
    return name;
  }
}
