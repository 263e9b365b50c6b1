package securebrowser.keeper;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import securebrowser.common.Failure;
import securebrowser.common.SafeFiles;
import securebrowser.common.Secret;
import securebrowser.common.SecretRef;
import securebrowser.common.UserText;

/**
 * The secrets in the secrets user's home: the built-in store and the token, a private file each.
 */
record SecretFiles(Install install) {
  void set(String ref, Secret secret) throws IOException {
    write(file(new SecretRef(ref)), secret.reveal());
  }

  void setToken(Secret token) throws IOException {
    String text = token.reveal().strip();
    if (!text.matches("\\p{Graph}+")) {
      throw new Failure("a service-account token is one line with no spaces; copy it again");
    }
    write(install.token(), text);
  }

  Secret read(SecretRef ref) {
    if (!Files.exists(file(ref))) {
      throw new Failure(
          "no secret at '%s'; store it with: sudo secure-browser secret set %s"
              .formatted(ref, ref.path()));
    }
    return new Secret(SafeFiles.orFail("read " + ref, () -> Files.readString(file(ref))));
  }

  Secret token() throws IOException {
    String text =
        Files.exists(install.token())
            ? UserText.decode(Files.readAllBytes(install.token())).strip()
            : "";
    if (text.isEmpty()) {
      throw new Failure("1Password service-account token missing");
    }
    return new Secret(text);
  }

  // A new secret may be the cure for whatever failed.
  private void write(Path file, String text) throws IOException {
    SafeFiles.privateDirectory(Objects.requireNonNull(file.getParent()));
    SafeFiles.replace(file, text.getBytes(UTF_8), SafeFiles.PRIVATE);
    Backoff.reset(install, Optional.empty());
  }

  private Path file(SecretRef ref) {
    return install.home().resolve(".local-secrets/" + ref.path());
  }
}
