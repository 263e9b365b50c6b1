package securebrowser.keeper;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import securebrowser.common.Failure;
import securebrowser.common.Secret;
import securebrowser.common.SecretRef;
import securebrowser.common.Subprocess;

/** The secrets user's own {@code pass} store. An entry's secret is its first line. */
record Pass(Path home) {
  Secret read(SecretRef ref) {
    return new Secret(show(ref).lines().findFirst().orElse(""));
  }

  /** pass-otp keeps a seed on any line of an entry. */
  Secret readSeed(SecretRef ref) {
    List<String> lines = show(ref).lines().toList();
    return new Secret(
        Stream.concat(lines.stream().filter(line -> line.startsWith("otpauth://")), lines.stream())
            .findFirst()
            .orElse(""));
  }

  // The entry is not named in errors: a reference with no prefix may be a misplaced password.
  private String show(SecretRef ref) {
    try {
      // For a directory, pass succeeds and prints a listing.
      if (!Files.isRegularFile(home.resolve(".password-store/" + ref.path() + ".gpg"))) {
        throw new Failure(
            "no such entry in the secrets user's pass store; insert it there, or write op://Vault/Item/field or local:NAME");
      }
      Path pass =
          Subprocess.find("pass")
              .orElseThrow(() -> new Failure("pass is not installed; install it"));
      // No mark: the gpg-agent that it starts serves other keepers too.
      StoreProgram.Result result =
          StoreProgram.run(
              List.of(pass.toString(), "show", "--", ref.path()),
              Map.of(
                  "HOME",
                  home.toString(),
                  "PASSWORD_STORE_GPG_OPTS",
                  "--batch --pinentry-mode=error"));
      if (result.status != 0) {
        throw new Failure(
            "pass cannot decrypt the entry; give the secrets user a key with no passphrase");
      }
      return result.out;
    } catch (IOException | TimeoutException e) {
      throw new Failure("pass did not answer; try it as the secrets user");
    }
  }
}
