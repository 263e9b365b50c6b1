package securebrowser.admin;

import java.nio.file.Path;
import java.util.List;
import securebrowser.common.Failure;
import securebrowser.common.Names;
import securebrowser.common.ProfileName;
import securebrowser.common.SecretRef;
import securebrowser.common.SiteName;
import securebrowser.console.Host;
import securebrowser.console.Programs;

/**
 * Lists and deletes files of the secrets user, for root. It acts as that user, so that it follows
 * no link with root's rights, and it never reads a file.
 */
public final class SecretsHome {
  private SecretsHome() {}

  public static List<String> secretNames() {
    Host.requireRoot();
    // The directory comes with the first secret.
    return Programs.outputAs(
            Host.layout().agentUser(),
            "sh",
            "-c",
            "[ ! -e \"$0\" ] || ls -- \"$0\"",
            secrets().toString())
        .orElseThrow(() -> new Failure("cannot list " + secrets() + "; run: secure-browser status"))
        .lines()
        .sorted()
        .toList();
  }

  public static void deleteSecret(String name) {
    if (!secretNames().contains(name)) {
      throw new Failure("no such secret; list them with: sudo secure-browser secret ls");
    }
    delete(secrets().resolve(name));
  }

  public static void deleteToken(String store) {
    if (!exists(token(store))) {
      throw new Failure("the store " + store + " has no token; check its name");
    }
    delete(token(store));
  }

  public static boolean hasPassEntry(SecretRef ref) {
    return exists(Host.layout().agentHome().resolve(".password-store/" + ref + ".gpg"));
  }

  public static void deleteLogins(ProfileName profile) {
    delete(Host.layout().logins(profile));
  }

  public static void deletePasskeys(SiteName site) {
    delete(Host.layout().agentHome().resolve("passkeys/" + site + ".json"));
  }

  private static Path secrets() {
    return Host.layout().agentHome().resolve(".local-secrets");
  }

  private static Path token(String store) {
    return Host.layout()
        .agentHome()
        .resolve(".config/" + Names.check("store", store) + "/service-token");
  }

  private static boolean exists(Path file) {
    Host.requireRoot();
    return Programs.outputAs(Host.layout().agentUser(), "test", "-f", file.toString()).isPresent();
  }

  private static void delete(Path path) {
    Host.requireRoot();
    if (Programs.outputAs(Host.layout().agentUser(), "rm", "-rf", "--", path.toString())
        .isEmpty()) {
      throw new Failure("cannot delete " + path + "; run: secure-browser status");
    }
  }
}
