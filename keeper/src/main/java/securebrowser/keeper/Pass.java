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

/** The secrets user's own {@code pass} store. */
record Pass(Path home) {

  private static final String NO_ENTRY =
      "no such entry in the secrets user's pass store; insert it there, or write op://Vault/Item/field or local:NAME";

  /** An entry's first line; or with {@code seed}, any line on which pass-otp keeps one. */
  Secret read(SecretRef ref, boolean seed) {
    List<String> lines = show(ref).reveal().lines().toList();
    Stream<String> seeds = lines.stream().filter(line -> seed && line.startsWith("otpauth://"));
    return new Secret(Stream.concat(seeds, lines.stream()).findFirst().orElse(""));
  }

  // The entry is not named in errors: a reference with no prefix may be a misplaced password.
  private Secret show(SecretRef ref) {
    // For a directory, pass succeeds and prints a listing.
    if (!Files.isRegularFile(home.resolve(".password-store/" + ref.path() + ".gpg"))) {
      throw new Failure(NO_ENTRY);
    }
    // No mark: the gpg-agent that it starts serves other keepers too.
    Map<String, String> env =
        Map.of("HOME", "" + home, "PASSWORD_STORE_GPG_OPTS", "--batch --pinentry-mode=error");
    try {
      String missing = "pass is not installed; install it";
      String pass = Subprocess.find("pass").orElseThrow(() -> new Failure(missing)).toString();
      StoreProgram.Result result = StoreProgram.run(List.of(pass, "show", "--", ref.path()), env);
      if (result.status() != 0) {
        throw new Failure(
            "pass cannot decrypt the entry; give the secrets user a key with no passphrase");
      }
      return result.out();
    } catch (IOException | TimeoutException e) {
      throw new Failure("pass did not answer; try it as the secrets user");
    }
  }
}
