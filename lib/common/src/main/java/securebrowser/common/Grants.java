package securebrowser.common;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.util.List;

/**
 * The profiles that one caller may use. Root lists them in {@code callers.d/USER}, one on each
 * line, or {@code *} for all. An empty file means that the caller was revoked. A member of the
 * callers' group who has no file may use only {@code anonymous}, and root may use everything.
 */
public record Grants(String caller, List<String> profiles) {
  public static final String ALL = "*";

  /** Reads the file anew, and fails if the caller may not use the profile. */
  public static void require(Path install, String caller, ProfileName profile) {
    of(install, caller).require(profile);
  }

  /** Fails if the caller was revoked. */
  public static Grants of(Path install, String caller) {
    if (caller.equals("root")) {
      return new Grants(caller, List.of(ALL));
    }
    List<String> profiles =
        TrustedFiles.read(install.resolve("callers.d/" + caller))
            .map(file -> new String(file, UTF_8).lines().toList())
            .orElse(List.of(ProfileName.ANONYMOUS.value()));
    if (profiles.isEmpty()) {
      String revoked =
          "%s is no longer a caller; ask a person to run: sudo secure-browser grant %1$s";
      throw new Failure(revoked.formatted(caller));
    }
    return new Grants(caller, profiles);
  }

  public void require(ProfileName profile) {
    if (!allows(profile.value())) {
      String remedy = String.join(" --profile ", profiles) + " --profile " + profile;
      throw new Failure(
          "%1$s may not use the profile %2$s, only %3$s; ask a person to run: sudo secure-browser grant %1$s --profile %4$s"
              .formatted(caller, profile, String.join(", ", profiles), remedy));
    }
  }

  public boolean allows(String profile) {
    return profiles.contains(ALL) || profiles.contains(profile);
  }

  /** Root sees what every caller does, and anyone else only their own doings. */
  public boolean sees(String otherCaller) {
    return caller.equals("root") || caller.equals(otherCaller);
  }
}
