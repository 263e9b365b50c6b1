package securebrowser.admin;

import java.util.Optional;
import picocli.CommandLine.Option;
import securebrowser.admin.DraftSite.References;
import securebrowser.common.Arguments;

/** The options of {@code site add} that name secrets in any store. */
final class ReferenceOptions {
  @Option(
      names = "--password-from",
      paramLabel = "REFERENCE",
      description = "Where the password is kept, such as team:git/password.")
  private Optional<String> password = Optional.empty();

  @Option(
      names = "--username-from",
      paramLabel = "REFERENCE",
      description = "Where the user name is kept.")
  private Optional<String> username = Optional.empty();

  @Option(
      names = "--totp-from",
      paramLabel = "REFERENCE",
      description = "Where the seed of the one-time code is kept.")
  private Optional<String> totp = Optional.empty();

  Optional<References> given() {
    if (password.isEmpty() && (username.isPresent() || totp.isPresent())) {
      throw new Arguments.Wrong("--username-from and --totp-from go with --password-from");
    }
    return password.map(it -> new References(username, totp, it));
  }
}
